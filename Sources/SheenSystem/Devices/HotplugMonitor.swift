import SheenBase

/// Says when the kernel reports a change among devices of some kinds. Make it before the first scan, or one may be missed.
///
/// A uevent only ever leads to a fresh scan, so a lost, repeated or forged one does no harm.
package final class HotplugMonitor {
    package struct Subscription {
        /// As they stand in a uevent.
        fileprivate let fields: [[UInt8]]
        fileprivate let onChange: () -> Void
        fileprivate var hasChanged: Bool = false

        package init(to subsystems: [String], onChange: @escaping () -> Void) {
            fields = subsystems.map { Array("SUBSYSTEM=\($0)".utf8) }
            self.onChange = onChange
        }
    }

    /// Coldplug sends thousands. The rest wait for the next turn, so that frames go on.
    private static var eventsInATurn: Int { 256 }

    private let socket: FileDescriptor
    private var subscriptions: [Subscription]
    private var buffer: [UInt8] = [UInt8](repeating: 0, count: 4096)
    private var watch: EventLoop.Watch?

    /// Every monitor is sent every uevent, so one for several subscriptions is cheaper than one for each.
    package init(_ subscriptions: [Subscription], on hardware: any Hardware, loop: EventLoop) throws(SheenError) {
        self.subscriptions = subscriptions
        socket = try hardware.subscribeToUevents()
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
        // A copy, since a subscriber may drop this monitor.
        for subscription in subscriptions where subscription.hasChanged { subscription.onChange() }
    }

    /// Its fields end in a zero byte.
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
