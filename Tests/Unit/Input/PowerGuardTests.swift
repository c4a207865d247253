import CLinux
import Sheen
import Testing

@testable import SheenTestSupport

/// That the kernel and logind see none of the keys that would stop the machine, for as long as an update runs.
final class PowerGuardTests {
    let machine: FakeMachine
    let keyboard = FakeInput.keyboard
    let button = FakeInput(keys: [KEY_POWER])

    init() throws {
        machine = try FakeMachine()
        machine.cards["/dev/dri/card0"] = FakeGPU(("DSI-1", 320, 240))
        machine.nodes["/dev/input/event0"] = keyboard
        machine.nodes["/dev/input/event1"] = button
        try machine.boot()
    }

    deinit { machine.shutDown() }

    private func grabs(after lines: String...) throws -> [Bool] {
        for line in lines { try machine.send(line) }
        machine.run(1)
        return [keyboard.isGrabbed, button.isGrabbed]
    }

    @Test(arguments: ["done", "fail Broken", "notice Nothing to do", "mode boot"])
    func everyEndingGivesTheKeysBack(ending: String) throws {
        #expect(try grabs() == [false, false])
        #expect(try grabs(after: "mode update") == [true, true])
        #expect(try grabs(after: ending) == [false, false])
        #expect(button.openCount == 0)
    }

    @Test func aDeviceThatComesLateIsHeldBackToo() throws {
        #expect(try grabs(after: "mode update") == [true, true])
        let late = FakeInput(keys: [KEY_SLEEP])
        machine.nodes["/dev/input/event2"] = late
        machine.run(1)
        #expect(late.isGrabbed)
    }

    @Test(arguments: ["hide", "release"])
    func whoeverHasTheScreenGetsTheKeyboardButNotThePowerButton(verb: String) throws {
        #expect(try grabs(after: "mode update", verb) == [false, true])
        #expect(try grabs(after: "resume") == [true, true])
    }
}
