import Sheen
import SheenDaemon
import Testing

@testable import SheenTestSupport

/// Files from the release mean what they did. Where the release reads them too, that proves the recording.
struct ReleasedFileTests {
    @Test(arguments: Version.allCases, ["theme/theme.ini", "config/sheen.conf"])
    func checkFindsNoMistake(version: Version, file: String) throws {
        let result = try Program([version.binary(), "check", Release.path("stored/" + file)]).finish()
        #expect(result.status == 0)
        // The stored theme's logo is tiny and two of its colours are faint, which the release did not look at.
        let lines = result.errors.split(separator: "\n")
        #expect(lines.count == (version == .released ? 0 : 3))
        #expect(
            lines.allSatisfy { $0.contains(": warning: ") && ($0.contains("blurred") || $0.contains("hard to read")) })
    }

    @Test(arguments: Version.allCases, ["boot", "failure", "sheet"])
    func theThemeLooksTheSame(version: Version, screen: String) throws {
        try expectPicture(render(screen, with: version), toBe: "stored/screens/\(screen).png")
    }

    /// The release let the card slice the title and the logo behind it, so the two are compared without those.
    @Test func theThemesAlertLooksTheSame() throws {
        try expectPicture(render("alert", with: .released), toBe: "stored/screens/alert.png")
        let pictures = try Version.allCases.map { try Image(png: render("alert", with: $0, after: "title")) }
        let logo = PixelRect(x: 192, y: 24, width: 96, height: 48)
        #expect(pictures[0].pixels(outside: logo) == pictures[1].pixels(outside: logo))
    }

    /// Its OK and Cancel have moved from the keyboard to the card, so its parts are known by their colours.
    @Test(arguments: Version.allCases)
    func theThemesPromptHasTheSameColours(version: Version) throws {
        func largeAreas(in png: [UInt8]) throws -> Set<UInt32> {
            let picture = try Image(png: png)
            let pixels = (0..<picture.size.height).flatMap { picture.plane.row($0) }
            return Set(Dictionary(grouping: pixels) { $0 }.filter { $0.value.count > 3000 }.keys)
        }
        let recorded = try largeAreas(in: Release.bytes("stored/screens/prompt.png"))
        let picture = try Image(png: render("prompt", with: version))
        let pixels = (0..<picture.size.height).flatMap { picture.plane.row($0) }
        #expect(recorded.count >= 4)
        for color in recorded { #expect(pixels.count { $0 == color } > 1000, "\(String(color, radix: 16))") }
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

    private func render(_ screen: String, with version: Version, after line: String = "") throws -> [UInt8] {
        try run(
            version.binary(), "render", "--size", "480x300", "--keyboard", "yes", "--output", "-",
            "--theme", Release.path("stored/theme/theme.ini"), "-",
            input: line + "\n" + String(utf8: Release.bytes("stored/screens/\(screen).txt"))
        ).bytes
    }

    @Test func theBootTimingIsRead() throws {
        var estimate = BootEstimate()
        estimate.load(try Release.bytes("stored/boot-timing"))
        #expect(estimate.expectedSeconds == 12.5)
    }
}
