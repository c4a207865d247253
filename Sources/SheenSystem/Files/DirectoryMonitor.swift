internal import CSystem

/// Says when a file in a directory has been written, moved or removed.
package final class DirectoryMonitor {
    private let watch: EventLoop.Watch

    package init(_ path: String, loop: EventLoop, onChange: @escaping () -> Void) throws(SheenError) {
        let number: Int32 = try systemCall("cannot watch \(path)") { inotify_init1(O_NONBLOCK | O_CLOEXEC) }
        let events = FileDescriptor(owning: number, name: path)
        try systemCall("cannot watch \(path)") {
            inotify_add_watch(number, path, UInt32(IN_CLOSE_WRITE | IN_MOVED_TO | IN_MOVED_FROM | IN_DELETE))
        }
        watch = try EventLoop.Watch(events, on: loop) { _ in
            // The events are read only to clear them. The owner looks at the directory itself.
            _ = try? events.read(upTo: 4096)
            onChange()
        }
    }
}
