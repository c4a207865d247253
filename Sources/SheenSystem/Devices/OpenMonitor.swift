internal import CSystem
import SheenBase

/// Says when any process opens a device.
package final class OpenMonitor {
    private let events: FileDescriptor
    private var buffer: [UInt8] = [UInt8](repeating: 0, count: 64 * MemoryLayout<inotify_event>.size)
    private var isLastEventAnOpen: Bool = false
    private var watch: EventLoop.Watch?

    /// - Parameter onOpen: Gets whether the device has not been closed since.
    package init(of path: String, loop: EventLoop, onOpen: @escaping (Bool) -> Void) throws(SheenError) {
        events = try .inotify()
        try systemCall("cannot watch \(path)") {
            inotify_add_watch(events.number, path, UInt32(IN_OPEN | IN_CLOSE_WRITE | IN_CLOSE_NOWRITE))
        }
        watch = try EventLoop.Watch(events, on: loop) { [unowned(unsafe) self] _ in
            if takeOpens() { onOpen(isLastEventAnOpen) }
        }
    }

    /// Whether there have been opens that nobody has been told of. Nobody then will be.
    package func takeOpens() -> Bool {
        var hasOpens = false
        let count = (try? events.read(into: &buffer)) ?? 0
        // The events of a watched file have no names, so all are of one size.
        for offset in stride(from: 0, to: count, by: MemoryLayout<inotify_event>.size) {
            let event = buffer.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: inotify_event.self) }
            isLastEventAnOpen = event.mask & UInt32(IN_OPEN) != 0
            hasOpens = hasOpens || isLastEventAnOpen
        }
        return hasOpens
    }
}
