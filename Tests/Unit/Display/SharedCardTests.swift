import Sheen
import SheenModel
import SheenRunner
import Testing

@testable import SheenTestSupport

/// A program that takes the card with no word to the splash.
final class SharedCardTests {
    let machine: FakeMachine
    let gpu = FakeGPU(("HDMI-A-1", 320, 240))

    init() throws {
        machine = try FakeMachine()
        machine.cards["/dev/dri/card0"] = gpu
        machine.addFramebufferConsole()
        try machine.boot()
        try machine.send("progress pulse")
        machine.terminal.hasShownText = false
    }

    deinit { machine.shutDown() }

    func takeCard() {
        gpu.anotherIsMaster = true
        machine.run(0.2)
        // The kernel signals the splash's own switch of terminals too.
        machine.runner.send(.consoleRequested)
    }

    @Test(arguments: [
        ("message Starting", false), ("sheet Notes", false), ("alert Q --detach", true), ("mode update", true),
        ("fail Broken", true), ("mode shutdown", true),
    ])
    func onlyAPlainBootLeavesTheCardFree(command: String, isKept: Bool) throws {
        try machine.send(command)
        #expect((gpu.master != nil) == isKept, "before the reply")
        let frames = machine.frameCount
        machine.run(1)
        #expect(machine.frameCount > frames && (gpu.master != nil) == isKept)
        #expect(try gpu.picture() == machine.expectedGlass())
        try machine.send("dismiss --all", "mode boot")
        #expect(gpu.master == nil)
    }

    @Test(arguments: [false, true])
    func thePictureStaysUntilTheNewMasterDrawsEvenIfTheBootEnds(isQuick: Bool) throws {
        let picture = gpu.heads[0].shown
        if isQuick { gpu.heads[0].shown = FramebufferID(7) }
        takeCard()
        if !isQuick {
            try machine.send("quit --if-booting")
            machine.run(20)
            #expect(!machine.runner.model.hasExited && gpu.heads[0].shown == picture && gpu.picture() != nil)
            #expect(!machine.terminal.hasShownText)
            gpu.heads[0].shown = FramebufferID(7)
            machine.run(0.1)
        }
        #expect(machine.runner.model.hasExited)
        #expect(machine.terminal.hasRenderer && machine.terminal.active == 1)
        #expect(machine.terminal.showsText, "in text mode, a late getty changes nothing")
        #expect(machine.log.problems == [])
    }

    @Test func theSplashComesBackAfterAProgramThatOnlyProbes() throws {
        takeCard()
        #expect(machine.displayNames == [])
        gpu.anotherIsMaster = false
        machine.run(1)
        #expect(try gpu.picture() == machine.expectedGlass())
        #expect(gpu.master == nil && !machine.terminal.hasShownText && !machine.runner.model.isHandingOver)
    }

    @Test(arguments: [("quit --if-booting", true), ("quit --keep", false)])
    func whatWasAskedMeanwhileHoldsWhenThatProgramLetsGo(command: String, ends: Bool) throws {
        takeCard()
        try machine.send(command)
        gpu.anotherIsMaster = false
        machine.run(5)
        #expect(machine.runner.model.hasExited == ends)
        #expect(machine.displayNames == [])
    }

    @Test(arguments: ["release", "hide"])
    func aSplashThatIsPutAwayDuringAProbeCanComeBackMuchLater(command: String) throws {
        takeCard()
        gpu.anotherIsMaster = false
        try machine.send(command)
        machine.run(100)
        #expect(!machine.runner.model.hasExited && machine.displayNames == [])
        try machine.send("resume")
        machine.run(0.1)
        #expect(try gpu.picture() == machine.expectedGlass())
    }

    @Test func aDaemonThatTakesOverDuringAProbeDoesNotEnd() throws {
        takeCard()
        let next = try Model(saved: machine.runner.model.saved)
        #expect(!next.isHandingOver && !next.displays.isGivenUp)
    }

    @Test func aPictureThatTheConsoleHasReplacedAtAHotplugComesBack() throws {
        try machine.send("progress none")
        machine.run(3)
        (gpu.heads[0].shown, gpu.heads[0].glass) = (FramebufferID(7), nil)
        machine.announce()
        machine.run(0.1)
        #expect(try gpu.picture() == machine.expectedGlass())
    }

    @Test func aUserWhoMayNotDropMasterKeepsDrawing() throws {
        try machine.send("mode update")
        gpu.refusesToChangeMaster = true
        try machine.send("mode boot", "progress 50")
        machine.run(2)
        #expect(try gpu.picture() == machine.expectedGlass())
    }
}
