internal import CSystem
import SheenBase

/// Says when any process opens a device.
package final class OpenMonitor {
    private let events: FileDescriptor
    private var buffer: [UInt8] = [UInt8](repeating: 0, count: 256)
    private var watch: EventLoop.Watch?

    package init(of path: String, loop: EventLoop, onOpen: @escaping () -> Void) throws(SheenError) {
        events = try .inotify()
        try systemCall("cannot watch \(path)") { inotify_add_watch(events.number, path, UInt32(IN_OPEN)) }
        watch = try EventLoop.Watch(events, on: loop) { [unowned(unsafe) self] _ in if takeOpens() { onOpen() } }
    }

    /// Whether there have been opens that nobody has been told of. Nobody then will be.
    package func takeOpens() -> Bool {
        // The kernel merges events that are alike. The only other kind says that the device has gone.
        guard (try? events.read(into: &buffer)) != nil else { return false }
        return buffer.withUnsafeBytes { $0.loadUnaligned(as: inotify_event.self).mask & UInt32(IN_OPEN) != 0 }
    }
}
