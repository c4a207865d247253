internal import CSystem
import SheenBase

extension EventLoop {
    /// A timer or a watched descriptor. The loop retains it until it is cancelled, whether or not you keep a reference.
    public final class Subscription {
        var timer: Timer?
        var watch: Watch?
        fileprivate var onCancel: (() -> Void)?

        /// False once it has been cancelled, or has ended by itself.
        public var isActive: Bool { onCancel != nil }

        /// Its handler is not called again, even if it is due. Cancelling twice does no harm.
        public func cancel() {
            let leaveLoop = onCancel
            // Releasing a handler may free something that cancels again, so the handlers are released last.
            withExtendedLifetime((timer, watch)) {
                onCancel = nil
                timer?.deadline = nil
                timer = nil
                watch = nil
                leaveLoop?()
            }
        }
    }

    /// What a descriptor is ready for.
    public struct Readiness: OptionSet, Sendable {
        /// The bits that `poll` and `epoll` use.
        public let rawValue: UInt32

        /// From the bits that `poll` and `epoll` use.
        public init(rawValue: UInt32) { self.rawValue = rawValue }

        /// A read would not wait: there is data, or the end of the stream.
        public static var readable: Readiness { Readiness(rawValue: UInt32(POLLIN)) }
        /// A write would not wait.
        public static var writable: Readiness { Readiness(rawValue: UInt32(POLLOUT)) }
        /// How a GPIO's value or an attribute in /sys says that it has changed.
        public static var urgent: Readiness { Readiness(rawValue: UInt32(POLLPRI)) }
        /// The other end has gone, or the descriptor has failed. It is reported without being asked for.
        public static var hungUp: Readiness { Readiness(rawValue: UInt32(POLLHUP | POLLERR)) }
        /// The other end will send no more. TCP gives no other sign that the peer has closed.
        static var peerHasFinished: Readiness { Readiness(rawValue: EPOLLRDHUP.rawValue) }
    }

    /// Calls a handler once, after so many seconds of the loop's clock.
    @discardableResult
    public func schedule(after seconds: Double, _ handler: @escaping () -> Void) -> Subscription {
        let subscription = subscribe()
        subscription.timer = Timer(on: self) { [notify = userHandlerDidRun] in
            subscription.cancel()
            handler()
            notify()
        }
        subscription.timer?.fire(after: seconds.clamped(to: 0...Double.infinity))
        return subscription
    }

    /// Calls a handler again and again, first after one period.
    ///
    /// The calls do not drift. Those that a busy loop has missed are left out, and do not come in a burst.
    /// - Parameters:
    ///   - seconds: The period, which is at least a millisecond.
    ///   - handler: It may cancel its own subscription.
    @discardableResult
    public func schedule(every seconds: Double, _ handler: @escaping () -> Void) -> Subscription {
        let subscription = subscribe()
        let period = seconds.clamped(to: 0.001...1e12)
        let start = now
        var count = 1.0
        subscription.timer = Timer(on: self) { [poller, notify = userHandlerDidRun] in
            handler()
            count = max(count, ((poller.now - start) / period).rounded(.down)) + 1
            subscription.timer?.deadline = start + count * period
            notify()
        }
        subscription.timer?.deadline = start + period
        return subscription
    }

    /// Calls a handler whenever a descriptor, such as a socket, a pipe or a serial port, is ready.
    ///
    /// The handler is called for as long as that lasts, so it must read what has come. Once the other end has gone and
    /// all is read, it is called a last time with ``Readiness/hungUp``, and the subscription ends.
    /// - Parameters:
    ///   - descriptor: The loop holds a copy, so what it stands for stays open until the subscription ends.
    ///   - interest: What to wait for.
    ///   - handler: Gets what the descriptor is ready for.
    /// - Throws: A ``SheenError`` if the descriptor is not open, or is of an always-ready kind, such as a plain file.
    @discardableResult
    public func watch(
        _ descriptor: Int32, for interest: Readiness = .readable, _ handler: @escaping (Readiness) -> Void
    )
        throws(SheenError) -> Subscription
    {
        let name = "descriptor \(descriptor)"
        let number = try systemCall("cannot watch \(name)") { sheen_fcntl(descriptor, F_DUPFD_CLOEXEC, 0) }
        let copy = FileDescriptor(owning: number, name: name)
        let ends: Readiness = interest.contains(.readable) ? [.hungUp, .peerHasFinished] : .hungUp
        return try watch(copy, for: interest.union(ends)) { readiness, subscription in
            // An attribute in /sys reports each change as an error too.
            let hasEnded = !readiness.isDisjoint(with: ends) && !readiness.contains(.urgent)
            let isOver = hasEnded && (!interest.contains(.readable) || sheen_bytes_waiting(copy.number) <= 0)
            if isOver { subscription.cancel() }
            handler(readiness.subtracting(ends).union(isOver ? .hungUp : []))
        }
    }

    func watch(
        _ descriptor: FileDescriptor, for interest: Readiness = .readable,
        handler: @escaping (Readiness, Subscription) -> Void
    ) throws(SheenError) -> Subscription {
        let subscription = subscribe()
        do {
            subscription.watch = try Watch(descriptor, for: interest, on: self) { [notify = userHandlerDidRun] in
                handler($0, subscription)
                notify()
            }
        } catch {
            subscription.cancel()
            throw error
        }
        return subscription
    }

    private var userHandlerDidRun: () -> Void { lifetime.callback(to: self) { $0.afterUserHandler?() } }

    private func subscribe() -> Subscription {
        poller.lastKey += 1
        let key = poller.lastKey
        let subscription = Subscription()
        subscription.onCancel = lifetime.callback(to: self) { $0.subscriptions[key] = nil }
        subscriptions[key] = subscription
        return subscription
    }
}

package typealias Readiness = EventLoop.Readiness
