import Foundation
import Sheen
import Testing

@testable import SheenSystem
@testable import SheenTestSupport

struct LoopTests {
    let loop = try! EventLoop(clock: .manual)

    func turn(until condition: () -> Bool) throws {
        try eventually("the loop's work") {
            loop.run(for: 0)
            return condition()
        }
    }

    @Test func timersRepeatWithoutDriftAndCanBeCancelled() {
        var times: [Double] = []
        var ticks: EventLoop.Subscription?
        ticks = loop.schedule(every: 0.25) {
            times.append(loop.now)
            if times.count == 3 { ticks?.cancel() }
        }
        let once = loop.schedule(after: 0.3) { times.append(-1) }
        loop.schedule(after: 0.1) { once.cancel() }
        loop.run(for: 9)
        #expect(times == [0.25, 0.5, 0.75])
        #expect([ticks?.isActive, once.isActive] == [false, false])
        #expect(loop.nextDeadline == nil)
    }

    @Test func aTimerThatIsDueCanStillBeCancelled() {
        var calls = 0
        var second: EventLoop.Subscription?
        loop.schedule(after: 1) { second?.cancel() }
        second = loop.schedule(after: 1) { calls += 1 }
        loop.run(for: 2)
        #expect(calls == 0)
    }

    @Test(arguments: [0, -1, Double.nan, .infinity])
    func anAbsurdPeriodDoesNotHangTheLoop(period: Double) {
        var calls = 0
        loop.schedule(every: period) { calls += 1 }
        loop.run(for: 0.0105)
        #expect(calls == (period == .infinity ? 0 : 10))
    }

    @Test func aWatchGetsAllDataAndThenEndsByItself() throws {
        var pipe: (reader: FileDescriptor, writer: FileDescriptor)? = try FileDescriptor.pipe()
        let reader = pipe!.reader
        var seen: [String] = []
        let watch = try loop.watch(reader.number) { readiness in
            seen.append(readiness.contains(.hungUp) ? "end" : String(utf8: try! reader.read(upTo: 2)!))
        }
        loop.run(for: 1)
        try pipe!.writer.write(Array("abc".utf8))
        pipe = nil
        try turn { !watch.isActive }
        #expect(seen == ["ab", "c", "end"])
    }

    @Test func aPeerThatOnlyFinishesSendingEndsTheWatchToo() throws {
        let ends = makeChannel("a socket")
        var seen: [EventLoop.Readiness] = []
        let watch = try loop.watch(ends.ours.number) { seen.append($0) }
        ends.theirs.finishSending()
        loop.run(for: 1)
        #expect(seen == [[.readable, .hungUp]])
        #expect(!watch.isActive)
    }

    @Test func anOwnerThatOnlyItsTimerHoldsMayCancelItAsItGoes() {
        final class Owner {
            var ticks: EventLoop.Subscription?

            deinit { ticks?.cancel() }
        }
        weak var gone: Owner?
        func start() -> EventLoop.Subscription? {
            let owner = Owner()
            gone = owner
            owner.ticks = loop.schedule(every: 1) { _ = owner }
            return owner.ticks
        }
        start()?.cancel()
        #expect(gone == nil)
    }

    @Test func aCatcherLeavesASignalThatTheProgramHasTaken() throws {
        var caught: [Int32] = []
        let catcher = try SignalCatcher([SIGUSR2], once: false, on: loop) { caught.append($0) }
        kill(getpid(), SIGUSR2)
        try turn { !caught.isEmpty }
        signal(SIGUSR2, SIG_IGN)
        defer { signal(SIGUSR2, SIG_DFL) }
        catcher.finish()
        #expect(caught == [SIGUSR2])
        #expect(Signals.isIgnored(SIGUSR2))
    }

