import Sheen
import SheenProtocol
import SheenSettings
import Testing

@testable import SheenTestSupport

/// Margins, the flip, and pixels that are not square.
final class GlassTests {
    let machine: FakeMachine
    let gpu = FakeGPU(("DSI-1", 320, 240))

    init() throws {
        machine = try FakeMachine()
        machine.cards["/dev/dri/card0"] = gpu
    }

    deinit { machine.shutDown() }

    func options(_ commandLine: String) throws -> DisplayOptions {
        machine.texts["/proc/cmdline"] = commandLine
        return try Settings(flags: [], config: "/dev/null", on: machine, log: machine.log.log).displays
    }

    @Test(arguments: Rotation.allCases, ["none", "horizontal", "vertical", "both"])
    func thePictureLiesUnchangedBetweenBlackMargins(rotation: Rotation, flip: String) throws {
        let asked = try options("sheen.rotate=\(rotation.rawValue) sheen.flip=\(flip) sheen.screen-margins=3,10,21,40")
        gpu.formats = [.rgb565]
        try machine.boot(theme: SplashTheme(.light)) { $0.displays = asked }
        try machine.send("title Left", "progress 30")
        // Until the shimmer's first pause.
        machine.run(3)
        let picture = try machine.runner.host.screens[0].picture()
        let whole = rotation.apply(to: PixelSize(width: 320, height: 240))
        #expect(picture.size == PixelSize(width: whole.width - 50, height: whole.height - 24))
        let framed = try Surface(size: whole, format: .xrgb8888)
        framed.draw(picture, x: 40, y: 3)
        let mirrored = framed.picture().mirrored(
            horizontally: ["horizontal", "both"].contains(flip), vertically: ["vertical", "both"].contains(flip))
        #expect(try gpu.picture() == mirrored.converted(to: .rgb565, rotation: rotation))
        #expect(machine.status["displays"].elements[0]["format"].string == "rgb565")
    }

    /// A square is drawn, found on the glass, and tapped there.
    @Test(arguments: 0..<16)
    func aSquareIsSquareOnTheGlassAndTouchFindsIt(seed: Int) throws {
        var random = Seeded(seed)
        var asked = DisplayOptions()
        asked.rotation = Rotation.allCases[seed % 4]
        asked.flip = DisplayOptions.Flip(rawValue: UInt8(seed / 4))
        asked.margins = .init(top: random.int(0...40), right: random.int(0...9), left: random.int(0...40))
        asked.pixelAspect = random.pick([1.08, 0.89, 2, 0.5])
        gpu.heads[0].planeRotation = random.pick([nil, 4, 17, 20])
        let sensor = FakeInput.slotted
        machine.nodes["/dev/input/event0"] = sensor
        let application = try machine.application {
            $0.displays = asked
            $0.scale = 1
        }
        let pad = TouchPad()
        pad.fill = .color(.white)
        pad.frame = Rect(x: 90, y: 70, width: 80, height: 80)
        application.onScreen = { $0.content.sublayers = [pad] }
        machine.run(0.1)
        // Frames that repaint a part must leave what a whole one would.
        for _ in 0..<4 {
            pad.frame = Rect(x: Double(random.int(0...60)), y: Double(random.int(0...60)), width: 80, height: 80)
            application.host.setNeedsFrames()
            machine.run(0.1)
        }
        let glass = try #require(gpu.picture())
        gpu.heads[0].connector.properties = [Property(id: 0, name: "link-status", value: 1, choice: "Bad")]
        machine.announce()
        machine.run(0.1)
        #expect(gpu.modesets == 2)
        #expect(gpu.picture() == glass)

        let square = glass.cutAtHalfBrightness().area(of: 0xFFFF_FFFF).rect
        #expect(abs(square.width * asked.pixelAspect - square.height) <= max(1, asked.pixelAspect))
        #expect(max(square.width, square.height) == 80, "the finer side of a pixel loses nothing")
        sensor.tap(Point(x: square.center.x / 320, y: square.center.y / 240))
        machine.run(0.1)
        #expect(try (#require(pad.lastTap) - Point(x: 0.5, y: 0.5)).length < 0.03)
    }

