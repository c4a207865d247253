import SheenBase
import SheenSystem

/// Takes clients from a listening socket: one a turn, which keeps the commands of successive clients in their order.
final class Acceptor {
    private let loop: EventLoop
    private var watch: EventLoop.Watch?
    private lazy var pause: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        watch?.interest = .readable
    }

    init(_ listener: FileDescriptor, on loop: EventLoop, log: Log, admit: @escaping (FileDescriptor) -> Void)
        throws(SheenError)
    {
        self.loop = loop
        let problems = ProblemLog(log)
        watch = try EventLoop.Watch(listener, on: loop) { [unowned(unsafe) self] _ in
            do throws(SheenError) {
                if let socket = try listener.accept() { admit(socket) }
            } catch {
                // With no descriptors left, the client stays in the queue and would be reported for ever.
                problems.report(error.description)
                watch?.interest = []
                pause.fire(after: 0.1)
            }
        }
    }
}
