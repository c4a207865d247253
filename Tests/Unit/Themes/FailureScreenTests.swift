import Sheen
import SheenSplash
import Testing

@testable import SheenTestSupport

/// A parcel locker's theme, with a logo, a help line and a QR code.
struct FailureScreenTests {
    static let failure = [
        "mode update", "steps Download Verify Write Restart", "step 2",
        "fail The update could not be verified. Please call us. Support code E-217",
    ]

    func stage(scale: Double? = nil, _ lines: [String]) throws -> Stage {
        let theme = try ThemeFolder().theme(
            #"""
            [theme]
            base = \#(ThemeFolder.gallery)/daylight/theme.ini
            [failure]
            qr = https://help.example/{code}
            [label help]
            text = Help:\n0800 123 456, C:\\new
            anchor = bottom-right
            """#)
        let stage = try Stage((800, 480), theme: theme) { $0.scale = scale }
        try stage.play(lines)
        return stage
    }

    func parts(of stage: Stage) -> [Parts.Part] { Parts(of: stage.screen).all }

    @Test func theCodeHasItsNamesFilledInAndEscaped() throws {
        let stage = try stage(["set code \"E-217 #2\"", "fail x"])
        #expect(parts(of: stage).compactMap { ($0.layer as? QRCode)?.string } == ["https://help.example/E-217%20%232"])
    }

    @Test(arguments: [
        ("https://{x}/help", "h.example:8443", "https://h.example:8443/help"),
        ("{x}/e", "https://h.example", "https://h.example/e"),
        ("mailto:a@h.example?subject={x}", "E 2&1", "mailto:a@h.example?subject=E%202%261"),
        ("Code {x}", "E 2", "Code E 2"),
    ])
    func onlyAValueInAPathOrAQueryIsEscaped(template: String, value: String, filled: String) {
        #expect(LabelValues.fillAddress(template) { _ in value } == filled)
    }

    @Test func checkNamesALabelThatTheColumnHides() throws {
        let findings = try ThemeFolder().findings(
            "[label side]\ntext = Call 0800 123 456 for help at any time\nanchor = left")
        #expect(findings.contains { $0.hasPrefix("[label side] is hidden") })
    }

    @Test(arguments: ["", "[words]\nupdate-note ="])
    func aDownloadsFiguresGoBeforeAnythingElse(theme: String) throws {
        let lines = [
            "mode update", "message Downloading", "transfer --bytes 123400000 --total 1400000000 --speed 12300000",
        ]
        for (size, hasFigures) in [((800, 480), true), ((128, 64), false)] {
            let stage = try Stage(size, theme: ThemeFolder().theme(theme))
            try stage.play(lines + ["sleep 1"])
            #expect(stage.texts.contains("Downloading") && stage.texts.contains { $0.contains("MB/s") } == hasFigures)
        }
    }

    @Test func aLabelBreaksItsLineWhereTheThemeSays() throws {
        #expect(try stage([]).texts.contains("Help:\n0800 123 456, C:\\new"))
    }

    @Test func aNoticeShowsInAThemeThatHasNoMessage() throws {
        let stage = try Stage((800, 480), theme: ThemeFolder().theme("[message]\nshow = no"))
        try stage.play("notice Rolled back")
        #expect(stage.texts.contains("Rolled back"))
    }

    @Test func theLogoGoesBeforeTheTextShrinks() throws {
        let parts = parts(of: try stage(scale: 1.75, Self.failure))
        #expect(!parts.contains { $0.name.hasPrefix("Logo") })
        #expect(parts.compactMap { $0.fontSize }.allSatisfy { $0 > 16 })
        #expect(parts.contains { $0.name.hasPrefix("Help") } && parts.contains { $0.layer is QRCode })
    }

    @Test func theMessageAndTheCodeKeepWithinTheBarsWidth() throws {
        let parts = parts(of: try stage(Self.failure))
        let bar = try #require(parts.first { $0.layer is ProgressBar }).frame
        for part in parts where part.layer is QRCode || part.name.hasPrefix("The update could") {
            #expect(part.frame.x >= bar.x - 1 && part.frame.maxX <= bar.maxX + 1)
        }
    }

    @Test func aLogoThatACardWouldSliceFadesAndComesBack() throws {
        let stage = try stage(["alert Restart? \"It takes a minute.\" --button Now --button Later"])
        #expect(!parts(of: stage).contains { $0.name.hasPrefix("Logo") })
        try stage.play("dismiss")
        #expect(parts(of: stage).first { $0.name.hasPrefix("Logo") }?.layer.opacity == 1)
    }
}
