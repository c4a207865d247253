import Sheen
import Testing

@testable import SheenTestSupport

/// The themes that releases stored look as they did.
struct ReleasedThemeTests {
    static let screens = ["boot", "steps", "failure", "done", "alert", "list", "prompt", "sheet"]

    @Test(arguments: ["theme/theme.ini", "config/sheen.conf"])
    func checkFindsNoMistakeInTheFirstReleasesFiles(file: String) throws {
        let result = try run(Project.binary(), "check", Release.first.path("stored/" + file))
        // The stored theme's logo is tiny and two of its colours are faint, which 0.1.0 did not look at.
        let lines = result.errors.split(separator: "\n")
        #expect(lines.count == 3)
        #expect(
            lines.allSatisfy { $0.contains(": warning: ") && ($0.contains("blurred") || $0.contains("hard to read")) })
    }

    @Test(arguments: ["theme/theme.ini", "packed/theme.ini", "config/sheen.conf"])
    func checkCallsTheSecondReleasesFilesSound(file: String) throws {
        let result = try run(Project.binary(), "check", Release.second.path("stored/" + file), "--size", "480x300")
        #expect(result.output.contains(": a sound "))
    }

    @Test(arguments: ["boot", "failure", "sheet", "alert"])
    func theFirstReleasesThemeLooksTheSame(screen: String) throws {
        // 0.1.0 let the alert's card slice the logo and the title, which now fade away behind it.
        let sliced = [PixelRect(x: 192, y: 24, width: 96, height: 48), PixelRect(x: 58, y: 96, width: 19, height: 24)]
        try expectPicture(
            render(screen, in: "theme", of: .first), toBe: Release.first.path("stored/screens/\(screen).png"),
            apartFrom: screen == "alert" ? sliced : [])
    }

    /// OK and Cancel have moved from the keyboard to the card, so the prompt's parts are known by their colours.
    @Test func theFirstReleasesPromptHasTheSameColours() throws {
        let recorded = try Image(file: Release.first.path("stored/screens/prompt.png")).pixels(outside: [])
        let largeAreas = Dictionary(grouping: recorded) { $0 }.filter { $0.value.count > 3000 }.keys
        let pixels = try Image(decoding: render("prompt", in: "theme", of: .first)).pixels(outside: [])
        #expect(largeAreas.count >= 4)
        for color in largeAreas { #expect(pixels.count { $0 == color } > 1000, "\(String(color, radix: 16))") }
    }

    @Test(arguments: ["theme", "packed"], screens)
    func theSecondReleasesThemeLooksTheSame(theme: String, screen: String) throws {
        // 0.2.0 let the list's card slice the logo, and the sheet lift the title onto it.
        let logo = PixelRect(x: 208, y: 10, width: 64, height: 32)
        try expectPicture(
            render(screen, in: theme, of: .second, "--reduced-motion"),
            toBe: Release.second.path("stored/screens/\(screen).png"),
            apartFrom: ["list", "sheet"].contains(screen) ? [logo] : [])
    }

    @Test func packingIntoAReleasedPackedThemeReplacesThatAndKeepsItsThemeFile() throws {
        let packed = Release.second.path("stored/packed")
        let result = try Sandbox().perform(
            """
            cp -r '\(packed)' out && sheen pack light --output out --size 480x300 >/dev/null
            cmp out/theme.ini.old '\(packed)/theme.ini' && sheen check out && ls out
            """)
        #expect(result.errors.contains("theme.ini.old"))
        #expect(!result.output.contains(".pixels"))
    }

    private func render(_ screen: String, in theme: String, of release: Release, _ flags: String...) throws -> [UInt8] {
        let words = [
            try Project.binary(), "render", "--size", "480x300", "--keyboard", "yes", "--output", "-", "--theme",
            release.path("stored/\(theme)/theme.ini"), release.path("stored/screens/\(screen).txt"),
        ]
        let result = try Program(words + flags).finish()
        try #require(result.status == 0, "\(result.errors)")
        return result.bytes
    }
}
