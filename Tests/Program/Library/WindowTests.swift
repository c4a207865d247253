import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// `--display window`, with the real SDL2 under Xvfb, and clicks and keys that come through the X server.
struct WindowTests {
    @Test(arguments: [Rotation.upright, .clockwise])
    func theDaemonShowsInAWindowAndTakesAClick(rotation: Rotation) throws {
        let desktop = try Desktop(480, 300)
        let daemon = try RunningDaemon(
            "--display", "window:480x300", "--rotate", "\(rotation.rawValue)", environment: desktop.environment)
        let alert = try daemon.start("alert", "Question", "--button", "One", "--button", "Two")
        try daemon.awaitOverlays(1)
        try daemon.sheen("sync")
        try desktop.expect(
            Image(decoding: daemon.sheen("screenshot", "-").bytes).converted(to: .xrgb8888, rotation: rotation))
        let button = try daemon.status().button("Two")
        try desktop.click(rotation == .upright ? button : Point(x: 480 - button.y, y: button.x))
        #expect(try alert.finish().output == "Two\n")
        #expect(try daemon.status()["displays"].elements.map { $0["backend"].string } == ["window"])
        daemon.process.signal(15)
        #expect(try daemon.process.finish().status == 0)
    }

    @Test func aDragAndTheKeyboardReachTheDaemon() throws {
        let desktop = try Desktop(800, 480)
        let daemon = try RunningDaemon("--display", "window", "--details", "yes", environment: desktop.environment)
        try daemon.sheen("sync")
        try desktop.xdotool(
            "mousemove", "400", "400", "mousedown", "1", "mousemove", "400", "300", "mousemove", "400", "200",
            "mouseup", "1")
        try daemon.awaitOverlays(1)
        let prompt = try daemon.start("ask", "Name")
        try daemon.awaitOverlays(2)
        try desktop.xdotool("key", "x", "ctrl+u", "shift+a", "space", "at", "z", "BackSpace", "Return")
        #expect(try prompt.finish().output == "A @\n")
        // A key that follows at once could not be meant for the sheet.
        try desktop.xdotool("sleep", "1", "key", "Escape")
        try daemon.awaitOverlays(0)
    }

    @Test func anApplicationOpensOneToo() throws {
        let desktop = try Desktop(640, 400)
        let service = try SetupService()
        let twin = try Kiosk.setup(640, 400, service: service)
        let program = try Program(
            ["env", "-C", service.directory.path, Project.root + "/.build/debug/Setup", "--display", "window:640x400"],
            environment: desktop.environment)
        try desktop.expect(twin.picture())
        try desktop.click(twin.frame(of: twin.label("العربية")).center)
        try desktop.xdotool("key", "Tab", "Up")
        try twin.tap("العربية")
        twin.press(.tab, .up)
        try desktop.expect(twin.picture())
        #expect(program.errors == "")
    }

    @Test func theDemoPlaysOnADesktop() throws {
        let desktop = try Desktop(800, 480)
        let folder = try TemporaryDirectory()
        let demo = try Program(
            ["env", "-C", folder.path, "setsid", Project.binary(), "demo"], environment: desktop.environment)
        defer { _ = try? run("kill", "--", "-\(demo.id)") }
        try eventually("the splash's background") { try desktop.picture()[0, 0] & 0xF0_F0F0 == 0x10_2030 }
        #expect(Files.names(in: folder.path) == [])
    }

    @Test(arguments: [
        (["DISPLAY": "", "WAYLAND_DISPLAY": ""], "window", "neither DISPLAY nor WAYLAND_DISPLAY is set"),
        (["DISPLAY": "/nowhere/x:0", "WAYLAND_DISPLAY": "/nowhere/wayland"], "window", "cannot reach the desktop"),
        ([:], "window:wide", "not \"window:wide\""),
    ])
    func whatKeepsAWindowFromOpeningIsNamed(environment: [String: String], spec: String, cause: String) throws {
        let folder = try TemporaryDirectory()
        for program in [
            [try Project.binary(), "daemon", "--socket", folder.path + "/s"], [Project.root + "/.build/debug/Setup"],
        ] {
            let result = try Program(program + ["--display", spec], environment: environment).finish()
            #expect(result.errors.contains(cause))
            #expect(result.status != 0)
        }
    }
}
