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
