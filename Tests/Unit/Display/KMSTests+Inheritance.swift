import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// What the kernel's console leaves on a card, and what the next program finds there.
extension KMSTests {
    /// Moves the bar, and checks that the glass shows the upright picture mirrored in those ways.
    func expectGlass(horizontally: Bool, vertically: Bool, sourceLocation: SourceLocation = #_sourceLocation) throws {
        try machine.send("progress \(machine.status["progress"].number! + 11)", "message At \(machine.loop.now)")
        machine.run(3)
        let upright = try machine.runner.host.screens[0].picture()
        #expect(
            gpu.picture() == upright.mirrored(horizontally: horizontally, vertically: vertically),
            sourceLocation: sourceLocation)
    }

    @Test(
        arguments: [
            (",rotate=180", 4, true, true), (",reflect_x", 17, true, false), (",rotate=180,reflect_x", 20, false, true),
            ("", 4, false, false), ("", 33, false, false),
        ] as [(String, UInt64, Bool, Bool)], [true, false])
    func aPlanesHalfTurnOrReflectionIsKeptForTheNextProgram(
        kernel: (options: String, plane: UInt64, horizontally: Bool, vertically: Bool), isAtomic: Bool
    ) throws {
        machine.texts["/proc/cmdline"] = "video=HDMI-A-1:320x240" + kernel.options
        gpu.isAtomic = isAtomic
        gpu.heads[0].mode = gpu.heads[0].connector.modes[1]
        gpu.heads[0].planeRotation = kernel.plane
        try machine.boot()
        try expectGlass(horizontally: kernel.horizontally, vertically: kernel.vertically)
        #expect(
            machine.status["displays"].elements[0]["rotation"].integer == (kernel.options.contains("180") ? 180 : 0))
        let picture = gpu.picture()
        try machine.send("release")
        #expect(gpu.heads[0].planeRotation == kernel.plane)
        #expect(gpu.picture() == picture)

        // As a compositor leaves it.
        gpu.heads[0].planeRotation = 1
        try machine.send("resume")
        try expectGlass(horizontally: kernel.horizontally, vertically: kernel.vertically)
    }

    @Test(arguments: [true, false])
    func aCardThatTheConsoleHasYetToLightIsTurnedAsItWouldBe(canTurn: Bool) throws {
        machine.texts["/proc/cmdline"] = "video=HDMI-A-1:320x240,rotate=180"
        gpu.heads[0].planeRotation = 1
        if !canTurn { gpu.faults["set rotation"] = [.invalidArgument] }
        let sensor = FakeInput.slotted
        machine.nodes["/dev/input/event0"] = sensor
        try machine.boot()
        try expectGlass(horizontally: true, vertically: true)
        #expect(gpu.heads[0].planeRotation == (canTurn ? 4 : 1))
        let reply = try machine.send("alert Q --button A --button B")
        machine.run(1.2)
        let button = try machine.status.button("B")
        sensor.tap(Point(x: 1 - button.x / 320, y: 1 - button.y / 240))
        machine.run(0.1)
        #expect(reply.line?.contains(#""title":"B""#) == true)
    }

    @Test(arguments: [1, 4] as [UInt64])
    func aHalfTurnThatTheCardRefusesIsMadeInSoftware(inherited: UInt64) throws {
        machine.texts["/proc/cmdline"] = "video=HDMI-A-1:320x240,rotate=180"
        gpu.heads[0].planeRotation = inherited
        gpu.refusesTurnedPlanes = true
        try machine.boot()
        try expectGlass(horizontally: true, vertically: true)
        #expect(gpu.picture()?.size.width == 320)
    }

    @Test func aPlanesQuarterTurnIsUndone() throws {
        gpu.heads[0].planeRotation = 2
        try machine.boot()
        try expectWorking()
        #expect(gpu.heads[0].planeRotation == 1)
    }

    @Test func outputsThatAreNotUsedGoDarkOnceAnotherIsLit() throws {
        gpu.heads[0].mode = gpu.heads[0].connector.modes[1]
        try machine.boot { $0.displays.connector = "DSI-1" }
        #expect(gpu.heads[0].mode != nil, "the console is all that there is to see")
        let second = FakeGPU(("DP-1", 320, 240), ("DSI-1", 240, 400))
        for head in second.heads { head.mode = head.connector.modes[1] }
        machine.cards["/dev/dri/card2"] = second
        machine.run(1)
        #expect(gpu.heads[0].mode == nil)
        #expect(second.heads[0].mode == nil)
        #expect(try second.picture(1) == machine.expectedGlass())
        #expect(second.modesets == 0)
    }

    @Test func aUserOtherThanRootCanDrawOnAnOldKernel() throws {
        gpu.refusesToChangeMaster = true
        try machine.boot()
        try expectWorking()
        #expect(machine.log.problems == [])
    }
}
