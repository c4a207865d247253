import Sheen
import SheenClient
import SheenDaemon
import SheenThemeTools

/// The tools for making themes and images. A boot needs none of them.
enum AuthoringTools {
    typealias Runner = (Tool, Arguments, ClientFlags) throws(Exit) -> Void

    static func run(_ tool: Tool, _ arguments: Arguments, flags: ClientFlags) throws(Exit) {
        switch tool {
        case .render: try Render(arguments).run()
        case .demo: try Demo(arguments).run()
        case .check: try Check(arguments).run()
        case .preview: try PreviewWindow(arguments).run()
        case .pack: try Pack(arguments, settings: tool.settings(arguments, flags: flags)).run()
        case .import: try Import.run(arguments)
        case .assets:
            let settings = try tool.settings(arguments, flags: flags)
            for line in Assets.list(for: settings, isLean: arguments.has("lean"), log: .standardError) {
                try Program.output(line)
            }
        default: throw .failure(SheenError("\(tool.rawValue) is no tool for authors"))
        }
    }
}

#if hasFeature(Embedded)
    /// Where the program for an initramfs starts. Nothing leads from here to the authoring tools, so the linker leaves
    /// them out of it.
    @c(sheen_initramfs_main) @used
    public func initramfsMain() -> Int32 {
        Program.main { tool, _, _ throws(Exit) in
            throw .failure(SheenError("the program in an initramfs has no \(tool.rawValue); run it on the real system"))
        }
    }
#endif
