import SheenBase
import SheenProtocol
import SheenSystem

/// `sheen follow swupdate`. It waits for SWUpdate, outlives it, and reads at once, since a slow reader stalls updates.
package final class SWUpdateFollower {
    private let paths: [String]
    private let splash: OwnSplash
    private let loop: EventLoop
    private let relay: Relay
    private var decoder: SWUpdateDecoder = SWUpdateDecoder(watching: ThisProcess.id)
    private var watch: EventLoop.Watch?
    private lazy var retry: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in connect() }

    package init(from path: String?, to socket: String, takesScreen: Bool) throws(SheenError) {
        let directories: [String?] = ["/run/swupdate", ThisProcess.environment("TMPDIR"), "/tmp"]
        paths = path.map { [$0] } ?? directories.compactMap { $0.map { $0 + "/swupdateprog" } }
        loop = try EventLoop()
        relay = Relay(to: socket, on: loop)
        splash = OwnSplash(at: socket, takesScreen: takesScreen, on: loop)
    }

    package func run() {
        connect()
        loop.run()
    }

    private func connect() {
        for path in paths where watch == nil {
            // SWUpdate may not have started yet, and the next try comes soon.
            guard let socket = try? FileDescriptor.connect(to: path) else { continue }
            watch = try? EventLoop.Watch(socket, on: loop) { [unowned(unsafe) self] _ in read(socket) }
        }
        if watch == nil { retry.fire(after: 0.25) }
    }

    private func read(_ socket: FileDescriptor) {
        // A connection that breaks has ended like any other.
        if let bytes = try? socket.read(upTo: 65_536), !bytes.isEmpty {
            send(decoder.decode(bytes))
        } else {
            send(decoder.finish())
            watch = nil
            decoder = SWUpdateDecoder(watching: ThisProcess.id)
            retry.fire(after: 0.25)
        }
        // An update that is over must not turn up on the next splash.
        if !decoder.isUpdating { relay.finish() }
    }

    private func send(_ commands: [Command]) {
        for command in commands {
            if case .watch = command { splash.begin() }
            if case .unwatch = command { splash.endSoon() }
        }
        relay.send(commands)
    }
}
