import SheenDaemon
import Testing

@testable import SheenTestSupport

/// Files from the release mean what they did. Where the release reads them too, that proves the recording.
struct ReleasedFileTests {
    @Test(arguments: Version.allCases, ["theme/theme.ini", "config/sheen.conf"])
    func checkFindsNoMistake(version: Version, file: String) throws {
        let result = try Program([version.binary(), "check", Release.path("stored/" + file)]).finish()
        #expect(result.status == 0)
        #expect(result.errors == "")
    }

    @Test(arguments: Version.allCases, ["boot", "failure", "alert", "prompt", "sheet"])
    func theThemeLooksTheSame(version: Version, screen: String) throws {
        let result = try run(
            version.binary(), "render", "--size", "480x300", "--keyboard", "yes", "--output", "-",
            "--theme", Release.path("stored/theme/theme.ini"), Release.path("stored/screens/\(screen).txt"))
        try expectPicture(result.bytes, toBe: "stored/screens/\(screen).png")
    }

    @Test(arguments: Version.allCases)
    func theConfigHasTheSameEffect(version: Version) throws {
        let sandbox = try Sandbox(client: version)
        let daemon = try sandbox.startDaemon(version, "--config", Release.path("stored/config/sheen.conf"))
        try sandbox.awaitDaemon()
        try sandbox.perform(#"test -p fifo && printf 'PROGRESS 30\0MSG From the FIFO\0' >fifo && showing FIFO"#)
        // It must do nothing, as the config turns the details off.
        try sandbox.perform("sheen key escape")
        try sandbox.expectShowing("stored/config")
        #expect(!daemon.errors.contains("sheen.conf"))
    }

    @Test(arguments: Version.allCases, StoredState.allCases)
    func aSavedStateOpensWhole(version: Version, state: StoredState) throws {
        let sandbox = try Sandbox(client: version)
        try state.leave(in: sandbox)
        try sandbox.startDaemon(version, StoredState.daemonFlag)
        try sandbox.awaitDaemon()
        try state.expectWhole(in: sandbox)
    }

    @Test func theBootTimingIsRead() throws {
        var estimate = BootEstimate()
        estimate.load(try Release.bytes("stored/boot-timing"))
        #expect(estimate.expectedSeconds == 12.5)
    }
}
