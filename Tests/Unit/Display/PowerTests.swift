import CLinux
import Sheen
import SheenModel
import Testing

@testable import SheenTestSupport

/// Lighting a panel, and sparing it.
final class PowerTests {
    let machine: FakeMachine
    let gpu = FakeGPU(("DSI-1", 800, 480))
    let keyboard = FakeInput.keyboard
    let panel = FakeInput.slotted
    let delays = IdleDelays(dim: 30, blank: 60)

    init() throws {
        machine = try FakeMachine()
        machine.cards["/dev/dri/card0"] = gpu
        machine.nodes["/dev/input/event0"] = keyboard
        machine.nodes["/dev/input/event1"] = panel
    }

    deinit { machine.shutDown() }

    func addBacklight(_ level: Int, power: Int = 0, of maximum: Int = 200) {
        for (name, value) in [("brightness", level), ("bl_power", power), ("max_brightness", maximum)] {
            machine.texts["/sys/class/backlight/pwm/" + name] = String(value)
        }
        machine.announce()
    }

    /// Its level and its `bl_power`.
    var backlight: [Int] { ["brightness", "bl_power"].map { Int(machine.texts["/sys/class/backlight/pwm/" + $0]!)! } }
    var frames: Int { machine.status["frames"].integer! }

    @Test(
        arguments: [(80, 0, nil, 80), (80, 4, nil, 80), (0, 0, nil, 200), (80, 4, 75, 150), (0, 0, 0.1, 1)]
            as [(Int, Int, Double?, Int)])
    func theBacklightComesOnWithTheFirstPicture(level: Int, power: Int, setting: Double?, expected: Int) throws {
        addBacklight(level, power: power)
        gpu.plug(0, nil)
        try machine.boot { $0.displays.brightness = setting }
        #expect(backlight == [level, power])
        gpu.plug(0, (800, 480))
        machine.announce()
        machine.run(0.1)
        #expect(backlight == [expected, 0])
    }

    @Test func oneThatComesLateIsLitOnceAndThenLeftToOthers() throws {
        try machine.boot { $0.displays.brightness = 50 }
        addBacklight(0, power: 4)
        machine.run(0.1)
        #expect(backlight == [100, 0])
        addBacklight(20)
        machine.run(0.1)
        #expect(backlight == [20, 0])
    }

    @Test func anUnansweredQuestionDimsThenBlanksAndDrawsNothing() throws {
        addBacklight(80)
        try machine.boot(idle: delays)
        try machine.send("progress 50")
        machine.run(100)
        #expect(backlight == [80, 0], "with no question it stays on")
        try machine.send("progress pulse", "ask Passphrase")
        machine.run(20)
        keyboard.press(KEY_LEFTSHIFT)
        machine.run(29)
        #expect(backlight == [80, 0], "any key starts the wait afresh")
        machine.run(2)
        let dimmed = frames
        machine.run(28)
        #expect(backlight == [20, 0])
        #expect(gpu.heads[0].isPowered)
        #expect(frames == dimmed)
        machine.run(2)
        let blanked = frames
        #expect(try machine.send("message Unseen", "sync").line == "ok")
        machine.run(1000)
        #expect(backlight == [0, 4])
        #expect(!gpu.heads[0].isPowered)
        #expect(frames == blanked)
        #expect(machine.loop.nextDeadline == nil)
        #expect(machine.log.problems == [])
    }

    @Test(arguments: [40.0, 70], [KEY_A, KEY_ENTER, KEY_CAPSLOCK, KEY_ESC])
    func theKeyThatWakesItDoesNothingElse(seconds: Double, key: Int32) throws {
        addBacklight(80)
        try machine.boot(idle: delays)
        let reply = try machine.send("ask Passphrase")
        machine.run(seconds)
        keyboard.send([(EV_KEY, key, 1)], [(EV_KEY, key, 2)], [(EV_KEY, key, 0)])
        machine.run(0.1)
        #expect(backlight == [80, 0])
        #expect(gpu.heads[0].isPowered)
        #expect(try gpu.picture() == machine.expectedGlass())
        for key in [KEY_X, KEY_ENTER] { keyboard.press(key) }
        machine.run(0.1)
        #expect(reply.line == #"ok {"text":"x"}"#)
    }

    @Test(arguments: [false, true])
    func theTouchThatWakesItDoesNothingElse(isSent: Bool) throws {
        try machine.boot(idle: delays)
        let reply = try machine.send("alert Q")
        machine.run(70)
        let point = try machine.status.button("OK")
        for id: Int32 in [1, 2] {
            #expect(reply.line == nil)
            #expect(gpu.heads[0].isPowered == (id == 2))
            let down = [
                (ABS_MT_TRACKING_ID, id), (ABS_MT_POSITION_X, Int32(point.x * 2.56)),
                (ABS_MT_POSITION_Y, Int32(point.y * 4.26)),
            ]
            if isSent {
                try machine.send("tap \(point.x) \(point.y)")
            } else {
                panel.send(down.map { (EV_ABS, $0, $1) }, [(EV_ABS, ABS_MT_TRACKING_ID, -1)])
            }
            machine.run(0.1)
        }
        #expect(reply.line != nil)
    }

    @Test func anUpdateDimsButNeverBlanksAndItsCountdownGoesOn() throws {
        try machine.boot(idle: delays)
        try machine.send("mode update", "alert Q --timeout 500")
        machine.run(2)
        let bright = gpu.picture()![0, 0] & 0xFF
        machine.run(100)
        let before = gpu.picture()!
        machine.run(2)
        #expect(gpu.heads[0].isPowered)
        #expect(gpu.picture() != before)
        #expect((1..<bright / 2).contains(before[0, 0] & 0xFF), "with no backlight, the picture itself is darker")
    }

    @Test(arguments: ["release", "quit --keep", "hide", "quit", "dismiss", "mode update"])
    func itIsUndoneBy(command: String) throws {
        addBacklight(80)
        try machine.boot(idle: .init(blank: 60))
        try machine.send("alert Q")
        machine.run(2)
        let picture = gpu.picture()
        machine.run(70)
        try machine.send(command)
        #expect(backlight == [80, 0])
        #expect(gpu.heads[0].isPowered)
        if command == "release" || command == "quit --keep" { #expect(gpu.picture() == picture) }
    }

    @Test func afterACrashTheBacklightComesBack() throws {
        addBacklight(80)
        try machine.boot(idle: delays)
        try machine.send("alert Q")
        machine.run(70)
        try machine.environment().recoverFromCrash(onlyIfRecorded: true)
        #expect(backlight == [80, 0])
    }

    @Test func aFramebufferIsBlackAsWellAsBlankedSinceManyCannotBe() throws {
        let device = try FakeFramebuffer()
        machine.cards = [:]
        machine.nodes["/dev/fb0"] = device
        try machine.boot(idle: delays)
        try machine.send("alert Q")
        machine.run(70)
        #expect(device.blanks.last == 4)
        #expect(try device.visible.picture() == Image(size: device.visible.size) { _, _ in .black })
        try machine.send("key enter")
        #expect(device.blanks.last == 0)
        #expect(try device.visible.picture() == machine.expectedGlass())
    }
}
