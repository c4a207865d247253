import SheenBase

/// Waits for descriptors, timers and other threads, and calls their handlers one at a time.
///
/// A loop and everything on it belong to the one thread that runs it. Other threads reach it through a ``Mailbox``.
/// An application looks for changes to its layers after each handler, so a handler need only make them.
///
/// ```swift
/// let ticks = application.loop.schedule(every: 1) { seconds += 1; label.string = "\(seconds) s" }
/// stopButton.action = { ticks.cancel() }
/// ```
public final class EventLoop {
    /// Where the loop's time comes from.
    public enum Clock: Sendable {
        /// The system's monotonic clock.
        case real
        /// Starts at 0 and moves only in ``EventLoop/run(for:)``, which jumps from one deadline to the next.
        case manual
    }

    /// Called after each handler that a library user gave, since that may have changed layers.
    package var afterUserHandler: (() -> Void)?

    let poller: Poller
    var subscriptions: [UInt64: Subscription] = [:]
    let lifetime: Lifetime = Lifetime()
    private var isStopping: Bool = false

    /// A loop with nothing to wait for yet.
    /// - Throws: A ``SheenError`` if the process is out of descriptors.
    public init(clock: Clock = .real) throws(SheenError) { poller = try Poller(clock: clock) }

    deinit {
        lifetime.end()
        for subscription in subscriptions.values { subscription.cancel() }
    }

    /// The time in seconds, from some moment in the past.
    public var now: Double { poller.now }

    package var clock: Clock { poller.clock }

    /// Runs until ``stop()``.
    public func run() { run(for: .infinity) }

    /// Runs until so many seconds have passed, or until ``stop()``.
    public func run(for seconds: Double) { _ = isStopped(within: seconds) }

    /// Makes the running loop return once the current handler has.
    public func stop() { isStopping = true }

    /// Runs, and says whether it was ``stop()`` that ended the run.
    package func isStopped(within seconds: Double) -> Bool {
        let end: Double = now + max(0, seconds)
        let isReal = poller.clock == .real
        defer { isStopping = false }
        while !isStopping {
            let next: Double = min(end, nextDeadline ?? .infinity)
            let isIdle: Bool = !poller.turn(waiting: !next.isFinite ? nil : isReal ? next - now : 0)
            if now >= end && (isIdle || isReal) { break }
            if !isReal && isIdle && next.isFinite { poller.skip(to: next) }
        }
        return isStopping
    }

    /// When the loop will next wake by itself.
    package var nextDeadline: Double? { poller.nextDeadline }
}
