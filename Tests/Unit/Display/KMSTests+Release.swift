import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Sharing the card with another program, and giving it up.
extension KMSTests {
    @Test(arguments: [Errno.busy, .invalidArgument])
    func anotherMasterIsWaitedForAndItsConsoleLeftAlone(refusal: Errno) throws {
        gpu.refusalWhileTaken = refusal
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
        #expect(!machine.runner.model.hasExited)
        #expect(gpu.modesets == 1)
        if successorComes { gpu.heads[0].shown = FramebufferID(7) }
        machine.run(successorComes ? 0.1 : 5.1)
        #expect(machine.runner.model.hasExited)
        #expect(gpu.openCount == 0)
        #expect(machine.terminal.isGraphics == successorComes)
    }

    @Test(arguments: [Errno.busy, .invalidArgument])
    func aPlainQuitNeverPaintsTheConsoleOverASuccessor(refusal: Errno) throws {
        gpu.refusalWhileTaken = refusal
        try machine.boot()
        try machine.send("release")
        gpu.anotherIsMaster = true
        try machine.send("quit")
        #expect(machine.runner.model.hasExited)
        #expect(machine.terminal.isGraphics)
    }
}
