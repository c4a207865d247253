import Sheen
import Testing

@testable import SheenTestSupport

/// Themes as the built program finds them.
struct ThemeLoadingTests {
    let folder = ThemeFolder()

    @Test func theDaemonComesUpWithoutABrokenThemeAndKeepsAChosenOne() throws {
        let path = try folder.write("[logo]\nimage = gone.png")
        let daemon = try RunningDaemon("--theme", path)
        #expect(try daemon.status()["title"].string == "Starting")
        #expect(daemon.process.errors.contains("theme.ini:2: [logo] image: cannot open"))
        let check = try daemon.attempt("check", path)
        #expect(check.status == 1)
        #expect(check.errors.hasPrefix(path + ":2: "))
        #expect(try daemon.attempt("check", ThemeFolder.example).status == 0)

        try Workbench(daemon).run("cd \(ThemeFolder.example); sheen theme theme.ini")
        let successor = try RunningDaemon("--replace", in: daemon.directory)
        try daemon.process.finish()
        try eventually("the chosen theme") { try successor.status()["title"].string == "Welcome aboard" }
    }

    @Test(arguments: ["a.jpg", "a.png"])
    func whatCannotBeShownIsLoggedAndTriedAgainOnceItIsWhole(name: String) throws {
        try folder.draw(
            """
            a = Image.effect_noise((99, 99), 50).convert('RGB'); a.paste('white', (0, 0, 99, 40)); a.save('whole-\(name)')
            open('\(name)', 'wb').write(open('whole-\(name)', 'rb').read()[:2000])
            """)
        let daemon = try RunningDaemon("--theme", folder.write("[background]\nimage = \(name)"))
        try daemon.sheen("message", "Kept")
        try eventually("the log") { daemon.process.errors.contains("\(name) is cut short") }
        try run("mv", folder.path("whole-" + name), folder.path(name))
        try eventually("the picture") { try Image(png: daemon.sheen("screenshot", "-").bytes)[9, 9] == .max }
        #expect(try daemon.status()["message"].string == "Kept")
    }

    @Test func checkWarnsWithStatusZeroOfWhatStillLoads() throws {
        try folder.draw("Image.new('RGB', (400, 400)).save('a.png')")
        let result = try run(Project.binary(), "check", folder.write("[logo]\nimage = a.png\nframes = ."))
        #expect(result.output.hasSuffix("theme.ini: the theme loads, with warnings\n"))
        #expect(result.errors.contains("theme.ini: warning: [logo] image is hidden"))
    }

    @Test func aMissingDecoderIsNamedWithItsPackage() throws {
        try folder.draw("Image.new('RGB', (4, 4)).save('a.jpg'); open('libturbojpeg.so.0', 'w')")
        let path = try folder.write("[logo]\nimage = a.jpg")
        let result = try Program(
            [Project.binary(), "check", path], environment: ["LD_LIBRARY_PATH": folder.directory.path]
        ).finish()
        #expect(result.errors.contains("a.jpg is a JPEG, which needs libturbojpeg.so.0; install libturbojpeg0, or"))
        #expect(result.status == 1)
    }

    @Test func anInitramfsIsToldWhatTheThemeNeeds() throws {
        try folder.draw("Image.new('RGB', (4, 4)).save('logo.png')")
        try folder.write("[logo]\nimage = logo.png\n[words]\nboot = שלום\n[failure]\nqr = x")
        let config = try folder.directory.write("theme = theme.ini".utf8, to: "sheen.conf")
        let paths = try run(Project.binary(), "assets", "--lean", "--config", config).output.split(separator: "\n")
        let names = paths.map { $0.split(separator: "/").last! }
        #expect(
            names == [
                "sheen.conf", "theme.ini", "logo.png",
                "NotoSansHebrew-Regular.ttf", "NotoSansHebrew-Bold.ttf",
                "libharfbuzz.so.0", "libfribidi.so.0", "libqrencode.so.4",
            ])
    }
}
