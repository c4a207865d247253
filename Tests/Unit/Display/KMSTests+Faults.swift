import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Drivers that refuse, forget or run out of memory.
extension KMSTests {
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
}
