import SheenBase

/// Reports when the kernel announces a change among devices of some subsystems. Create it before the first scan for
/// devices, or a change may be missed.
///
/// A uevent only ever leads to a fresh scan, so a lost, repeated or forged one does no harm.
package final class HotplugMonitor {
    package struct Subscription {
        fileprivate let subsystems: [String]
        /// The `SUBSYSTEM=` fields to look for, as they appear in a uevent.
        fileprivate let fields: [[UInt8]]
        fileprivate let onChange: () -> Void
        fileprivate var hasChanged: Bool = false

        package init(to subsystems: [String], onChange: @escaping () -> Void) {
            self.subsystems = subsystems
            fields = subsystems.map { Array("SUBSYSTEM=\($0)".utf8) }
            self.onChange = onChange
        }
    }

    /// The most uevents to read in one turn of the loop. Coldplug sends thousands, and the rest wait for the next turn,
    /// so that frames are still drawn.
    private static var eventsInATurn: Int { 256 }

    private let socket: FileDescriptor
    private var subscriptions: [Subscription]
    private var buffer: [UInt8] = [UInt8](repeating: 0, count: 4096)
    private var watch: EventLoop.Watch?

    package init(_ subscriptions: [Subscription], on hardware: any Hardware, loop: EventLoop) throws(SheenError) {
        self.subscriptions = subscriptions
        socket = try hardware.subscribeToUevents()
        // Without the filter, the other uevents are passed over here instead.
        try? UeventFilter.program(for: subscriptions.flatMap { $0.subsystems }).attach(to: socket)
        watch = try EventLoop.Watch(socket, on: loop) { [unowned(unsafe) self] _ in readEvents() }
    }

    private func readEvents() {
        for index in subscriptions.indices { subscriptions[index].hasChanged = false }
        do throws(SheenError) {
            for _ in 0..<Self.eventsInATurn {
                guard let count = try socket.read(into: &buffer) else { break }
                noteEvent(ofLength: count)
            }
        } catch {
            // ENOBUFS: the queue overflowed, and anything may have happened.
            for index in subscriptions.indices { subscriptions[index].hasChanged = true }
        }
        // The loop runs over a copy of the array, since a subscriber may release this monitor.
        for subscription in subscriptions where subscription.hasChanged { subscription.onChange() }
    }

    /// Marks the subscriptions that match the uevent in `buffer`. Each field of a uevent ends in a zero byte.
    private func noteEvent(ofLength length: Int) {
        var start = 0
        for end in 0..<length where buffer[end] == 0 {
            defer { start = end + 1 }
            guard buffer[start] == UInt8(ascii: "S") else { continue }
            let field = Array(buffer[start..<end])
            for index in subscriptions.indices where subscriptions[index].fields.contains(field) {
                subscriptions[index].hasChanged = true
            }
        }
    }
}
