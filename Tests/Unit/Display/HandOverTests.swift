import Sheen
import SheenDaemon
import Testing

@testable import SheenTestSupport

/// The way to a kiosk and back, with all that systemd, logind and compositors do to terminals meanwhile.
final class HandOverTests {
    let machine: FakeMachine
    let gpu = FakeGPU(("HDMI-A-1", 320, 240))
    var terminal: FakeTerminal.Group { machine.terminal }

    init() throws {
        machine = try FakeMachine()
        machine.cards["/dev/dri/card0"] = gpu
        machine.addFramebufferConsole()
    }

    deinit { machine.shutDown() }

    func boot() throws {
        try machine.boot()
        terminal.hasShownText = false
    }

    func startCompositor(on number: Int) {
        terminal.active = number
        terminal.takeOver(number)
        gpu.anotherIsMaster = true
        gpu.heads[0].shown = FramebufferID(7)
    }

    @Test(arguments: ["mode boot", "quit --keep", "mode update", "fail Broken"], [false, true])
    func psplashsQuitEndsOnlyABootWhereInitSendsIt(command: String, endsOnlyABoot: Bool) throws {
        try boot()
        let path = machine.records.path + "/fifo"
        let server = try FIFOServer(at: path, to: machine.runner, endsOnlyABoot: endsOnlyABoot)
        try machine.send(command)
        try Files.write(Array("QUIT\0".utf8), to: path)
        withExtendedLifetime(server) { machine.run(0.5) }
        #expect(machine.runner.model.hasExited == (!endsOnlyABoot || command == "mode boot"))
    }

    @Test(arguments: ["quit", "hide", "release", "quit --keep"])
    func aHomeTerminalThatBelongsToAUserIsStillReached(command: String) throws {
        try boot()
        machine.nodes["/dev/tty1"]!.isForbidden = true
        try machine.send(command)
        #expect(terminal.active == 1)
        #expect(terminal.showsText == (command == "quit" || command == "hide"))
        #expect(machine.log.problems == [])
    }

    @Test(arguments: [1, 7])
    func noResetOrSwitchShowsTextAndTheSuccessorKeepsItsTerminal(number: Int) throws {
        try boot()
        try machine.send("quit --keep")
        #expect(terminal.switching[1]?.mode == 0, "a switch does not wait for the splash")
        terminal.reset(1)
        machine.run(3)
        startCompositor(on: number)
        machine.run(0.1)
        #expect(machine.runner.model.hasExited)
        #expect(!terminal.hasShownText)
        #expect(terminal.hasRenderer)
        #expect(terminal.active == number)
        #expect(terminal.switching[number]?.relsig == 10)
        #expect(machine.texts["/sys/class/vtconsole/vtcon1/uevent"] == "add")
        #expect(Files.names(in: machine.records.path) == [])
    }

    @Test func aMasterThatIgnoresTerminalsIsLeftInTextModeWhereALateGettyChangesNothing() throws {
        try boot()
        try machine.send("quit --keep")
        gpu.anotherIsMaster = true
        gpu.heads[0].shown = FramebufferID(7)
        machine.run(0.1)
        #expect(machine.runner.model.hasExited)
        #expect(terminal.active == 1)
        #expect(terminal.showsText)
    }

    @Test(arguments: [false, true])
    func askingAgainDoesNotProlongIt(isMasterAtTheEnd: Bool) throws {
        try boot()
        for _ in 0..<5 {
            try machine.send("quit --keep --timeout 10")
            machine.run(1.9)
        }
        #expect(!machine.runner.model.hasExited)
        #expect(!terminal.hasShownText)
        gpu.anotherIsMaster = isMasterAtTheEnd
        machine.run(0.6)
        #expect(machine.runner.model.hasExited)
        #expect(terminal.showsText)
    }

    @Test func aSuccessorThatFailsOnAnotherTerminalEndsOnTheFirst() throws {
        try boot()
        try machine.send("quit --keep --timeout 10")
        terminal.active = 7
        machine.run(11)
        #expect(machine.runner.model.hasExited)
        #expect(terminal.active == 1)
        #expect(terminal.showsText)
    }

    @Test func aCompositorOnTheCardBehindOurFramebufferIsNotCoveredAtTheTimeout() throws {
        machine.nodes["/dev/fb0"] = try FakeFramebuffer()
        try machine.boot { $0.displays.source = .fbdev("/dev/fb0") }
        try machine.send("quit --keep")
        startCompositor(on: 1)
        machine.run(61)
        #expect(machine.runner.model.hasExited)
        #expect(terminal.isGraphics)
        #expect(terminal.hasRenderer)
    }

    @Test(arguments: [false, true])
    func syncWaitsAWhileForACompositorThatIsSlowToLetGo(letsGo: Bool) throws {
        startCompositor(on: 7)
        try boot()
        try machine.send("resume --take")
        terminal.active = 7
        let sync = try machine.send("sync")
        machine.run(1)
        #expect(sync.line == nil)
        gpu.anotherIsMaster = !letsGo
        machine.run(letsGo ? 0.5 : 2.1)
        #expect(sync.line == "ok")
        #expect(machine.displayNames.isEmpty != letsGo)
    }