    @Test func whatCannotBeWatchedIsRefusedByName() throws {
        let closed = #expect(throws: SheenError.self) { try loop.watch(-1) { _ in } }
        #expect(closed?.description == "cannot watch descriptor -1: Bad file descriptor")
        let file = try FileDescriptor.open(#filePath, for: .read)
        #expect(throws: SheenError.self) { try loop.watch(file.number) { _ in } }
    }

    @Test func valuesFromManyThreadsArriveInTheirOrder() throws {
        var received: [[Int]] = [[], [], [], []]
        let mailbox = try loop.mailbox(of: (Int, Int).self) { received[$0.0].append($0.1) }
        for thread in 0..<4 {
            try EventLoop.startThread { for value in 0..<5000 { mailbox.post((thread, value)) } }
        }
        try turn { received.allSatisfy { $0.count == 5000 } }
        #expect(received.allSatisfy { $0 == Array(0..<5000) })
        mailbox.post((0, 1))
        mailbox.close()
        #expect(!mailbox.post((0, 2)))
        loop.run(for: 0)
        #expect(received[0].suffix(2) == [4999, 1])
    }

    @Test func aLoopThatGoesLetsGoOfItsHandlersAndTellsItsWorkers() throws {
        weak var captured: Layer?
        var mailbox: EventLoop.Mailbox<Int>?
        var timer: EventLoop.Subscription?
        do {
            let layer = Layer()
            let other = try EventLoop()
            captured = layer
            timer = other.schedule(every: 1) { layer.isHidden = true }
            mailbox = try other.mailbox { _ in layer.isHidden = true }
        }
        #expect(captured == nil)
        #expect(timer?.isActive == false)
        #expect(mailbox?.post(1) == false)
    }

    @Test func anApplicationDrawsWhatEachKindOfHandlerHasChanged() throws {
        let page = Layer()
        let kiosk = try Kiosk(page: page)
        let loop = kiosk.application.loop
        let pipe = try FileDescriptor.pipe()
        let mailbox = try loop.mailbox(of: UInt32.self) { page.fill = .color(Color(hex: $0)) }
        try loop.watch(pipe.reader.number) { _ in
            page.fill = .color(Color(hex: UInt32(try! pipe.reader.read(upTo: 1)![0])))
        }
        let actions = [
            { _ = mailbox.post(1) }, { try pipe.writer.write([2]) },
            { loop.schedule(after: 0.5) { page.fill = .color(Color(hex: 3)) } },
        ]
        for (index, action) in actions.enumerated() {
            try action()
            loop.run(for: 1)
            #expect(kiosk.display.picture()[9, 9] & 0xFF == index + 1)
        }
    }

    @Test func linesGoBothWaysHoweverTheyArrive() throws {
        let folder = try TemporaryDirectory()
        let listener = try FileDescriptor.listen(at: folder.path + "/s", mode: 0o600)
        var lines: [String] = []
        let socket = try loop.connect(to: folder.path + "/s") { lines.append($0) }
        socket.onClose = { lines.append("closed: \($0?.description ?? "in order")") }
        let service = try #require(try listener.accept())
        for byte in "Gäste\r\n\ntwo\nlast".utf8 {
            try service.write([byte])
            loop.run(for: 0)
        }
        #expect(throws: SheenError.self) { try socket.send("one\ninjected") }
        let long = String(repeating: "x", count: 900_000)
        try socket.send(long)
        #expect(throws: SheenError.self) { try socket.send(long) }
        var count = 0
        try turn {
            count += (try! service.read(upTo: 1 << 20))?.count ?? 0
            return count == 900_001
        }
        service.finishSending()
        loop.run(for: 0)
        #expect(lines == ["Gäste", "", "two", "last", "closed: in order"])
        #expect(throws: SheenError.self) { try socket.send("late") }
    }

    @Test func aLineWithNoEndIsRefusedByName() throws {
        let folder = try TemporaryDirectory()
        let listener = try FileDescriptor.listen(at: folder.path + "/s", mode: 0o600)
        var error: SheenError?
        try loop.connect(to: folder.path + "/s") { _ in }.onClose = { error = $0 }
        let service = try #require(try listener.accept())
        try turn {
            try? WipedBytes(repeatElement(0x41, count: 200_000)).send(to: service)
            return error != nil
        }
        #expect(error?.description == "a line from \(folder.path)/s is over the limit of 1 MiB")
    }

    @Test func aLongJobHasItsTurnToItself() throws {
        let loop = try EventLoop(clock: .manual)
        var order: [String] = []
        let second = EventLoop.Timer(on: loop, stage: .alone) { order.append("second") }
        let first = EventLoop.Timer(on: loop, stage: .alone) {
            order.append("first")
            second.fire(after: 0)
        }
        let serve = EventLoop.Timer(on: loop) { first.fire(after: 0) }
        let draw = EventLoop.Timer(on: loop, stage: .draw) { order.append("draw") }
        let update = EventLoop.Timer(on: loop, stage: .update) { order.append("update") }
        for timer in [serve, draw] { timer.fire(after: 0) }
        _ = loop.poller.turn(waiting: 0)
        #expect(order == ["draw"])
        update.fire(after: 0)
        for expected in ["first", "second", "update"] {
            order = []
            _ = loop.poller.turn(waiting: 0)
            #expect(order == [expected])
        }
        withExtendedLifetime((serve, draw, update)) {}
    }

    @Test func aTurnServesThenUpdatesThenDraws() throws {
        let loop = try EventLoop(clock: .manual)
        var order: [EventLoop.Stage] = []
        let timers = [EventLoop.Stage.draw, .update, .serve].map { stage in
            EventLoop.Timer(on: loop, stage: stage) { order.append(stage) }
        }
        for timer in timers { timer.fire(after: 0) }
        withExtendedLifetime(timers) { loop.run(for: 1) }
        #expect(order == [.serve, .update, .draw])
    }
}
