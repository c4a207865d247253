import CLinux
import Sheen
import SheenModel
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Panels whose pixels are black or white, and the theme for them.
final class OneBitTests {
    static let screens = [
        ["mode update", "progress 42", "message Writing the system"],
        ["title Kiosk", "progress pulse", "message Starting services"],
        ["mode update", "progress 60", "fail The download failed"],
        ["mode update", "done Restart to finish"],
        ["mode update", "steps Download Verify Install", "step 2"],
        [#"alert "Restart now?" "An update is ready." --button Later --button Restart"#],
        [#"alert "Erase the disk?" --button Back --button Erase --destructive 2"#, "key right"],
        ["choose Language --item English --item Deutsch --item Polski --item Suomi --default 2"],
        [#"ask Passphrase --secret --error "Try again""#, "type abc"],
        ["ask Name --initial Depot", "key down"],
        ["ask PIN --digits", "type 12"],
        [#"sheet Details "The disk is nearly full. Remove some files.""#],
    ]

    let machine: FakeMachine

    init() throws { machine = try FakeMachine() }

    deinit { machine.shutDown() }

    func panel(_ driver: String, _ width: Int = 128, _ height: Int = 64) -> FakeGPU {
        let gpu = FakeGPU(("SPI-1", width, height))
        gpu.driverName = driver
        machine.cards["/dev/dri/card0"] = gpu
        return gpu
    }

    func isMono(_ gpu: FakeGPU) -> Bool { gpu.picture()?[0, 0] == Theme.mono.background.colors[0].pixel }

    @Test(arguments: [(128, 64), (264, 176)])
    func everyScreenSurvivesTheCutAndComesToRest(width: Int, height: Int) throws {
        let size = PixelSize(width: 4 * (width + 2), height: 3 * (height + 2))
        let sheet = try Surface(size: size, format: .xrgb8888)
        sheet.draw(try Image(size: size) { _, _ in Color(hex: 0x3070C0) })
        for (index, lines) in Self.screens.enumerated() {
            machine.shutDown()
            let gpu = panel("repaper", width, height)
            try machine.boot { $0.showsKeyboard = true }
            for line in lines {
                #expect(try machine.send(line).refusal == nil, "\(line)")
                machine.run(2)
            }
            let frames = machine.frameCount
            machine.run(20)
            #expect(machine.frameCount == frames, "\(lines)")
            let picture = try #require(gpu.picture()).cutAtHalfBrightness()
            sheet.draw(picture, x: 1 + index % 4 * (width + 2), y: 1 + index / 4 * (height + 2))
        }
        try expectGolden(sheet.picture(), "mono-\(width)x\(height)")
    }

    @Test func anApplicationsControlsSurviveTheCut() throws {
        let theme = Theme.mono
        let rows = [nil, 0, 1, 2, 3].map { (focused: Int?) in
            let controls: [Control] = [
                Toggle(theme: theme), Toggle(isOn: true, theme: theme), Slider(value: 0.4, theme: theme),
                TextField("Name", theme: theme),
            ]
            controls[3].sizing.width = 70
            // A page has one focus, which the field takes for its caret.
            if let focused { (controls[focused].isHighlighted, controls[3].isFocused) = (true, focused == 3) }
            return Stack(.horizontal, spacing: 8, alignment: .center, controls)
        }
        let page = Stack(.vertical, spacing: 4, padding: Insets(all: 6), rows)
        page.fill = theme.background.fill
        let kiosk = try Kiosk(360, 180, page: page) { $0.scale = 1 }
        try expectGolden(kiosk.picture().cutAtHalfBrightness(), "mono-controls")
    }

    @Test(arguments: [
        ("ssd130x", "solomon,ssd1306", [], true), ("ssd130x", "solomon,ssd1331", [], false),
        ("sharp_memory_display", "", [], true), ("other", "", ["R1  "], true), ("other", "", ["R1  ", "R2  "], false),
        ("other", "", [], false),
    ])
    func onlyAOneBitPanelGetsMonoUnasked(driver: String, compatible: String, formats: [String], isOneBit: Bool) throws {
        let small = panel(driver)
        let monitor = FakeGPU(("HDMI-A-1", 320, 240))
        small.otherFormats = formats
        machine.cards["/dev/dri/card1"] = monitor
        machine.texts["/sys/class/drm/card0/device/uevent"] = "OF_COMPATIBLE_0=" + compatible
        #expect(DisplayReport(machine.environment()).lines.contains { $0.contains("one bit") } == isOneBit)
        try machine.boot()
        try machine.send("language de")
        machine.run(1)
        #expect(isMono(small) == isOneBit)
        #expect(!isMono(monitor))
        try machine.send("theme default")
        machine.run(1)
        #expect(!isMono(small))
    }

    @Test func dimmingDoesNotBlackenIt() throws {
        let gpu = panel("ssd130x")
        try machine.boot(idle: .init(dim: 5))
        try machine.send("alert Question")
        machine.run(2)
        let awake = gpu.picture()
        machine.run(10)
        #expect(machine.runner.host.power == .dimmed)
        #expect(gpu.picture() == awake)
    }

    @Test func coldEPaperIsWaitedFor() throws {
        let gpu = panel("repaper")
        try machine.boot()
        machine.run(1)
        gpu.confirmsFlipsAtOnce = false
        gpu.calls = []
        try machine.send("progress 50")
        for _ in 0..<3 {
            machine.run(10)
            gpu.confirmFlips()
        }
        #expect(!gpu.calls.contains("commit"), "such a commit blocks")
        #expect(machine.log.problems == [])
        #expect(try gpu.picture() == machine.expectedGlass())
    }

    @Test(arguments: [(FB_VISUAL_MONO10, 1), (FB_VISUAL_MONO01, 1), (FB_VISUAL_TRUECOLOR, 16)])
    func aFramebufferDeviceGetsThePictureAlreadyCut(visual: Int32, bits: Int) throws {
        let device = try FakeFramebuffer(.rgb565, canPan: true)
        device.fixed.visual = UInt32(visual)
        device.variable.bits_per_pixel = UInt32(bits)
        device.variable.xoffset = 0
        if bits == 16 { withUnsafeMutableBytes(of: &device.fixed.id) { $0.copyBytes(from: "fb_ssd1306".utf8) } }
        machine.nodes["/dev/fb0"] = device
        try machine.boot()
        try machine.send("mode update", "progress 42")
        machine.run(2)
        let expected = try machine.expectedGlass().cutAtHalfBrightness()
        let shown = expected.mapped { x, y in
            let byte = device.memory.bytes[0x40 + (3 + y) * 768 + x * bits / 8]
            let isSet = bits == 16 ? byte != 0 : byte >> (x % 8) & 1 == 1
            return isSet != (visual == FB_VISUAL_MONO01) ? 0xFFFF_FFFF : 0xFF00_0000
        }
        #expect(shown == expected)
        #expect(try machine.expectedGlass()[0, 0] == Theme.mono.background.colors[0].pixel)
        #expect(machine.log.problems == [])
    }
}
