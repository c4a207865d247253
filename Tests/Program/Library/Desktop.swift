import Sheen

@testable import SheenTestSupport

/// An X server of the test's own, with no window manager, so that a window as large as its screen fills it.
final class Desktop {
    let environment: [String: String]
    private let directory: TemporaryDirectory
    private let server: Program

    init(_ width: Int, _ height: Int) throws {
        directory = try TemporaryDirectory()
        let file = directory.path + "/number"
        let start = #"exec Xvfb -displayfd 3 -nolisten tcp -noreset -screen 0 "$1" 3>"$0""#
        server = try Program(["sh", "-c", start, file, "\(width)x\(height)x24"])
        var number = ""
        try eventually("the X server") {
            number = String(utf8: (try? Files.read(file, limit: 99)) ?? [])
            return number.hasSuffix("\n")
        }
        environment = ["DISPLAY": ":" + number.trimmed, "WAYLAND_DISPLAY": "", "LC_ALL": "C.UTF-8"]
    }

    /// It removes its socket and its lock only if it is asked to end.
    deinit {
        server.signal(15)
        _ = try? server.finish()
    }

    func xdotool(_ words: String...) throws {
        let result = try Program(["xdotool"] + words, environment: environment).finish()
        guard result.status == 0 else { throw Failure("xdotool \(words): \(result.errors)") }
    }

    func click(_ point: Point) throws { try xdotool("mousemove", "\(Int(point.x))", "\(Int(point.y))", "click", "1") }

    func picture() throws -> Image {
        let dump = try Program(["xwd", "-root", "-silent"], environment: environment).finish().bytes
        func field(_ index: Int) -> Int { dump[4 * index..<4 * index + 4].reduce(0) { $0 << 8 | Int($1) } }
        let surface = try Surface(size: PixelSize(width: field(4), height: field(5)), format: .xrgb8888)
        surface.withUnsafeMutableBytes { $0.copyBytes(from: dump.suffix($0.count)) }
        return surface.picture()
    }

    func expect(_ expected: Image) throws {
        do { try eventually("the expected picture") { try picture() == expected } } catch {
            throw Failure("\(error): see \(try picture().saveAsFailure("window"))")
        }
    }
}
