import Sheen
import Testing

@testable import SheenTestSupport

/// The image view, spinner, gauge and QR code, and themes that are set in code.
struct WidgetTests {
    let folder = try! TemporaryDirectory()

    /// One white column in four, which a filter that skips pixels gets far too light or too dark.
    func stripes() throws -> String {
        let image = try Image(size: PixelSize(width: 1200, height: 600)) { x, _ in x % 4 == 0 ? .white : .black }
        return try folder.write(image.png(), to: "stripes.png")
    }

    @Test(arguments: [(75.0, 1.0), (300, 0.125), (390, 0.06)])
    func aPictureIsFilteredAtAnyScale(width: Double, scale: Double) throws {
        let view = try ImageView(file: stripes())
        let holder = Stack(.vertical, [Spacer(), view.sized(width: width), Spacer()])
        holder.scale = scale
        let picture = try Kiosk(page: holder).picture()
        #expect(abs(view.frame.height - width / 2) <= 0.5)
        #expect((194..<206).allSatisfy { abs(Int(picture[$0, 150] & 0xFF) - 64) <= 3 })
    }

    @Test func aPictureIsScaledAnewOnceItsSizeHasSettled() throws {
        let view = try ImageView(file: stripes())
        let kiosk = try Kiosk(page: Stack(.vertical, [view.sized(width: 40)]))
        view.sizing.width = 333
        let fresh = try Kiosk(page: Stack(.vertical, [ImageView(file: stripes()).sized(width: 333)]))
        #expect(kiosk.picture() == fresh.picture())
        #expect(kiosk.application.loop.nextDeadline == nil)
    }

    @Test func aBadFileIsRefusedByNameAndLeavesThePictureAsItWas() throws {
        let view = try ImageView(file: stripes())
        let kiosk = try Kiosk(page: view)
        let before = kiosk.picture()
        let jpeg = try folder.write([0xFF, 0xD8, 0xFF, 0], to: "a.png")
        #expect(throws: SheenError("\(jpeg) is cut short")) { try view.show(file: jpeg) }
        #expect(#expect(throws: SheenError.self) { try Image(file: "/nowhere.png") }?.errorNumber == 2)
        #expect(kiosk.picture() == before)
    }

    @Test func aSpinnerDrawsOnlyWhileItCanBeSeen() throws {
        let spinner = Spinner()
        let holder = Stack(.vertical, alignment: .start, [spinner])
        let kiosk = try Kiosk(page: holder)
        #expect(kiosk.display.frameCount > 100)
        #expect(kiosk.display.lastDamage.bounds.area <= 26 * 26)
        holder.isHidden = true
        kiosk.settle()
        #expect(kiosk.application.loop.nextDeadline == nil)
    }

    @Test func aGaugeMovesToItsValueAndThenRests() throws {
        let gauge = RingGauge()
        let kiosk = try Kiosk(page: gauge)
        gauge.setValue(0.625, duration: 1, curve: .linear)
        kiosk.application.run(for: 0.5)
        #expect(abs(gauge.shownValue - 0.31) < 0.02)
        let picture = kiosk.picture()
        #expect(gauge.label.string == "62 %")
        #expect([picture[336, 150], picture[200, 286]] == [0xFF00_7AFF, 0xFF00_7AFF])
        #expect(picture[64, 150] != 0xFF00_7AFF)
        #expect(kiosk.application.loop.nextDeadline == nil)
    }

    @Test(arguments: [LayoutDirection.leftToRight, .rightToLeft])
    func aQRCodeCanBeRead(direction: LayoutDirection) throws {
        let code = QRCode("WIFI:S:Gäste;;")
        let kiosk = try Kiosk(page: Stack(.vertical, padding: Insets(all: 9), alignment: .start, [code]))
        kiosk.application.layoutDirection = direction
        let file = try folder.write(kiosk.picture().png(), to: "code.png")
        #expect(try run("zbarimg", "-q", "--raw", "--oneshot", "--nodbus", "-Sbinary", file).output == "WIFI:S:Gäste;;")
        code.string = String(repeating: "x", count: 2332)
        kiosk.settle()
        #expect(code.error != nil)
        #expect(kiosk.log.problems.count == 1)
    }

