import Sheen
import SheenModel
import SheenSplash

/// Says when one of some processes has ended.
final class ProcessWatcher {
    private enum Entry {
        case watched(EventLoop.Watch)
        /// Linux before 5.3 has no pidfd, and a sandbox may forbid it.
        case polled
        case ended(ProcessEnd)
    }

    /// A process's last commands may still be in the socket when it ends.
    private static var grace: Double { 0.1 }
    private static var pollInterval: Double { 0.5 }

    private let loop: EventLoop
    private let events: EventQueue
    private var processes: [(id: Int32, entry: Entry)] = []
    private lazy var report: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        for case (let id, .ended(let end)) in processes { events.add(.processEnded(id, end)) }
    }
    private lazy var poll: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        for case (let id, .polled) in processes { set(id, to: ProcessStatus.isRunning(id) ? .polled : .ended(.seen)) }
    }

    init(loop: EventLoop, events: EventQueue) {
        self.loop = loop
        self.events = events
    }

    func add(_ id: Int32) throws(SheenError) {
        guard ThisProcess.canSee(process: id) else { throw SheenError("cannot watch process \(id)", .noProcess) }
        watch(id)
    }

    /// Watches these and no others. Those that are new come from an earlier daemon's state.
    func keep(_ ids: [Int32]) {
        processes.removeAll { !ids.contains($0.id) }
        for id in ids where !processes.contains(where: { $0.id == id }) {
            if ProcessStatus.isRunning(id) && ThisProcess.canSee(process: id) {
                watch(id)
            } else {
                set(id, to: .ended(.missed))
            }
        }
    }

    private func watch(_ id: Int32) {
        // Polling stands in for a pidfd that cannot be had.
        let watch = try? EventLoop.Watch(FileDescriptor.process(id), on: loop) {
            [unowned(unsafe) self] _ in set(id, to: .ended(.seen))
        }
        set(id, to: watch.map { .watched($0) } ?? .polled)
    }

    private func set(_ id: Int32, to entry: Entry) {
        processes = processes.filter { $0.id != id } + [(id, entry)]
        switch entry {
        case .watched: break
        case .polled: if poll.deadline == nil { poll.fire(after: Self.pollInterval) }
        case .ended: report.fire(after: Self.grace)
        }
    }
}
