import CLinux
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Which screen a touchscreen works, and which way round.
final class TouchscreenTests {
    let machine: FakeMachine
    let sensor = FakeInput.slotted

    init() throws { machine = try FakeMachine() }

    deinit { machine.shutDown() }

    func start(_ cards: FakeGPU..., configure: (inout Application.Options) -> Void = { _ in }) throws -> Application {
        for (index, card) in cards.enumerated() { machine.cards["/dev/dri/card\(index)"] = card }
        machine.nodes["/dev/input/event3"] = sensor
        machine.texts["/sys/class/input/event3/dev"] = "13:67"
        let application = try machine.application(configure: configure)
        machine.run(0.1)
        return application
    }

    /// The screen that a tap on a sensor reaches, and where, in tenths of its size.
    func landing(of point: Point, from device: FakeInput? = nil, in application: Application) -> String? {
        let pads = application.screens.map { screen in
            let pad = TouchPad()
            screen.page = pad
            return (screen.display.info.name, pad)
        }
        machine.run(1)
        (device ?? sensor).tap(point)
        machine.run(0.1)
        return pads.compactMap { name, pad in
            pad.lastTap.map { "\(name) \(Int(($0.x * 10).rounded())) \(Int(($0.y * 10).rounded()))" }
        }.first
    }

    func keyboards(in host: ScreenHost) -> [String] {
        host.screens.filter(\.offersKeyboard).map(\.display.info.name)
    }

    /// `video=` turns counterclockwise, so the picture's point (0.2, 0.1) is the panel's (0.1, 0.8).
    @Test(
        arguments: [
            (179, 319, nil, Point(x: 0.1, y: 0.8)), (4095, 4095, nil, Point(x: 0.1, y: 0.8)),
            (319, 179, nil, Point(x: 0.2, y: 0.1)), (320, 180, [1, 0, 0.1, 0, 1, 0], Point(x: 0.1, y: 0.1)),
            (319, 179, [0, 1, 0, -1, 0, 1], Point(x: 0.2, y: 0.1)),
        ] as [(Int32, Int32, [Double]?, Point)])
    func touchThatTheKernelHasTurnedIsNotTurnedAgain(x: Int32, y: Int32, matrix: [Double]?, tap: Point) throws {
        sensor.maximum = (x, y)
        machine.texts["/proc/cmdline"] = "video=DSI-1:180x320@60,rotate=90"
        let application = try start(FakeGPU(("DSI-1", 180, 320))) {
            if let matrix { $0.calibration = Calibration(matrix: matrix)! }
        }
        #expect(landing(of: tap, in: application) == "DSI-1 2 1")
    }

    @Test(arguments: [false, true])
    func udevsMatrixCountsWheneverItComesUnlessOneIsSet(isSet: Bool) throws {
        let application = try start(FakeGPU(("DPI-1", 320, 240))) {
            if isSet { $0.calibration = Calibration(matrix: [1, 0, 0, 0, 1, 0])! }
        }
        let tap = Point(x: 0.2, y: 0.1)
        #expect(landing(of: tap, in: application) == "DPI-1 2 1")
        let record = "I:1\nE:ID_INPUT_TOUCHSCREEN=1\nE:LIBINPUT_CALIBRATION_MATRIX=-1 0 1.1 0 2 0\nV:1"
        // udev clears its records at the switch of root.
        for text in [record, nil] {
            machine.texts["/run/udev/data/c13:67"] = text
            #expect(landing(of: tap, in: application) == (isSet ? "DPI-1 2 1" : "DPI-1 9 2"))
        }
        machine.texts["/run/udev/data/c13:67"] = "E:LIBINPUT_CALIBRATION_MATRIX=0 0 0 0 0 0"
        #expect(landing(of: tap, in: application) == "DPI-1 2 1")
    }

    @Test(arguments: [
        ("SPI-1", "fake", BUS_USB, "HDMI-A-1"), ("LVDS-1", "fake", BUS_USB, "HDMI-A-1"),
        ("Unknown-1", "simpledrm", BUS_USB, "HDMI-A-1"), ("Unknown-1", "simpledrm", BUS_I2C, "HDMI-A-1"),
        ("SPI-1", "repaper", BUS_I2C, "HDMI-A-1"), ("eDP-1", "fake", BUS_USB, "eDP-1"),
        ("DSI-1", "fake", BUS_I2C, "DSI-1"), ("SPI-1", "fake", BUS_SPI, "SPI-1"),
    ])
    func touchAndTheKeyboardGoToTheLikeliestScreen(connector: String, driver: String, bus: Int32, wanted: String) throws
    {
        let first = FakeGPU((connector, 200, 160))
        first.driverName = driver
        sensor.bus = bus
        let application = try start(first, FakeGPU(("HDMI-A-1", 320, 240)))
        #expect(keyboards(in: application.host) == [wanted])
        #expect(landing(of: Point(x: 0.2, y: 0.1), in: application) == wanted + " 2 1")
    }

    @Test(arguments: ["pixels", "millimetres", "udev"])
    func aPanelWhoseTouchscreenIsOnUSBIsKnownBy(sign: String) throws {
        let card = FakeGPU(("HDMI-A-1", 320, 240), ("LVDS-1", 200, 160))
        card.heads[0].connector.millimetres = Size(width: 520, height: 290)
        card.heads[1].connector.millimetres = Size(width: 217, height: 136)
        sensor.bus = BUS_USB
        if sign == "pixels" { sensor.maximum = (199, 159) }
        if sign == "millimetres" { sensor.resolution = (9, 15) }
        if sign == "udev" { machine.texts["/run/udev/data/c13:67"] = "E:WL_OUTPUT=LVDS-1" }
        let application = try start(card)
        #expect(keyboards(in: application.host) == ["LVDS-1"])
        #expect(landing(of: Point(x: 0.2, y: 0.1), in: application) == "LVDS-1 2 1")
    }

    @Test func eachOfTwoTouchscreensWorksItsOwnScreen() throws {
        let external = FakeInput.slotted
        external.bus = BUS_USB
        machine.nodes["/dev/input/event4"] = external
        let application = try start(FakeGPU(("eDP-1", 200, 160), ("HDMI-A-1", 320, 240)))
        #expect(keyboards(in: application.host) == ["eDP-1", "HDMI-A-1"])
        #expect(landing(of: Point(x: 0.2, y: 0.1), in: application) == "eDP-1 2 1")
        #expect(landing(of: Point(x: 0.2, y: 0.1), from: external, in: application) == "HDMI-A-1 2 1")
    }

    @Test func aMouseAndItsKeyboardAreOnAScreenThatSomeoneSees() throws {
        let dead = FakeGPU(("Unknown-1", 320, 240))
        dead.driverName = "simpledrm"
        machine.cards = [
            "/dev/dri/card0": dead, "/dev/dri/card1": FakeGPU(("SPI-1", 200, 160)),
            "/dev/dri/card2": FakeGPU(("HDMI-A-1", 320, 240)),
        ]
        machine.nodes["/dev/input/event0"] = FakeInput(keys: [BTN_LEFT], relative: [REL_X, REL_Y])
        try machine.boot()
        #expect(machine.displayNames == ["HDMI-A-1", "Unknown-1", "SPI-1"])
        #expect(keyboards(in: machine.runner.host) == ["HDMI-A-1"])
    }
}
