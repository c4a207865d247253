import Sheen
import SheenDaemon
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The ways in which boot splashes are known to fail in the field, on a fake card.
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
        #expect(!machine.splash.model.hasExited)
    }

    @Test func aBusyCardCostsTheOtherNoProbes() throws {
        let busy = FakeGPU(("DSI-1", 240, 400))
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

    @Test(arguments: [(180, 456, 48), (1366, 768, 40)])
    func paddingIsLeftAlone(width: Int, height: Int, padding: Int) throws {
        gpu.plug(0, (width, height))
        gpu.padding = padding
        try machine.boot()
        try expectWorking()
        for memory in gpu.buffers.values {
            let pitch = width * 4 + padding
            let spare =
                (1...height).flatMap { row in Array(memory.bytes[..<(row * pitch)].suffix(padding)) }
                + Array(memory.bytes.suffix(64))
            #expect(spare.allSatisfy { $0 == FakeGPU.marker })
        }
    }

    @Test(
        arguments: [
            (PixelFormat.xrgb8888, [0, 0, 255, 255]), (.argb8888, [0, 0, 255, 255]), (.xbgr8888, [255, 0, 0, 255]),
            (.bgrx8888, [255, 255, 0, 0]),
            (.bgra8888, [255, 255, 0, 0]), (.rgb888, [0, 0, 255]), (.bgr888, [255, 0, 0]), (.rgb565, [0, 0xF8]),
            (.bgr565, [0x1F, 0]),
        ] as [(PixelFormat, [UInt8])])
    func everyFormatHasItsBytesInDRMsOrder(format: PixelFormat, red: [UInt8]) throws {
        let surface = try Surface(size: PixelSize(width: 1, height: 1), format: format)
        surface.draw(try Image(size: surface.size) { _, _ in Color(hex: 0xFF0000) })
        #expect(surface.bytes == red)
        gpu.formats = [format]
        try machine.boot()
        try expectWorking()
    }

    @Test(arguments: Rotation.allCases, [1, 2])
    func declaredDamageIsEnough(rotation: Rotation, bufferCount: Int) throws {
        gpu.memoryLimit = bufferCount * 310_000
        try machine.boot { $0.displays.rotation = rotation }
        var random = Seeded(14)
        for step in 1...500 {
            try machine.send(
                random.pick(["progress \(random.int(0...100))", "message \(step)", "title \(step)", "note \(step)"]))
            machine.run(1.0 / 60)
            if step % 100 == 0 { try #require(try gpu.picture() == machine.expectedGlass()) }
        }
        #expect(gpu.blobs.isEmpty)
        #expect(machine.log.problems.count == 2 - bufferCount)
    }

    @Test(arguments: [
        ("Normal", "", 0), ("Right Side Up", "fbcon=rotate:2", 90), ("Upside Down", "", 180), ("Left Side Up", "", 270),
        ("Normal", "a fbcon=map:0,rotate:1", 90), ("Normal", "video=HDMI-A-1:320x240M@60,rotate=90", 270),
        ("Normal", "video=HDMI-A-1:rotate=270 video=DSI-1:rotate=180", 90), ("Normal", "video=DSI-1:rotate=180", 0),
        ("Normal", "video=efifb:off video=320x240,rotate=180", 180), ("Normal", "video=HDMI-A-1:rotate=45", 0),
        ("Left Side Up", "video=HDMI-A-1:rotate=90", 180), ("Normal", "video=HDMI-A-1:rotate=90 fbcon=rotate:2", 180),
    ])
    func rotationComesFromThePanelOrTheConsole(orientation: String, commandLine: String, degrees: Int) throws {
        gpu.heads[0].connector.properties = [Property(id: 0, name: "panel orientation", value: 0, choice: orientation)]
        machine.texts["/proc/cmdline"] = commandLine
        try machine.boot()
        try expectWorking()
        #expect(machine.status["displays"].elements[0]["rotation"].integer == degrees)
        // The background is lightest at its top.
        let glass = gpu.picture()!
        let edges = [glass[160, 0], glass[319, 120], glass[160, 239], glass[0, 120]]
        #expect(edges.firstIndex(of: edges.max()!) == degrees / 90)
    }

    @Test(arguments: [true, false])
    func aFloodNeverHasTwoFlipsPending(isAtomic: Bool) throws {
        gpu.isAtomic = isAtomic
        gpu.confirmsFlipsAtOnce = false
        try machine.boot()
        for step in 1...10_000 {
            try machine.send("progress \(Double(step) / 125) --duration 0")
            machine.run(0.0001)
            if step % 400 == 0 { gpu.confirmFlips() }
        }
        gpu.confirmsFlipsAtOnce = true
        gpu.confirmFlips()
        try expectWorking()
        #expect(machine.log.problems == [])
        #expect(gpu.calls.contains("commit") == isAtomic)
    }

    @Test(arguments: [0, 0.01])
    func withNoVblankFramesArePacedAtSixty(rate: Double) throws {
        gpu.plug(0, (320, 240), rate: rate)
        try machine.boot()
        try machine.send("progress pulse")
        machine.run(2)
        #expect((110...121).contains(gpu.calls.count { $0 == "flip" }))
    }

    @Test(arguments: [
        ("flip", [Errno.busy]), ("flip", [.busy, .busy, .busy]), ("flip", [.noMemory]), ("commit", [.noMemory]),
        ("topology", [.noMemory]),
        ("createBuffer", [.noMemory]), ("map", [.noMemory]), ("addFramebuffer", [.invalidArgument]),
        ("becomeMaster", [.permissionDenied]),
    ])
    func aFaultCostsOneLogLine(call: String, errors: [Errno]) throws {
        gpu.faults[call] = errors
        try machine.boot()
        try expectWorking()
        #expect(machine.log.problems.count == 1)
        #expect(gpu.faults[call] == [])
        try machine.send("quit")
        #expect(gpu.openCount == 0)
        #expect(gpu.buffers.isEmpty)
        #expect(gpu.framebuffers.isEmpty)
        #expect(!machine.terminal.isGraphics)
    }

    @Test func aModesetThatClearsVideoMemoryIsDrawnOver() throws {
        gpu.clearsMemoryInAModeset = true
        try machine.boot()
        #expect(try gpu.picture() == machine.expectedGlass())
        try expectWorking()
    }

    @Test func refusedAtomicCallsFallBackToLegacyOnes() throws {
        gpu.faults = ["commit": [.invalidArgument], "flip": [.invalidArgument]]
        try machine.boot()
        try expectWorking()
        #expect(gpu.calls.contains("setCrtc"))
        #expect(machine.log.problems == [])
    }

    @Test func aPlaneThatHasLostItsFramebufferIsSetUpAgain() throws {
        gpu.isAtomic = false
        try machine.boot()
        gpu.heads[0].shown = nil
        try expectWorking()
    }

    @Test func lostFlipEventsLeaveAMovingPicture() throws {
        try machine.boot()
        gpu.confirmsFlipsAtOnce = false
        let sync = try machine.send("progress 50 --duration 3", "sync")
        for _ in 0..<400 {
            machine.run(0.01)
            gpu.heads[0].pendingFlip = nil
        }
        #expect(sync.line == "ok")
        #expect(try gpu.picture() == machine.expectedGlass())
        #expect(machine.log.problems.count == 1)
        #expect(gpu.calls.count { $0 == "flip" } > 30)
    }

    @Test func tooLittleMemoryGivesFewerBitsOrASmallerMode() throws {
        gpu.formats = [.xrgb8888]
        gpu.memoryLimit = 100_000
        try machine.boot()
        try expectWorking()
        #expect(gpu.picture()?.size.width == 160)
        #expect(machine.log.problems.contains { $0.hasSuffix("using 160x120 xrgb8888") })
    }

    @Test func anotherMasterIsWaitedForAndItsConsoleLeftAlone() throws {
        gpu.anotherIsMaster = true
        machine.nodes["/dev/fb0"] = try FakeFramebuffer()
        try machine.boot()
        machine.run(10)
        #expect(try machine.send("sync").line == "ok")
        #expect(machine.displayNames == [])
        #expect(!machine.terminal.isGraphics)
        #expect(machine.log.lines.map(\.text) == ["/dev/dri/card1 is in use by another program; waiting for it"])
        gpu.anotherIsMaster = false
        try expectWorking()
    }

    @Test func releaseKeepsThePictureAndHideGivesTheConsoleBack() throws {
        try machine.boot()
        try expectWorking()
        let picture = gpu.picture()
        #expect(try machine.send("release", "progress 90").line == "ok")
        #expect(gpu.master == nil)
        machine.run(3)
        #expect(gpu.picture() == picture)
        #expect(machine.terminal.isGraphics)
        for leave in ["release", "hide"] {
            try machine.send(leave)
            #expect(gpu.master == nil)
            #expect(machine.terminal.active == 1)
            #expect(machine.terminal.isGraphics == (leave == "release"))
            try machine.send("progress 5", "resume")
            try expectWorking()
            #expect(machine.terminal.isGraphics)
        }
    }

    @Test(arguments: [true, false])
    func aHandOverHoldsThePictureUntilASuccessorOrTheTimeout(successorComes: Bool) throws {
        try machine.boot()
        try expectWorking()
        let picture = gpu.picture()
        #expect(try machine.send("quit --keep --timeout 10", "quit --if-booting").line == "ok")
        #expect(gpu.master == nil)
        gpu.anotherIsMaster = successorComes
        machine.run(5)
        #expect(gpu.picture() == picture)
        #expect(!machine.splash.model.hasExited)
        #expect(gpu.modesets == 1)
        if successorComes { gpu.heads[0].shown = FramebufferID(7) }
        machine.run(successorComes ? 0.1 : 5.1)
        #expect(machine.splash.model.hasExited)
        #expect(gpu.openCount == 0)
        #expect(machine.terminal.isGraphics == successorComes)
    }

    @Test func aPlainQuitNeverPaintsTheConsoleOverASuccessor() throws {
        try machine.boot()
        try machine.send("release")
        gpu.anotherIsMaster = true
        try machine.send("quit")
        #expect(machine.splash.model.hasExited)
        #expect(machine.terminal.isGraphics)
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
