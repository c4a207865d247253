import SheenProtocol
import SheenSystem

/// Runs a ``OneBar`` on the event loop's clock.
final class BarDriver {
    private let loop: EventLoop
    private let send: ([Command]) -> Void
    private var bar: OneBar
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in add([]) }

    init(_ format: ProgressFormat?, on loop: EventLoop, send: @escaping ([Command]) -> Void) {
        bar = OneBar(format)
        self.loop = loop
        self.send = send
    }

    func add(_ events: [OutputEvent]) {
        let now: Double = loop.now
        send(bar.add(events, at: now))
        timer.deadline = bar.deadline(after: now)
    }

    /// - Parameter mayFill: Whether a last reading of 100% is to fill the bar.
    func finish(mayFill: Bool) {
        timer.deadline = nil
        send(bar.finish(mayFill: mayFill))
    }
}
