import SheenBase
import SheenModel
import SheenSplash
import SheenSystem

/// Reports the end of each watched process to the model.
final class ProcessWatcher {
    private struct Entry {
        let id: Int32
        /// Nil for a process that had ended before it could be watched.
        var status: ExitStatus?
        /// Linux before 5.3 has no pidfd, and a sandbox may forbid it. The process is then polled for.
        var handle: FileDescriptor?
        var watch: EventLoop.Watch?
        var hasEnded: Bool = false

        var end: ProcessEnd { status.map { $0.isFailure(handle: handle) ? .failed : .seen } ?? .missed }
    }

    /// The delay before an end is reported, since a process's last commands may still be in the socket when it ends.
    private static var grace: Double { 0.1 }
    private static var pollInterval: Double { 0.5 }

    private let loop: EventLoop
    private let events: EventQueue
    private var processes: [Entry] = []
    private lazy var report: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        for entry in processes where entry.hasEnded { events.add(.processEnded(entry.id, entry.end)) }
    }
    private lazy var poll: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        for entry in processes where entry.handle == nil && !entry.hasEnded {
            if ProcessStatus.isRunning(entry.id) { poll.fire(after: Self.pollInterval) } else { noteEnd(of: entry.id) }
        }
    }

    init(loop: EventLoop, events: EventQueue) {
        self.loop = loop
        self.events = events
    }

    func add(_ id: Int32) throws(SheenError) {
        guard ThisProcess.canSee(process: id) else { throw SheenError("cannot watch process \(id)", .noProcess) }
        if !processes.contains(where: { $0.id == id && !$0.hasEnded }) { watch(id) }
    }

    /// Watches exactly these processes. An id that is not watched yet comes from an earlier daemon's state.
    func keep(_ ids: [Int32]) {
        processes.removeAll { !ids.contains($0.id) }
        for id in ids where !processes.contains(where: { $0.id == id }) {
            if ProcessStatus.isRunning(id) {
                watch(id)
            } else {
                processes.append(Entry(id: id))
                noteEnd(of: id)
            }
        }
    }

    /// Reports that process's end at once, if it has ended, so that it is not taken for the end of what comes next.
    func catchUp(with id: Int32) {
        guard let entry = processes.first(where: { $0.id == id }), !ProcessStatus.isRunning(id) else { return }
        events.add(.processEnded(id, entry.end))
    }

    private func watch(_ id: Int32) {
        var entry = Entry(id: id, status: ExitStatus(of: id))
        if let handle = try? FileDescriptor.process(id) {
            entry.watch = try? EventLoop.Watch(handle, on: loop) { [unowned(unsafe) self] _ in noteEnd(of: id) }
            entry.handle = entry.watch == nil ? nil : handle
        }
        processes = processes.filter { $0.id != id } + [entry]
        if entry.handle == nil && poll.deadline == nil { poll.fire(after: Self.pollInterval) }
    }

    private func noteEnd(of id: Int32) {
        guard let index = processes.firstIndex(where: { $0.id == id }) else { return }
        processes[index].hasEnded = true
        processes[index].watch = nil
        report.fire(after: Self.grace)
    }
}
