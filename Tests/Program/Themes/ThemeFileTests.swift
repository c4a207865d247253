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
        let report = try bench.attempt("printf '\(text)' >real.ini; ln -s real.ini t.ini; sheen check t.ini")
        let remedy = try #require(report.errors.firstMatch(of: /not UTF-8.*convert it with: (.*)/)).1
        #expect(
            try bench.run(remedy + "; test -L t.ini; sheen check t.ini; sheen theme ./t.ini") == "t.ini: a sound theme")
        #expect(try title(of: bench.daemon) == "L’œuvre – 5 €")
    }

    @Test func aLineInTwoEncodingsGetsNoCommand() throws {
        let report = try Workbench().attempt(#"printf '[words]\nboot = Grüße \xa9\n' >t.ini; sheen check t.ini"#)
        #expect(report.errors.contains("t.ini:2: this line is partly UTF-8") && !report.errors.contains("iconv"))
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
        try folder.write("[words]\nboot = Drawn\n[spinner]\nframes = slide-*.svg\n".utf8, to: "theme.ini")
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
            printf '[words]\\nboot = Later\\n' >later.ini
            kill -STOP $helper; sheen theme ./later.ini; sheen sync; [ ! -e /proc/$helper/cwd ]
            """)
        #expect(try title(of: bench.daemon) == "Later")
    }
}
