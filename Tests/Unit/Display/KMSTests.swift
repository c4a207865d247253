import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The ways in which boot splashes are known to fail in the field, on a fake card.
/// This file has those of choosing cards, outputs and modes.
final class KMSTests {
    let machine: FakeMachine
    let gpu = FakeGPU(("HDMI-A-1", 320, 240))

    init() throws {
        machine = try FakeMachine()
        machine.cards["/dev/dri/card1"] = gpu
    }

    deinit { machine.shutDown() }

    /// Moves the bar, and checks that the glass ends up right.
    func expectWorking(_ card: FakeGPU? = nil, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let sync = try machine.send(
            "progress \(machine.status["progress"].number! + 11)", "message At \(machine.loop.now)", "sync")
        machine.run(3)
        #expect(sync.line == "ok", sourceLocation: sourceLocation)
        #expect(try (card ?? gpu).picture() == machine.expectedGlass(), sourceLocation: sourceLocation)
    }

    @Test(arguments: ["/dev/dri/card0", "/dev/dri/card2"])
    func aRenderOnlyCardIsPassedOverAndClosed(path: String) throws {
        let renderer = FakeGPU()
        renderer.isRenderOnly = true
        machine.cards[path] = renderer
        try machine.boot()
        try expectWorking()
        #expect(renderer.openCount == 0)
        #expect(machine.log.problems == [])
        #expect(machine.terminal.isGraphics)
    }

    @Test func aDriverThatComesAMinuteLateShowsTheStateInItsFirstFrame() throws {
        machine.cards = [:]
        try machine.boot()
        #expect(try machine.send("progress 40", "message Late", "fail Late", "sync").line == "ok")
        machine.run(0)
        #expect(machine.loop.nextDeadline == nil)
        machine.run(60)
        #expect(!machine.terminal.isGraphics)
        machine.cards["/dev/dri/card0"] = gpu
        machine.run(0)
        let first = gpu.picture()
        machine.run(3)
        #expect(try first == machine.expectedGlass())
    }

    @Test(arguments: [true, false])
    func theStateReturnsOnTheCardThatReplacesThisOne(losingAFlip: Bool) throws {
        try machine.boot()
        gpu.confirmsFlipsAtOnce = !losingAFlip
        try machine.send("progress 30", "alert Still --detach")
        machine.run(0.3)
        gpu.isGone = true
        machine.run(5)
        #expect(machine.displayNames == [])
        #expect(gpu.openCount == 0)
        let real = FakeGPU(("DSI-1", 400, 640))
        real.formats = [.rgb565]
        machine.cards["/dev/dri/card1"] = real
        try expectWorking(real)
        #expect(try machine.status.button("OK").x == 200)
    }

    @Test(arguments: [nil, "dsi-1"])
    func everyOutputOfEveryCardIsLitUnlessOneIsNamed(connector: String?) throws {
        try machine.boot { $0.displays.connector = connector }
        machine.run(4)
        let second = FakeGPU(("DP-1", 0, 0), ("DSI-1", 240, 400))
        second.heads[0].connector.status = .connected
        machine.cards["/dev/dri/card2"] = second
        machine.run(1)
        #expect(machine.displayNames == (connector == nil ? ["HDMI-A-1", "DSI-1"] : ["DSI-1"]))
        #expect(try second.picture(1) == machine.expectedGlass(connector == nil ? 1 : 0))
        #expect(second.picture(0) == nil)
    }

    @Test func eachPlugAndABadLinkCostOneModeset() throws {
        gpu.plug(0, nil)
        try machine.boot()
        for (index, size) in [(640, 360), nil, (426, 240)].enumerated() {
            gpu.plug(0, size)
            machine.announce()
            if size != nil { try expectWorking() } else { machine.run(1) }
            #expect(gpu.picture()?.size.width == size?.0)
            #expect(gpu.modesets == index / 2 + 1)
            #expect(size != nil || (machine.loop.nextDeadline == nil && gpu.buffers.isEmpty))
        }
        gpu.heads[0].connector.properties = [Property(id: 0, name: "link-status", value: 1, choice: "Bad")]
        for _ in 0..<2 {
            machine.announce()
            try expectWorking()
        }
        #expect(gpu.modesets == 3)
    }

    @Test(arguments: [false, true])
    func theModeAlreadyLitIsKeptUnlessAnotherIsAskedFor(asks: Bool) throws {
        gpu.heads[0].mode = FakeGPU.mode(160, 120)
        try machine.boot { $0.displays.mode = asks ? .init(size: PixelSize(width: 320, height: 240)) : nil }
        #expect(gpu.modesets == (asks ? 1 : 0))
        #expect(gpu.picture()?.size.width == (asks ? 320 : 160))
    }

