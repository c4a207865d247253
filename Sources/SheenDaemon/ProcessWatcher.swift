import Sheen

/// Says when one of some processes has ended.
final class ProcessWatcher {
    /// A process's last commands may still be in the socket when it ends.
    private static var grace: Double { 0.1 }

    private let loop: EventLoop
    private let onEnd: (Int32) -> Void
    /// With no watch once it has ended.
    private var processes: [(id: Int32, watch: EventLoop.Watch?)] = []
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        for (id, watch) in processes where watch == nil { onEnd(id) }
    }

    init(loop: EventLoop, onEnd: @escaping (Int32) -> Void) { (self.loop, self.onEnd) = (loop, onEnd) }

    func add(_ id: Int32) throws(SheenError) {
        let watch: EventLoop.Watch = try EventLoop.Watch(FileDescriptor.process(id), on: loop) {
            [unowned(unsafe) self] _ in noteEnd(of: id)
        }
        processes = processes.filter { $0.id != id } + [(id, watch)]
    }

    /// Watches these and no others. One that cannot be watched has ended.
    func keep(_ ids: [Int32]) {
        processes.removeAll { !ids.contains($0.id) }
        for id in ids where !processes.contains(where: { $0.id == id }) && (try? add(id)) == nil { noteEnd(of: id) }
    }

    private func noteEnd(of id: Int32) {
        processes = processes.filter { $0.id != id } + [(id, nil)]
        timer.fire(after: Self.grace)
    }
}
