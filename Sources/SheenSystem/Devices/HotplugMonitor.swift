/// Says when the kernel reports a change among devices of some kinds. Make it before the first scan, or one may be missed.
///
/// A uevent only ever leads to a fresh scan, so a lost, repeated or forged one does no harm.
package final class HotplugMonitor {
    private let watch: EventLoop.Watch

    package init(subsystems: [String], on hardware: any Hardware, loop: EventLoop, onChange: @escaping () -> Void)
        throws(SheenError)
    {
        let socket: FileDescriptor = try hardware.subscribeToUevents()
        let wanted: [[UInt8]] = subsystems.map { Array("SUBSYSTEM=\($0)".utf8) }
        watch = try EventLoop.Watch(socket, on: loop) { _ in
            var hasChanged = false
            // Coldplug sends thousands. The rest wait for the next turn, so that frames go on.
            for _ in 0..<256 {
                do throws(SheenError) {
                    guard let message = try socket.read(upTo: 4096) else { break }
                    hasChanged =
                        hasChanged
                        || message.split(separator: 0).contains { field in wanted.contains { $0[...] == field } }
                } catch {
                    // ENOBUFS: the queue overflowed, and anything may have happened.
                    hasChanged = true
                    break
                }
            }
            if hasChanged { onChange() }
        }
    }
}
