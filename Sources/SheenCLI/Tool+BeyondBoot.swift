import Sheen
import SheenClient
import SheenDaemon
import SheenThemeTools

extension Tool {
    /// Runs one of the tools that no boot needs: those for making themes and images, and the stand-in for whiptail.
    func runBeyondBoot(_ arguments: Arguments, flags: ClientFlags) throws(Exit) {
        #if Lean
            throw .failure(SheenError("the program in an initramfs has no \(rawValue); run it on the real system"))
        #else
            switch self {
            case .dialog: try DialogTool(.whiptail, socket: flags.socketPath).run(arguments.positional)
            case .render: try Render(arguments).run()
            case .demo: try Demo(arguments).run()
            case .check: try Check(arguments).run()
            case .preview: try PreviewWindow(arguments).run()
            case .pack: try Pack(arguments, settings: settings(arguments, flags: flags)).run()
            case .import: try Import.run(arguments)
            case .assets:
                let settings = try settings(arguments, flags: flags)
                for line in Assets.list(for: settings, isLean: arguments.has("lean"), log: .standardError) {
                    try Program.output(line)
                }
            default: throw .failure(SheenError("\(rawValue) is one of a boot's tools"))
            }
        #endif
    }
}
