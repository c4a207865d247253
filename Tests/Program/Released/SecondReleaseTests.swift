import Sheen
import SheenDaemon
import Testing

@testable import SheenTestSupport

/// What 0.2.0 did and stored, against the present program alone.
struct SecondReleaseTests {
    /// Release's paths start in the folder of 0.1.0.
    static let folder = "../0.2.0/"
    static let screens = ["boot", "steps", "failure", "done", "alert", "list", "prompt", "sheet"]

    @Test func theTranscriptHoldsButForTheChangesThatAreListed() throws {
        let changes = try Transcript("../changes.txt").sections
        for recorded in try Transcript(Self.folder + "transcript.txt").sections {
            let isChanged = recorded.title.hasPrefix("Changed later: ")
            let section = isChanged ? try #require(changes.first { $0.title == recorded.title }) : recorded
            let sandbox = try Sandbox(client: .current)
            if section.needsDaemon {
                try sandbox.startDaemon(.current)
                try sandbox.awaitDaemon()
            }
            try sandbox.expectAsRecorded(section)
        }
    }

    @Test(arguments: ["theme/theme.ini", "packed/theme.ini", "config/sheen.conf"])
    func checkCallsItSound(file: String) throws {
        let result = try run(Project.binary(), "check", stored(file), "--size", "480x300")
        #expect(result.output.contains(": a sound "))
    }

    @Test(arguments: ["theme", "packed"], screens)
    func theThemeLooksTheSame(theme: String, screen: String) throws {
        let picture = try run(
            Project.binary(), "render", "--size", "480x300", "--keyboard", "yes", "--reduced-motion", "--output", "-",
            "--theme", stored(theme + "/theme.ini"), stored("screens/\(screen).txt"))
        // The release let the list's card slice the logo, and the sheet lift the title onto it.
        let logo = ["list", "sheet"].contains(screen) ? PixelRect(x: 208, y: 10, width: 64, height: 32) : .empty
        try expectPicture(picture.bytes, toBe: Self.folder + "stored/screens/\(screen).png", apartFrom: logo)
    }

    @Test func packingIntoItsPackedThemeReplacesThatAndKeepsItsThemeFile() throws {
        let sandbox = try Sandbox(client: .current)
        let result = try sandbox.perform(
            """
            cp -r '\(stored("packed"))' out && sheen pack light --output out --size 480x300 >/dev/null
            cmp out/theme.ini.old '\(stored("packed/theme.ini"))' && sheen check out && ls out
            """)
        #expect(result.errors.contains("theme.ini.old"))
        #expect(!result.output.contains(".pixels"))
    }

    @Test func theConfigHasTheSameEffect() throws {
        let sandbox = try Sandbox(client: .current)
        let daemon = try sandbox.startDaemon(.current, "--config", stored("config/sheen.conf"))
        try sandbox.awaitDaemon()
        try sandbox.perform(#"test -p fifo && printf 'PROGRESS 30\0MSG From the FIFO\0' >fifo && showing FIFO"#)
        try sandbox.perform("sheen key escape")
        try sandbox.expectShowing(Self.folder + "stored/config")
        #expect(!daemon.errors.contains("sheen.conf"))
    }

    @Test(arguments: StoredState.allCases)
    func aSavedStateOpensWhole(state: StoredState) throws {
        let sandbox = try Sandbox(client: .current)
        try state.leave(in: sandbox, from: Self.folder)
        try sandbox.startDaemon(.current, StoredState.daemonFlag)
        try sandbox.awaitDaemon()
        try state.expectWhole(in: sandbox, from: Self.folder)
    }

    @Test func theBootTimingIsRead() throws {
        var estimate = BootEstimate()
        estimate.load(try Release.bytes(Self.folder + "stored/boot-timing"))
        #expect(estimate.expectedSeconds == 12.5)
    }

    private func stored(_ name: String) -> String { Release.path(Self.folder + "stored/" + name) }
}