    @Test func everyAccentKeepsTextLegible() {
        var random = Seeded(5)
        for color in [.white, .black] + (0..<200).map({ _ in random.color(opaque: true) }) {
            var theme = Theme.light
            theme.accent = color
            let controls = theme.controls
            #expect(theme.bar.color == color)
            #expect(controls.focusColors.allSatisfy { $0.contrast(with: controls.focusTextColor) >= 4.5 })
            #expect(controls.pressedColors.allSatisfy { $0.contrast(with: controls.pressedTextColor) >= 4.5 })
            #expect(theme.list.tickColor.contrast(with: theme.list.color) >= 4.5)
        }
        #expect(abs(Color(hex: 0x767676).contrast(with: .white) - 4.54) < 0.005)
    }

    @Test func coloursAndFontsSetInCodeShow() throws {
        let font = "/usr/share/fonts/truetype/dejavu/DejaVuSerif.ttf"
        var theme = Theme.default
        theme.controls.colors = [Color(hex: 0x123456)]
        try theme.setFonts(regular: font)
        #expect(throws: SheenError.self) { try theme.setFonts(regular: font, bold: "/nowhere.ttf") }
        #expect(theme.fontFiles.regular == font)
        let fonts = try theme.fontFamily()
        let own = try Kiosk(page: Button("Serif", theme: theme)) { $0.fonts = fonts }.picture()
        #expect(own[20, 20] == 0xFF12_3456)
        #expect(try own != Kiosk(page: Button("Serif", theme: theme)).picture())
    }

    @Test(arguments: [("widgets", Theme.default), ("widgets-light", .light)])
    func allOfThemLookAsTheyShould(name: String, theme: Theme) throws {
        let list = ListView(
            [
                .init("Internal eMMC", detail: "mmcblk0 · 32 GB"), .init("NVMe drive", detail: "nvme0n1 · 256 GB"),
                .init("SD card"), .init("USB stick"), .init("Network"),
            ], theme: theme)
        list.selection = 1
        let gauge = RingGauge(theme: theme)
        gauge.setValue(0.62)
        let bar = ProgressBar(theme: theme)
        bar.setValue(0.4)
        let buttons = ["Plain", "Prominent", "Focused", "Disabled"].map { Button($0, theme: theme) }
        buttons[1].isProminent = true
        buttons[2].isFocused = true
        buttons[3].isEnabled = false
        let tag = Label("Turned", style: TextStyle(weight: .bold))
        tag.padding = Insets(sides: 12, topAndBottom: 8)
        tag.fill = .gradient(Gradient(radial: [Color(hex: 0xFF6A3D), Color(hex: 0xA3123A)], radius: 0.7))
        tag.cornerRadius = 8
        tag.rotationAngle = -15
        let shapes = Stack(
            .horizontal, spacing: 16, alignment: .center,
            [gauge, Spinner(theme: theme), tag, Spacer(), QRCode("sheen", theme: theme)])
        let fields = Stack(
            .horizontal, spacing: 8, alignment: .center,
            [
                TextField("Lobby", theme: theme), TextField(placeholder: "Password", theme: theme),
                Toggle(isOn: true, theme: theme),
            ])
        let page = Stack(
            .vertical, spacing: 10, padding: Insets(all: 14),
            [shapes, bar, list, fields, Stack(.horizontal, spacing: 8, buttons.map { $0.sized(flex: 1) })])
        page.fill = theme.background.fill
        try expectGolden(Kiosk(720, 645, page: page) { $0.scale = 1.5 }.picture(), name)
    }
}