    @Test func underAnOverlayThePictureTurnsBlackAndStaysForAsLongAsTheSuccessor() throws {
        try boot()
        let wait = try machine.send("quit --keep", "wait")
        gpu.anotherIsMaster = true
        gpu.heads[0].overlay = FramebufferID(7)
        machine.run(2)
        let shown = try #require(gpu.heads[0].shown)
        #expect(wait.line == "ok")
        #expect(gpu.framebuffers[shown.number]!.bytes.allSatisfy { $0 == 0 })
        #expect(terminal.hasRenderer)
        for overlay in [FramebufferID(7), nil] {
            gpu.heads[0].overlay = overlay
            machine.run(100)
            #expect(
                gpu.heads[0].mode != nil,
                "this card turns off with its primary plane")
            #expect(
                !machine.runner.model.hasExited,
                "this card turns off with its primary plane")
        }
        gpu.anotherIsMaster = false
        machine.run(1.1)
        #expect(machine.runner.model.hasExited)
        #expect(terminal.showsText)
    }

    @Test func theConsoleOnAnOutputThatIsNotOursIsNoSuccessor() throws {
        let card = FakeGPU(("HDMI-A-1", 320, 240), ("DSI-1", 320, 240))
        card.heads[0].shown = FramebufferID(5)
        machine.cards = ["/dev/dri/card0": card]
        try machine.boot { $0.displays.connector = "DSI-1" }
        try machine.send("quit --keep")
        machine.run(5)
        #expect(!machine.runner.model.hasExited)
    }

    @Test func aProgramThatOnlyMapsTheEmulatedFramebufferIsPutOnScreen() throws {
        let device = try FakeFramebuffer(canPan: true)
        machine.nodes["/dev/fb0"] = device
        machine.texts["/sys/class/graphics/fb0/device/drm/card0/dev"] = "226:0"
        // It draws the very picture that it left there last time.
        let picture = try Image(size: device.visible.size) { _, _ in .white }
        device.visible.draw(picture)
        try boot()
        try machine.send("quit --keep")
        terminal.reset(1)
        machine.run(5)
        #expect(!machine.runner.model.hasExited)
        #expect(device.pans == 0)
        device.visible.draw(picture)
        machine.run(0.1)
        #expect(machine.runner.model.hasExited)
        #expect(device.pans == 1)
        #expect(!terminal.hasShownText)
        #expect(terminal.hasRenderer)
    }

    @Test(arguments: [false, true])
    func aCardThatIsReplacedMeanwhileEndsIt(isTaken: Bool) throws {
        try boot()
        try machine.send("quit --keep")
        let real = FakeGPU(("DSI-1", 400, 640))
        gpu.isGone = true
        real.anotherIsMaster = isTaken
        machine.cards["/dev/dri/card0"] = real
        if isTaken { terminal.takeOver(1) }
        machine.run(0.1)
        #expect(machine.runner.model.hasExited)
        #expect(terminal.showsText != isTaken)
    }

    @Test func aKioskThatExitsWhileTheSplashWaitsShowsNoText() throws {
        startCompositor(on: 1)
        try boot()
        machine.run(60)
        #expect(terminal.active == 1)
        #expect(machine.displayNames == [])
        terminal.reset(1)
        gpu.anotherIsMaster = false
        machine.run(0.1)
        #expect(machine.displayNames == ["HDMI-A-1"])
        #expect(!terminal.hasShownText)
        #expect(terminal.hasRenderer)
    }

    @Test(arguments: ["quit", "release", "quit --keep"])
    func aCompositorThatWasSwitchedAwayFromGetsItsTerminalBackAsItWas(command: String) throws {
        startCompositor(on: 7)
        try boot()
        try machine.send("resume --take")
        #expect(terminal.active == 63)
        gpu.anotherIsMaster = false
        machine.run(0.1)
        try machine.send(command)
        #expect(terminal.active == 7)
        #expect(terminal.switching[7]?.relsig == 10)
        #expect(!terminal.hasShownText)
    }

    @Test(arguments: [false, true])
    func afterACrashFbconComesBack(isWaiting: Bool) throws {
        if isWaiting { startCompositor(on: 1) }
        try boot()
        if !isWaiting { try machine.send("quit --keep") }
        #expect(!terminal.hasRenderer)
        try machine.environment().recoverFromCrash(onlyIfRecorded: true)
        #expect(terminal.hasRenderer)
        #expect(terminal.showsText != isWaiting)
    }

    @Test(arguments: [false, true])
    func aQuestionOnOurTerminalIsShownThereUntilTheSplashResumesOrEnds(resumes: Bool) throws {
        try boot()
        machine.texts["/proc/212/stat"] = "212 (a) b (c) S 1 212 212 1087 212 4194560"
        try machine.send("hide")
        #expect(terminal.active == 63)
        #expect(terminal.showsText)
        terminal.active = 1
        machine.run(1)
        #expect(terminal.active == 63, "Alt-F1 leads back to the question")
        if resumes { try machine.send("resume") }
        #expect(terminal.active == 63)
        #expect(terminal.isGraphics == resumes)
        try machine.send("quit")
        #expect(terminal.active == 1)
        #expect(terminal.showsText)
    }
}
