internal import CSystem
import SheenBase

/// One piece of work on a thread of its own. Its result is dropped if this object has been released.
package final class Errand<Value> {
    private final class Outcome {
        let lock: Lock = Lock()
        var value: Value?
    }

    /// Low enough for a frame to be on time on one core, and not so low that a busy machine never gets to the work.
    private static var niceness: Int32 { 10 }

    private let watch: EventLoop.Watch

    /// - Parameters:
    ///   - givesWay: Whether the thread has a lower priority than the loop's.
    ///   - onEnd: Called on the loop's thread. It is to release this object.
    package init(on loop: EventLoop, givesWay: Bool, work: @escaping () -> Value, onEnd: @escaping (Value) -> Void)
        throws(SheenError)
    {
        let (bell, outcome) = (try Bell(), Outcome())
        watch = try EventLoop.Watch(bell.descriptor, on: loop) { _ in
            bell.silence()
            if let value = outcome.lock.holding({ outcome.value.take() }) { onEnd(value) }
        }
        try Threads.startInBackground {
            // On Linux this applies to the calling thread alone.
            if givesWay { _ = nice(Self.niceness) }
            let value = work()
            outcome.lock.holding { outcome.value = value }
            bell.ring()
        }
    }
}
