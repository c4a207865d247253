import CLinux
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

final class InputTests {
    let machine: FakeMachine
    let gpu = FakeGPU(("DSI-1", 800, 480))

    init() throws {
        machine = try FakeMachine()
        machine.cards["/dev/dri/card0"] = gpu
    }

    deinit { machine.shutDown() }

    func boot(with device: FakeInput, configure: (inout Application.Options) -> Void = { _ in }) throws -> FakeInput {
        machine.nodes["/dev/input/event7"] = device
        try machine.boot(configure: configure)
        return device
    }

    /// Whether the action chooses the second of two buttons, which it gets the sensor's coordinates of.
    func answers(_ action: (_ x: Int32, _ y: Int32) -> Void) throws -> Bool {
        let reply = try machine.send("alert Q --button A --button B")
        machine.run(1.2)
        let point = try machine.status.button("B")
        action(Int32(point.x / 800 * 2047), Int32(point.y / 480 * 2047))
        machine.run(0.01)
        defer { machine.runner.withdraw(reply) }
        return reply.line?.contains(#""index":2"#) == true
    }

    func down(_ id: Int32, _ x: Int32, _ y: Int32) -> [FakeInput.Event] {
        [
            (EV_ABS, ABS_MT_TRACKING_ID, id), (EV_ABS, ABS_MT_POSITION_X, x), (EV_ABS, ABS_MT_POSITION_Y, y),
            (EV_KEY, BTN_TOUCH, 1), (EV_ABS, ABS_X, 0),
        ]
    }

    let up: [FakeInput.Event] = [(EV_ABS, ABS_MT_TRACKING_ID, -1), (EV_KEY, BTN_TOUCH, 0)]

    @Test func everyRealTapAnswersOnce() throws {
        let panel = try boot(with: .slotted)
        #expect(try answers { panel.send(down(4711, $0, $1), up) }, "down and up in one read")
        #expect(
            try answers { _, _ in panel.send([(EV_ABS, ABS_MT_TRACKING_ID, 4712), (EV_KEY, BTN_TOUCH, 1)], up) },
            "the same spot, with no coordinates")
        #expect(try answers { panel.send(down(5, $0, $1), [(EV_KEY, BTN_TOUCH, 0)]) }, "a lift by BTN_TOUCH alone")
        #expect(
            try answers {
                panel.send(
                    down(6, $0, $1), [(EV_ABS, ABS_MT_SLOT, 1)] + down(7, 0, 0), [(EV_ABS, ABS_MT_SLOT, 0), up[0]],
                    [(EV_ABS, ABS_MT_SLOT, 1)] + up)
            }, "a second finger")
    }

    @Test func aPressThatSlidesOffOrIsCutIsNoTap() throws {
        let panel = try boot(with: .slotted)
        #expect(try !answers { panel.send(down(1, $0, $1), [(EV_ABS, ABS_MT_POSITION_X, 10)], up) })
        panel.contact = 2
        #expect(try !answers { panel.send(down(2, $0, $1), [(EV_SYN, SYN_DROPPED, 0)], down(2, $0, $1), up) })
        #expect(try answers { panel.send(down(3, $0, $1), up) })
    }

    @Test func aPalmPressesNothingAndBlocksNoFinger() throws {
        let panel = try boot(with: .slotted)
        let palm: [FakeInput.Event] = [(EV_ABS, ABS_MT_TOOL_TYPE, MT_TOOL_PALM)]
        let finger: [FakeInput.Event] = [(EV_ABS, ABS_MT_TOOL_TYPE, MT_TOOL_FINGER)]
        #expect(try !answers { panel.send(down(1, $0, $1), palm, up) }, "it turns out to be one")
        #expect(try !answers { panel.send(down(2, $0, $1), up) }, "the kernel does not repeat a slot's kind")
        #expect(try !answers { panel.send(down(3, $0, $1), finger, up) }, "it shrinks as it lifts")
        #expect(try !answers { panel.send(down(4, $0, $1), palm + up) }, "it is marked as it lifts")
        #expect(try answers { panel.send(finger + down(5, $0, $1), up) }, "a finger in the same slot")
        #expect(
            try answers { panel.send(palm + down(6, 9, 9), [(EV_ABS, ABS_MT_SLOT, 1)] + down(7, $0, $1), [up[0]]) },
            "a finger beside a palm that rests")
    }

    @Test(arguments: [BTN_TOUCH, BTN_LEFT])
    func singleTouchAndAbsolutePointers(button: Int32) throws {
        let panel = try boot(with: FakeInput(keys: [button], absolute: [ABS_X, ABS_Y]))
        #expect(try !answers { panel.send([(EV_ABS, ABS_X, $0), (EV_ABS, ABS_Y, $1)]) })
        #expect(try answers { _, _ in panel.press(button) })
    }

    @Test func aPanelThatDeclaresTheTouchButtonNeedNotSendIt() throws {
        let panel = try boot(with: .slotted)
        for id: Int32 in [1, 2] { #expect(try answers { panel.send(Array(down(id, $0, $1).prefix(3)), [up[0]]) }) }
    }

    @Test(
        arguments: [
            ([KEY_VOLUMEUP, KEY_VOLUMEDOWN], BUS_HOST, true),
            (Array(113...170).filter { $0 != KEY_PLAYPAUSE }, BUS_HOST, false),
            ([KEY_VOLUMEUP, KEY_VOLUMEDOWN, KEY_MUTE], BUS_USB, false),
            ([KEY_VOLUMEUP, KEY_PLAYPAUSE], BUS_HOST, false),
        ], [[KEY_POWER], [KEY_POWER, KEY_SLEEP, KEY_WAKEUP]])
    func onlyOnAHandheldDoesThePowerButtonChoose(other: (keys: [Int32], bus: Int32, isRocker: Bool), keys: [Int32])
        throws
    {
        let device = FakeInput(keys: other.keys)
        device.bus = other.bus
        machine.nodes["/dev/input/event0"] = device
        let power = try boot(with: FakeInput(keys: keys))
        let reply = try machine.send("alert Q")
        machine.run(1.2)
        #expect(power.isGrabbed == other.isRocker)
        power.press(KEY_POWER)
        machine.run(0.1)
        #expect((reply.line != nil) == other.isRocker)
    }

    @Test func aRemoteControlAnswersButKeepsItsPowerKey() throws {
        let remote = try boot(with: FakeInput(keys: [KEY_OK, KEY_UP, KEY_DOWN] + Array(113...140)))
        let answered = try answers { _, _ in
            #expect(!remote.isGrabbed)
            for key in [KEY_POWER, KEY_DOWN, KEY_OK] { remote.press(key) }
        }
        #expect(answered)
    }

    @Test func protocolA() throws {
        let panel = try boot(with: FakeInput(absolute: [ABS_MT_POSITION_X, ABS_MT_POSITION_Y]))
        #expect(
            try answers {
                panel.send(
                    [(EV_ABS, ABS_MT_POSITION_X, $0), (EV_ABS, ABS_MT_POSITION_Y, $1), (EV_SYN, SYN_MT_REPORT, 0)],
                    [(EV_SYN, SYN_MT_REPORT, 0)])
            })
    }

    @Test(
        arguments: [
            (0, [1.0, 0, 0, 0, 1, 0]), (90, [0, 1, 0, -1, 0, 1]), (180, [-1, 0, 1, 0, -1, 1]),
            (270, [0, -1, 1, 1, 0, 0]),
        ], [false, true])
    func touchTurnsWithThePictureExactlyOnce(turn: (degrees: Int, matrix: [Double]), hasMatrix: Bool) throws {
        let panel = try boot(with: .slotted) {
            $0.displays.rotation = Rotation(rawValue: turn.degrees)
            if hasMatrix { $0.calibration = Calibration(matrix: turn.matrix)! }
        }
        let reply = try machine.send("alert Q --button A --button B --button C")
        machine.run(1.2)
        // The grey buttons, as the panel shows them. The mean of the far half of them is the last.
        let glass = gpu.picture()!
        let samples = stride(from: 0, to: 800 * 480, by: 7).map { (index: Int) in
            Point(x: Double(index % 800), y: Double(index / 800))
        }
        let grey = samples.filter { glass[Int($0.x), Int($0.y)] == 0xFFDC_DFE5 }
        let far = grey.sorted { ($0 - Point(x: 400, y: 240)).length > ($1 - Point(x: 400, y: 240)).length }.prefix(
            grey.count / 8)
        let middle = far.reduce(.zero, +) * (1 / Double(far.count))
        panel.send(down(1, Int32(middle.x / 800 * 2047), Int32(middle.y / 480 * 2047)), up)
        machine.run(0.01)
        #expect(reply.line?.contains(#""title":"C""#) == true)
    }

    @Test func aCalibrationMatrixIsApplied() throws {
        let panel = try boot(with: .slotted) { $0.calibration = Calibration(matrix: [2, 0, 0, 0, 2, -0.5])! }
        #expect(try answers { panel.send(down(1, $0 / 2, $1 / 2 + 512), up) })
    }

    @Test func devicesAreFoundByWhatTheyCanDoWheneverTheyCome() throws {
        let power = FakeInput(keys: [KEY_POWER])
        let touchpad = FakeInput(keys: [BTN_LEFT, BTN_TOUCH, BTN_TOOL_FINGER], absolute: [ABS_X, ABS_Y])
        machine.nodes["/dev/input/event0"] = power
        machine.nodes["/dev/input/event1"] = touchpad
        let silent = try boot(with: .slotted)
        let answered = try answers { x, y in
            silent.send(down(1, x, y))
            machine.run(0.01)
            silent.isGone = true
            silent.channel = nil
            let late = FakeInput.slotted
            machine.nodes["/dev/input/event7"] = late
            machine.run(0.01)
            late.send(down(1, x, y), up)
        }
        #expect(answered)
        #expect(power.openCount + touchpad.openCount + silent.openCount == 0)
    }

    @Test func aMouseHasACursorOnlyOnceItMoves() throws {
        let mouse = try boot(with: FakeInput(keys: [BTN_LEFT], relative: [REL_X, REL_Y]))
        let before = gpu.picture()!
        #expect(before[405, 260] & 0xFF < 100)
        mouse.send([(EV_REL, REL_Y, 10)])
        machine.run(0.1)
        #expect(gpu.picture()![404, 259] == 0xFFFF_FFFF)
        #expect(
            try answers { _, y in
                mouse.send([(EV_REL, REL_Y, y * 480 / 2047 - 249)], [(EV_KEY, BTN_LEFT, 1)], [(EV_KEY, BTN_LEFT, 0)])
            })
    }

    @Test(arguments: [
        ([KEY_VOLUMEDOWN, KEY_VOLUMEUP], [KEY_VOLUMEDOWN, KEY_VOLUMEUP]),
        ([KEY_VOLUMEDOWN, KEY_VOLUMEUP, KEY_POWER], [KEY_VOLUMEUP, KEY_POWER]),
        ([BTN_0, BTN_1], [BTN_0, BTN_1]), ([KEY_PROG1, KEY_PROG2, KEY_PROG3], [KEY_PROG2, KEY_PROG3]),
        ([KEY_ENTER, KEY_MENU], [KEY_MENU, KEY_ENTER]),
        (Array(1...111), [KEY_TAB, KEY_SPACE]),
    ])
    func aFewKeysAreEnoughToAnswer(keys: [Int32], presses: [Int32]) throws {
        let device = try boot(with: FakeInput(keys: keys))
        #expect(try answers { _, _ in for key in presses { device.press(key) } })
    }

    @Test func inputIsGrabbedOnlyForAnOverlayAndUntilTheKeyIsUp() throws {
        let keyboard = try boot(with: .keyboard)
        #expect(!keyboard.isGrabbed)
        let first = try machine.send("alert One")
        let second = try machine.send("alert Two")
        keyboard.press(KEY_ENTER)
        machine.run(1)
        #expect(first.line == nil, "a key that comes before the alert can be read answers nothing")
        keyboard.send([(EV_KEY, KEY_ENTER, 1)])
        machine.run(1)
        keyboard.send([(EV_KEY, KEY_ENTER, 2)])
        machine.run(0.1)
        #expect(first.line != nil, "a repeat answers nothing")
        #expect(second.line == nil, "a repeat answers nothing")
        try machine.send("dismiss")
        machine.run(0.1)
        #expect(keyboard.isGrabbed)
        keyboard.send([(EV_KEY, KEY_ENTER, 0)])
        machine.run(0.1)
        #expect(!keyboard.isGrabbed)
        try machine.send("alert Three", "release")
        #expect(keyboard.openCount == 0)
    }

    @Test func withNoConsoleKeysAreThoseOfTheUS() throws {
        let keyboard = try boot(with: .keyboard)
        let reply = try machine.send("ask Q")
        for chord in [
            [KEY_X], [KEY_LEFTCTRL, KEY_U], [KEY_LEFTSHIFT, KEY_2], [KEY_CAPSLOCK], [KEY_Y], [KEY_1], [KEY_SLASH],
            [KEY_BACKSPACE], [KEY_ENTER],
        ] {
            keyboard.send(chord.map { (EV_KEY, $0, 1) }, chord.map { (EV_KEY, $0, 0) })
        }
        machine.run(0.1)
        #expect(reply.line == #"ok {"text":"@Y1"}"#)
    }

    @Test(arguments: [("us", "English (US)", "S"), ("de", "Deutsch", "S"), ("ru", "ЙЦУКЕН", "Ы")])
    func capsLockIsKnownWithDebiansKeymaps(code: String, name: String, capital: String) throws {
        try machine.terminal.loadKeymap(printedBy: "ckbcomp " + code)
        let keyboard = try boot(with: .keyboard)
        #expect(machine.runner.host.input?.readLayout().name == name)
        let reply = try machine.send("ask Q --secret")
        machine.run(2)
        func warns() -> Bool {
            machine.run(1)
            let labels = machine.runner.host.screens[0].scene.root.descendants.compactMap { $0 as? Label }
            return labels.contains { !$0.isHidden && $0.string.contains("Caps Lock") }
        }
        keyboard.press(KEY_CAPSLOCK)
        #expect(warns())
        keyboard.press(KEY_S)
        keyboard.press(KEY_CAPSLOCK)
        #expect(!warns())
        keyboard.press(KEY_S)
        keyboard.press(KEY_ENTER)
        machine.run(0.1)
        #expect(reply.line == #"ok {"text":"\#(capital + capital.lowercased())"}"#)
    }

    @Test func aSwitchOfAlphabetsIsNoCapsLock() throws {
        try machine.terminal.loadKeymap(printedBy: "ckbcomp -layout us,ru -option grp:caps_toggle")
        let keyboard = try boot(with: .keyboard)
        let reply = try machine.send("ask Q --secret")
        for key in [KEY_CAPSLOCK, KEY_S, KEY_ENTER] {
            machine.run(1)
            keyboard.press(key)
        }
        machine.run(0.1)
        #expect(reply.line == #"ok {"text":"ы"}"#)
        #expect(machine.runner.host.input?.isCapsLocked == false)
    }

    @Test func recordsOfBothSizesDecode() {
        let tail: [UInt8] = [3, 0, 0x39, 0, 0xFF, 0xFF, 0xFF, 0xFF]
        for zeros in [[], [0, 0, 0, 0] as [UInt8]] {
            let bytes = [2, 0, 0, 0] + zeros + [0x20, 0xA1, 7, 0] + zeros + tail
            #expect(
                EventRecord(bytes: bytes) == EventRecord(time: 2.5, type: EV_ABS, code: ABS_MT_TRACKING_ID, value: -1))
        }
    }
}
