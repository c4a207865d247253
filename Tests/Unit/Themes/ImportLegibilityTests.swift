import Sheen
import SheenImport
import SheenThemeTools
import Testing

@testable import SheenTestSupport

/// An imported theme is changed until Sheen's own texts can be read on it.
struct ImportLegibilityTests {
    /// Stripes of black and white, on which no colour of text is legible.
    @Test(arguments: [
        (
            "Window.SetBackgroundTopColor(0.5, 0.5, 0.5); Window.SetBackgroundBottomColor(0.5, 0.5, 0.5);",
            "another colour"
        ),
        ("Window.SetBackgroundTopColor(1, 1, 1);", "The background is"),
        (
            #"a = Sprite(Image("tall.png")); a.SetPosition(Window.GetWidth() / 2 - 200, Window.GetHeight() / 2 - 400, 1);"#,
            "fainter"
        ),
        (#"a = Sprite(Image("a.png").Scale(Window.GetWidth(), Window.GetHeight()));"#, "The background is"),
        (
            #"a = Sprite(Image("a.png")); a.SetPosition(Window.GetWidth() / 2 - 200, Window.GetHeight() * 0.8 - 50, 1);"#,
            "left out of updates"
        ),
    ])
    func whatIsWrittenIsLegibleOnEveryScreen(script: String, change: String) throws {
        let theme = try PlymouthSample("script", script: script)
        try ThemeFolder().draw(
            "a = Image.frombytes('L', (400, 800), bytes(([0] * 8 + [255] * 8) * 20000)); a.save('\(theme.folder)/tall.png')\n"
                + "a.crop((0, 0, 400, 100)).save('\(theme.folder)/a.png')")
        var changes: [String] = []
        try PlymouthImport(theme.folder).write(to: theme.output) { text, path throws(SheenError) in
            let legible = try LegibleTheme(text, at: path, fontDirectory: Project.fontDirectory)
            changes = legible.changes
            return legible.text
        }
        #expect(changes.contains { $0.contains(change) }, "\(changes)")
        for size in [(800, 480), (480, 800)] {
            let findings = try ThemeFolder().findings("[theme]\nbase = " + theme.output, size: size)
            #expect(findings.filter { $0.contains("hard to read") || $0.contains("cannot be seen") } == [])
        }
    }

    /// As in Debian's `spinner`, whose message has room above the watermark on larger screens.
    @Test func aMessageKeepsOffAWatermarkOnASmallScreen() throws {
        let keys = """
            VerticalAlignment=.7
            WatermarkHorizontalAlignment=.5
            WatermarkVerticalAlignment=.96
            BackgroundStartColor=0
            BackgroundEndColor=0
            MessageBelowAnimation=true
            """
        let theme = try PlymouthSample(
            "two-step", keys: keys, pictures: numbered("throbber-", 0...1) + ["animation-1.png"])
        try ThemeFolder().draw("Image.new('RGB', (200, 64), 'white').save('\(theme.folder)/watermark.png')")
        try PlymouthImport(theme.folder).write(to: theme.output) { text, path throws(SheenError) in
            try LegibleTheme(text, at: path, fontDirectory: Project.fontDirectory).text
        }
        #expect(try SplashTheme(file: theme.output + "/theme.ini").places.message.placement.y == 0.02)
        for size in [(800, 480), (480, 272), (320, 240)] {
            let findings = try ThemeFolder().findings("[theme]\nbase = " + theme.output, size: size)
            #expect(findings.filter { $0.contains("hard to read") || $0.contains("cannot be seen") } == [])
        }
    }

    /// The stripes are clear of the texts on larger screens.
    @Test func noPictureIsSpoiledForTheSakeOfASmallScreen() throws {
        let script =
            #"a = Sprite(Image("a.png")); a.SetPosition(Window.GetWidth() / 2 - 200, Window.GetHeight() / 2 - 130, 1);"#
        let theme = try PlymouthSample("script", script: script)
        try ThemeFolder().draw(
            "Image.frombytes('L', (400, 260), bytes(([0] * 8 + [255] * 8) * 6500)).save('\(theme.folder)/a.png')")
        let path = try theme.imported().output + "/theme.ini"
        let text = try String(utf8: Files.read(path, limit: 9999))
        let legible = try LegibleTheme(text, at: path, fontDirectory: Project.fontDirectory)
        #expect(!legible.text.contains("opacity") && !legible.changes.joined().contains("hard"), "\(legible.changes)")
        try theme.directory.write(legible.text.utf8, to: "output/theme.ini")
        for size in [(480, 272), (320, 240)] {
            let findings = try ThemeFolder().findings("[theme]\nbase = " + theme.output, size: size)
            #expect(findings.filter { $0.contains("hard to read") || $0.contains("cannot be seen") } == [])
        }
        for screen in [Size(width: 800, height: 480), Size(width: 1920, height: 1080)] {
            let picture = try SplashTheme(file: path).fitted(to: screen, scale: 1).images[0]
            #expect(picture.size(within: screen, scale: 1) == PixelSize(width: 400, height: 260))
        }
    }
}
