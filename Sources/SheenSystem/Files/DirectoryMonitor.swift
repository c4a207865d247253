internal import CSystem
import SheenBase

/// Says when a file in one of some directories has been written, moved or removed.
package final class DirectoryMonitor {
    private let events: FileDescriptor
    private let watch: EventLoop.Watch

    /// A monitor that watches no directory yet.
    package init(loop: EventLoop, onChange: @escaping () -> Void) throws(SheenError) {
        let events = try FileDescriptor.inotify()
        self.events = events
        watch = try EventLoop.Watch(events, on: loop) { _ in
            // The events are read only to clear them. The owner looks at the directory itself.
            _ = try? events.read(upTo: 4096)
            onChange()
        }
    }

    package convenience init(_ path: String, loop: EventLoop, onChange: @escaping () -> Void) throws(SheenError) {
        try self.init(loop: loop, onChange: onChange)
        try add(path, noticingNewNames: false)
    }

    /// - Parameter noticingNewNames: Also reports a folder, a link or an empty file as soon as it is created.
    package func add(_ path: String, noticingNewNames: Bool) throws(SheenError) {
        let changes = IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE | (noticingNewNames ? IN_CREATE : 0)
        try systemCall("cannot watch \(path)") { inotify_add_watch(events.number, path, UInt32(changes | IN_ONLYDIR)) }
    }
}

extension FileDescriptor {
    static func inotify() throws(SheenError) -> FileDescriptor {
        let number: Int32 = try systemCall("cannot watch files") { inotify_init1(O_NONBLOCK | O_CLOEXEC) }
        return FileDescriptor(owning: number, name: "changes to files")
    }
}
