internal import CSystem

/// Waits for descriptors and deadlines on one thread, and calls their handlers.
///
/// A handler runs only while its ``Watch`` or ``Timer`` is alive. Whoever owns one of those can therefore be captured
/// by its handler as `unowned(unsafe)`, which Embedded Swift has in place of `weak`.
public final class EventLoop {
    /// Where the loop's time comes from.
    public enum Clock: Sendable {
        /// The system's monotonic clock.
        case real
        /// Starts at 0 and moves only in ``EventLoop/run(for:)``, which jumps from one deadline to the next.
        case manual
    }

    /// Calls a handler whenever a descriptor is ready.
    package final class Watch {
        private let loop: EventLoop
        private let descriptor: FileDescriptor
        fileprivate let key: UInt64
        fileprivate let handler: (Readiness) -> Void

        package var interest: Readiness {
            // Changing an entry needs no memory, so it cannot fail.
            didSet { if interest != oldValue { _ = control(EPOLL_CTL_MOD) } }
        }

        package init(
            _ descriptor: FileDescriptor, for interest: Readiness = .readable, on loop: EventLoop,
            handler: @escaping (Readiness) -> Void
        ) throws(SheenError) {
            loop.lastKey += 1
            self.loop = loop
            self.descriptor = descriptor
            self.key = loop.lastKey
            self.interest = interest
            self.handler = handler
            try systemCall("cannot watch \(descriptor.name)") { control(EPOLL_CTL_ADD) }
            loop.watches[key] = Unmanaged.passUnretained(self)
        }

        deinit {
            _ = control(EPOLL_CTL_DEL)
            loop.watches[key] = nil
        }

        private func control(_ operation: Int32) -> Int32 {
            var event: epoll_event = epoll_event(events: interest.rawValue, data: epoll_data_t(u64: key))
            return epoll_ctl(loop.epoll.number, operation, descriptor.number, &event)
        }
    }

    /// Calls a handler once each time that it is given a deadline.
    package final class Timer {
        private let loop: EventLoop
        fileprivate let handler: () -> Void
        /// On the loop's clock. Nil while it is not armed.
        package var deadline: Double?
        fileprivate var lastTurn: UInt64 = 0

        package init(on loop: EventLoop, handler: @escaping () -> Void) {
            self.loop = loop
            self.handler = handler
            loop.timers.append(Unmanaged.passUnretained(self))
        }

        deinit {
            let address: UnsafeMutableRawPointer = Unmanaged.passUnretained(self).toOpaque()
            loop.timers.removeAll { $0.toOpaque() == address }
        }

        package func fire(after seconds: Double) { deadline = loop.now + seconds }
    }

    private let clock: Clock
    private let epoll: FileDescriptor
    private var events: [epoll_event] = [epoll_event](repeating: epoll_event(), count: 64)
    // Keys are never reused, so a stale event cannot reach the next owner of a descriptor's number.
    private var watches: [UInt64: Unmanaged<Watch>] = [:]
    private var lastKey: UInt64 = 0
    private var timers: [Unmanaged<Timer>] = []
    private var turns: UInt64 = 0
    private var manualTime: Double = 0
    private var isStopping: Bool = false

    /// A loop with nothing to wait for yet.
    public init(clock: Clock = .real) throws(SheenError) {
        self.clock = clock
        let number: Int32 = try systemCall("cannot make an event loop") { epoll_create1(Int32(EPOLL_CLOEXEC)) }
        epoll = FileDescriptor(owning: number, name: "the event loop")
    }

    /// The time, in seconds.
    public var now: Double { clock == .real ? monotonicTime() : manualTime }

    /// Runs until ``stop()``.
    public func run() { run(for: .infinity) }

    /// Runs until so much time has passed, or until ``stop()``.
    public func run(for seconds: Double) {
        let end: Double = now + max(0, seconds)
        defer { isStopping = false }
        while !isStopping {
            let next: Double = min(end, nextDeadline ?? .infinity)
            let isIdle: Bool = !turn(waiting: !next.isFinite ? nil : clock == .real ? next - now : 0)
            if now >= end && (isIdle || clock == .real) { return }
            if clock == .manual && isIdle && next.isFinite { manualTime = max(manualTime, next) }
        }
    }

    /// Makes the running loop return once the current handler has.
    public func stop() { isStopping = true }

    /// When the loop will next wake by itself.
    package var nextDeadline: Double? {
        var earliest: Double?
        for timer in timers {
            if let deadline = timer.takeUnretainedValue().deadline { earliest = min(deadline, earliest ?? deadline) }
        }
        return earliest
    }

    /// Whether any handler ran.
    private func turn(waiting timeout: Double?) -> Bool {
        turns += 1
        let count: Int32 = epoll_wait(epoll.number, &events, Int32(events.count), milliseconds(roundingUp: timeout))
        for index in 0..<Int(max(0, count)) {
            let event: epoll_event = events[index]
            guard let watch = watches[event.data.u64]?.takeUnretainedValue() else { continue }
            withExtendedLifetime(watch) { watch.handler(Readiness(rawValue: event.events)) }
        }
        var hasFired = false
        while let timer = dueTimer() {
            timer.deadline = nil
            timer.lastTurn = turns
            hasFired = true
            withExtendedLifetime(timer) { timer.handler() }
        }
        return hasFired || count > 0
    }

    /// A timer fires at most once a turn, so that one which is always late cannot starve the descriptors.
    private func dueTimer() -> Timer? {
        let now: Double = self.now
        for entry in timers {
            let timer: Timer = entry.takeUnretainedValue()
            if let deadline = timer.deadline, deadline <= now, timer.lastTurn != turns { return timer }
        }
        return nil
    }
}

/// Seconds since boot, which a change of the wall clock does not affect.
package func monotonicTime() -> Double { Double(sheen_clock_nanoseconds(CLOCK_MONOTONIC)) / 1e9 }
