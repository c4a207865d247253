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
        fileprivate let wantsColdplug: Bool
        fileprivate var hasChanged: Bool = false

        /// - Parameter wantsColdplug: Whether it counts when udev has a device that was there all along announced again.
        package init(to subsystems: [String], wantsColdplug: Bool = true, onChange: @escaping () -> Void) {
            self.wantsColdplug = wantsColdplug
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
        let fields = buffer[..<length].split(separator: 0)
        let isColdplug = buffer.starts(with: "add@".utf8) && fields.contains { $0.starts(with: "SYNTH_UUID=".utf8) }
        for index in subscriptions.indices where subscriptions[index].wantsColdplug || !isColdplug {
            if fields.contains(where: { subscriptions[index].fields.contains(Array($0)) }) {
                subscriptions[index].hasChanged = true
            }
        }
    }
}