    @Test(
        arguments: [
            (true, "", 800), (false, "video=HDMI-A-1:800x480M-24@60D", 800), (false, "video=800x480", 800),
            (false, "video=HDMI-A-1:800x480@50", 1024), (false, "video=DP-1:800x480", 1024),
            (false, "video=HDMI-A-1:x", 1024),
        ], [false, true])
    func theKernelsModeComesBeforeTheOneThatIsLit(kernel: (marks: Bool, line: String, width: Int), isLit: Bool) throws {
        var asked = FakeGPU.mode(800, 480)
        asked.isUserDefined = kernel.marks
        gpu.heads[0].connector.modes = [FakeGPU.mode(1024, 768), FakeGPU.mode(640, 600), asked]
        gpu.heads[0].mode = isLit ? FakeGPU.mode(1024, 768) : nil
        machine.texts["/proc/cmdline"] = kernel.line
        try machine.boot()
        #expect(gpu.picture()?.size.width == kernel.width)
    }

    @Test func theSettingsModeComesBeforeTheKernels() throws {
        gpu.heads[0].connector.modes[1].isUserDefined = true
        try machine.boot { $0.displays.mode = .init(size: PixelSize(width: 160, height: 120)) }
        #expect(gpu.picture()?.size.width == 160)
    }

    @Test func theLastOwnersTintAndFadeAreUndone() throws {
        gpu.heads[0].leftovers = ["GAMMA_LUT": 71, "CTM": 72, "alpha": 0x4000]
        try machine.boot()
        #expect(gpu.heads[0].leftovers == ["GAMMA_LUT": 0, "CTM": 0, "alpha": 0xFFFF])
    }

    @Test func whereEveryPrimaryFitsEveryCRTCItsOwnIsUsedAndHeld() throws {
        let card = FakeGPU(("DPI-1", 0, 0), ("LVDS-1", 320, 240))
        card.sharesPrimaries = true
        machine.cards = ["/dev/dri/card0": card]
        try machine.boot()
        try machine.send("quit --keep")
        machine.run(5)
        #expect(card.planesUsed == [31])
        #expect(card.picture(1) != nil)
        #expect(!machine.runner.model.hasExited)
    }

    @Test(arguments: [Errno.busy, .invalidArgument])
    func aBusyCardCostsTheOtherNoProbes(refusal: Errno) throws {
        let busy = FakeGPU(("DSI-1", 240, 400))
        busy.refusalWhileTaken = refusal
        busy.anotherIsMaster = true
        machine.cards["/dev/dri/card2"] = busy
        try machine.boot()
        let probes = gpu.probes
        machine.run(10)
        #expect(gpu.probes == probes)
        #expect(machine.displayNames == ["HDMI-A-1"])
        busy.anotherIsMaster = false
        machine.run(0.1)
        #expect(machine.displayNames == ["HDMI-A-1", "DSI-1"])
    }

    @Test func theReportSaysWhyThingsAreNotUsed() throws {
        let renderer = FakeGPU()
        let second = FakeGPU(("DP-1", 0, 0))
        renderer.isRenderOnly = true
        second.anotherIsMaster = true
        machine.cards.merge(["/dev/dri/card0": renderer, "/dev/dri/card2": second]) { $1 }
        machine.texts = [
            "/sys/firmware/devicetree/base/model": "A board\0",
            "/sys/firmware/devicetree/base/compatible": "a,b\0a,soc\0",
            "/proc/sys/kernel/osrelease": "6.1.0", "/proc/cmdline": "rd.luks.key=secret video=DP-1:e quiet",
            "/sys/class/backlight/pwm/brightness": "0", "/sys/class/backlight/pwm/max_brightness": "7",
            "/sys/kernel/debug/devices_deferred": "1-0039\tno regulator",
        ]
        let report = DisplayReport(machine.environment())
        #expect(!report.lines.contains { $0.contains("secret") })
        for part in [
            "card0: not used: it only renders", "HDMI-A-1: connected; uses 320x240@60 xrgb8888", "is DRM master",
            "DP-1: disconnected; not used", "modes: 160x120@60, 320x240@60 (preferred)", "plane 30: xrgb8888; CRTCs 20",
            "Machine: A board, a,b, a,soc", "Kernel: 6.1.0 video=DP-1:e", "Backlight: pwm, at 0 of 7",
            "Waiting for another driver: 1-0039",
        ] {
            #expect(report.lines.contains { $0.contains(part) }, "\(part)")
        }
    }
}
