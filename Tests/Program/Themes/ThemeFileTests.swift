import Sheen
import Testing

@testable import SheenTestSupport

/// A theme's files as people save and copy them, and as a failing disk gives them.
struct ThemeFileTests {
    private func title(of daemon: RunningDaemon) throws -> String? { try daemon.status()["title"].string }

    @Test(arguments: [
        #"[words]\r\nboot = L\x92\x9cuvre \x96 5 \x80\r\n"#, #"[words]\nboot = L’œuvre – 5 €\nupdate = \xa9 Acme\n"#,
    ])
    func anotherEncodingIsNamedWithACommandThatMendsIt(text: String) throws {
        let bench = try Workbench()
        let report = try bench.attempt("printf '\(text)' >t.ini; sheen check t.ini 2>&1")
        #expect(report.output.contains("not UTF-8"))
        let remedy = try #require(report.output.split(separator: "\n").last?.components(separatedBy: ": ").last)
        try bench.run(remedy + "; sheen check t.ini; sheen theme ./t.ini")
        #expect(try title(of: bench.daemon) == "L’œuvre – 5 €")
    }

    @Test func aStrayByteLeavesTheOtherLinesAsTheyAre() throws {
        let bench = try Workbench()
        try bench.run(#"printf '# \xa9 Acme\n[words]\nboot = Grüße\n' >t.ini; sheen theme ./t.ini"#)
        #expect(try title(of: bench.daemon) == "Grüße")
    }

    @Test(arguments: [false, true])
    func aThemeIsLoadedWhenItsFolderComesLateOrAnew(existedBefore: Bool) throws {
        let place = try TemporaryDirectory()
        let folder = place.path + "/themes/brand"
        if existedBefore {
            try run("sh", "-c", "mkdir -p $0; printf '[bar]\\ncolor = nonsense\\n' >$0/theme.ini", folder)
        }
        let daemon = try RunningDaemon("--theme", folder + "/theme.ini")
        try run(
            "sh", "-c", "rm -rf ${0%/*}; sleep 0.3; mkdir -p $0; printf '[words]\\nboot = Mended\\n' >$0/theme.ini",
            folder)
        try eventually("the mended theme") { try title(of: daemon) == "Mended" }
    }

    @Test func aFirstThemeWithManyDrawingsIsOpenedWhileTheDaemonAnswers() throws {
        let folder = try TemporaryDirectory()
        let drawing =
            #"<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>"#
        for index in 0..<256 { try folder.write(drawing.utf8, to: "slide-\(index).svg") }
        try folder.write("[words]\nboot = Drawn\n[slides]\nimages = slide-*.svg\n".utf8, to: "theme.ini")
        let daemon = try RunningDaemon("--theme", folder.path + "/theme.ini", "--reduced-motion", "yes")
        try eventually("the theme") { try title(of: daemon) == "Drawn" }
        #expect(!daemon.process.errors.contains("slide"))
    }

    @Test func aPictureThatIsNeverReadHoldsNoLaterThemeUp() throws {
        let bench = try Workbench()
        try bench.run(
            """
            /usr/bin/python3 -c 'from PIL import Image; Image.new("RGB", (4000, 4000)).save("large.png", compress_level=0)'
            printf '[background]\\nimage = large.png\\n' >t.ini
            sheen theme ./t.ini 2>/dev/null &
            until read -r helper </proc/\(bench.daemon.process.id)/task/\(bench.daemon.process.id)/children || [ "$helper" ]; do :; done
            kill -STOP $helper; sheen theme light; sheen sync; [ ! -e /proc/$helper/cwd ]
            """)
        #expect(try bench.daemon.status()["theme"].string == "light")
    }
}