    @Test func aQRCodeIsSquareOnTheGlassAndStillReads() throws {
        let kiosk = try Kiosk(200, 160, page: QRCode("https://example.com/help")) { $0.displays.pixelAspect = 1.08 }
        let code = kiosk.picture().cutAtHalfBrightness().area(of: 0xFFFF_FFFF).rect
        #expect(abs(code.width * 1.08 - code.height) <= 1.08)
        let directory = try TemporaryDirectory()
        let file = try directory.write(kiosk.picture().png(), to: "code.png")
        #expect(try run("zbarimg", "--nodbus", "--quiet", "--raw", file).output == "https://example.com/help\n")
    }

    @Test func aDisplayOfOnesOwnIsAdjustedWithItsTouches() throws {
        let pad = TouchPad()
        pad.fill = .color(.white)
        let kiosk = try Kiosk(200, 100, page: pad) {
            $0.displays.margins = .init(left: 100)
            $0.displays.flip = .horizontal
        }
        #expect(kiosk.picture().area(of: 0xFFFF_FFFF) == PixelRect(x: 0, y: 0, width: 100, height: 100))
        for phase in [TouchPhase.began, .ended] { kiosk.display.events?.send(.touch(phase, at: Point(x: 20, y: 30))) }
        #expect(try (#require(pad.lastTap) - Point(x: 0.8, y: 0.3)).length < 0.01)
    }

    @Test func withNoneOfThemADisplayIsUsedAsItIs() throws {
        let kiosk = try Kiosk(page: Layer()) { $0.displays.flip = [] }
        #expect(kiosk.screen.display === kiosk.display)
    }

    @Test(
        arguments: [
            (.init(all: 115), 1, "the margins 115 115 115 115 do not fit 320x240"),
            (.init(top: .max, bottom: .max), 1, "do not fit"), (.init(left: -1), 1, "do not fit"),
            (.init(), .nan, "a pixel aspect must be from 0.5 to 2"),
        ] as [(DisplayOptions.Margins, Double, String)])
    func whatLeavesNoPictureIsLeftOut(margins: DisplayOptions.Margins, aspect: Double, problem: String) throws {
        try machine.boot {
            $0.displays.margins = margins
            $0.displays.pixelAspect = aspect
        }
        #expect(try gpu.picture() == machine.expectedGlass())
        #expect(machine.log.problems.count == 1)
        #expect(machine.log.problems.first?.contains(problem) == true)
    }

    @Test func theSettingsAreReadAndReported() throws {
        for (text, margins) in [("5", [5, 5, 5, 5]), ("5,6", [5, 6, 5, 6]), ("\"5, 6 7\"", [5, 6, 7, 6])] {
            let read = try options("sheen.screen-margins=" + text).margins
            #expect([read.top, read.right, read.bottom, read.left] == margins)
        }
        machine.nodes["/dev/fb0"] = try FakeFramebuffer()
        let asked = try options("sheen.flip=Vertical sheen.screen-margins=0,10 sheen.pixel-aspect=27:25")
        #expect(machine.log.problems == [])
        let lines = DisplayReport(machine.environment(asked)).lines
        for size in ["324x240", "173x120"] {
            let ending = "turned by 0°, flip vertical, margins 0 10 0 10, pixel aspect 1.08, for a picture of " + size
            #expect(lines.contains { $0.hasSuffix(ending) }, "\(lines)")
        }
    }

    @Test(arguments: [
        "flip=yes", "screen-margins=-1", "screen-margins=1,2,3,4,5", "screen-margins=5%", "screen-margins=,",
        "pixel-aspect=108", "pixel-aspect=1:0", "pixel-aspect=-1:-1", "pixel-aspect=1:1:1", "pixel-aspect=:",
    ])
    func aWrongValueIsNamed(setting: String) throws {
        let read = try options("sheen." + setting)
        #expect(read.flip == nil && read.margins == .init() && read.pixelAspect == 1)
        #expect(machine.log.problems.count == 1)
        #expect(machine.log.problems.first?.contains("sheen.\(setting.pieces(separatedBy: "=")[0]) must be") == true)
    }
}
