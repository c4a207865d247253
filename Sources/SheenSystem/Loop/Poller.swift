internal import CSystem
import SheenBase

/// A loop's clock, descriptors and timers. Watches and timers retain the poller and not the loop, so the loop can
/// retain them without a cycle.
final class Poller {
    let clock: EventLoop.Clock
    let epoll: FileDescriptor
    // Keys are never reused, so a stale event cannot reach the next owner of a descriptor's number.
    var watches: [UInt64: Unmanaged<EventLoop.Watch>] = [:]
    var lastKey: UInt64 = 0
    var timers: [Unmanaged<EventLoop.Timer>] = []
    var manualTime: Double = 0

    private var events: [epoll_event] = [epoll_event](repeating: epoll_event(), count: 64)
    private var turns: UInt64 = 0

    init(clock: EventLoop.Clock) throws(SheenError) {
        self.clock = clock
        let number: Int32 = try systemCall("cannot make an event loop") { epoll_create1(Int32(EPOLL_CLOEXEC)) }
        epoll = FileDescriptor(owning: number, name: "the event loop")
    }

    var now: Double { clock == .real ? monotonicTime() : manualTime }

    var nextDeadline: Double? {
        var earliest: Double?
        for timer in timers {
            if let deadline = timer.takeUnretainedValue().deadline { earliest = min(deadline, earliest ?? deadline) }
        }
        return earliest
    }

    /// One turn of the loop: waits, calls the handlers of ready descriptors, and then fires due timers stage by stage.
    /// - Returns: Whether any handler ran.
    func turn(waiting timeout: Double?) -> Bool {
        let hasRead = readDescriptors(waiting: timeout)
        return fireDueTimers() || hasRead
    }

    /// Moves the manual clock on after an idle turn, and fires what is due then. As on the real clock, that turn's look
    /// at the descriptors was the wait.
    func skip(to time: Double) {
        manualTime = max(manualTime, time)
        _ = fireDueTimers()
    }

    /// Returns whether there were any.
    private func fireDueTimers() -> Bool {
        turns += 1
        var hasWorked = false
        var stage: EventLoop.Stage = .alone
        while let timer = firstDueTimer(from: stage) {
            (timer.deadline, timer.lastTurn) = (nil, turns)
            (stage, hasWorked) = (timer.stage, true)
            withExtendedLifetime(timer) { timer.handler() }
            if stage == .alone { break }
        }
        return hasWorked
    }

    /// Calls the handlers of the descriptors that are ready, and returns whether there were any.
    private func readDescriptors(waiting timeout: Double?) -> Bool {
        let count: Int32 = epoll_wait(epoll.number, &events, Int32(events.count), milliseconds(roundingUp: timeout))
        for index in 0..<Int(max(0, count)) {
            let event: epoll_event = events[index]
            guard let watch = watches[event.data.u64]?.takeUnretainedValue() else { continue }
            withExtendedLifetime(watch) { watch.handler(Readiness(rawValue: event.events)) }
        }
        return count > 0
    }

    /// The due timer of the earliest stage, from this one on.
    ///
    /// A timer fires at most once a turn, so that one which is always late cannot starve the descriptors.
    private func firstDueTimer(from stage: EventLoop.Stage) -> EventLoop.Timer? {
        let now: Double = self.now
        var first: EventLoop.Timer?
        for entry in timers {
            let timer: EventLoop.Timer = entry.takeUnretainedValue()
            guard let deadline = timer.deadline, deadline <= now, timer.lastTurn != turns else { continue }
            if timer.stage >= stage && first.map({ timer.stage < $0.stage }) ?? true { first = timer }
        }
        return first
    }
}

// A handler runs only while its watch or timer is alive. Whoever owns one of those can therefore be captured by its
// handler as `unowned(unsafe)`, which Embedded Swift has in place of `weak`.
extension EventLoop {
    /// The order of a turn, once the descriptors have been read. What one stage asks of a later one is done in the same
    /// turn, and what it asks of an earlier one in the next.
    package enum Stage: Comparable {
        /// A job that may be long, such as saving the state. It has its turn to itself.
        case alone
        /// Commands are carried out, and ordinary timers fire.
        case serve
        /// The views are brought up to date, once for all that has been served.
        case update
        /// Each screen that has changed draws a frame.
        case draw
    }

    /// Calls a handler whenever a descriptor is ready.
    package final class Watch {
        private let poller: Poller
        private let descriptor: FileDescriptor
        private let key: UInt64
        fileprivate let handler: (Readiness) -> Void

        package var interest: Readiness {
            // Changing an entry needs no memory, so it cannot fail.
            didSet { if interest != oldValue { _ = control(EPOLL_CTL_MOD) } }
        }

        package init(
            _ descriptor: FileDescriptor, for interest: Readiness = .readable, on loop: EventLoop,
            handler: @escaping (Readiness) -> Void
        ) throws(SheenError) {
            poller = loop.poller
            poller.lastKey += 1
            self.descriptor = descriptor
            self.key = poller.lastKey
            self.interest = interest
            self.handler = handler
            try systemCall("cannot watch \(descriptor.name)") { control(EPOLL_CTL_ADD) }
            poller.watches[key] = Unmanaged.passUnretained(self)
        }

        deinit {
            _ = control(EPOLL_CTL_DEL)
            poller.watches[key] = nil
        }

        private func control(_ operation: Int32) -> Int32 {
            var event: epoll_event = epoll_event(events: interest.rawValue, data: epoll_data_t(u64: key))
            return epoll_ctl(poller.epoll.number, operation, descriptor.number, &event)
        }
    }

    /// Calls a handler once each time that it is given a deadline.
    package final class Timer {
        private let poller: Poller
        fileprivate let stage: Stage
        fileprivate let handler: () -> Void
        /// On the loop's clock. Nil while it is not armed.
        package var deadline: Double?
        fileprivate var lastTurn: UInt64 = 0

        package init(on loop: EventLoop, stage: Stage = .serve, handler: @escaping () -> Void) {
            self.stage = stage
            poller = loop.poller
            self.handler = handler
            poller.timers.append(Unmanaged.passUnretained(self))
        }

        deinit {
            let address: UnsafeMutableRawPointer = Unmanaged.passUnretained(self).toOpaque()
            poller.timers.removeAll { $0.toOpaque() == address }
        }

        package func fire(after seconds: Double) { deadline = poller.now + seconds }
    }
}

/// Seconds since boot, which a change of the wall clock does not affect.
package func monotonicTime() -> Double { Double(sheen_clock_nanoseconds(CLOCK_MONOTONIC)) / 1e9 }

/// The processor time that this thread has used, in seconds, including time in the kernel.
func threadTime() -> Double { Double(sheen_clock_nanoseconds(CLOCK_THREAD_CPUTIME_ID)) / 1e9 }
