import Sheen
import SheenProtocol

/// Carries the state from one daemon to the next: through a file after a crash, and through a socket on `--replace`.
///
/// That socket is not the clients' one, since systemd may have bound their path anew. And a daemon from the initramfs
/// can no longer reach the file, as its root has been emptied.
final class Succession {
    /// What a new daemon starts from.
    struct Legacy {
        var state: SplashState = SplashState()
        /// Whether the displays had been given up, and so must not be taken back.
        var isAway: Bool = false
    }

    private static var stateLimit: Int { 8 * Limit.fileBytes }

    /// Called when a successor has the state, and needs the socket.
    var onReplaced: (() -> Void)?

    private let path: String
    private let splash: Splash
    private let listener: Listener
    private var watch: EventLoop.Watch?
    private var isOver: Bool = false
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: splash.application.loop) { [unowned(unsafe) self] in
        save()
    }

    /// The state of the daemon at that socket, which then lets go of everything; else what a crashed one left.
    static func inherit(socket: String, replacing: Bool, log: Log) -> Legacy {
        guard
            let bytes = (replacing ? takeOver(socket: socket, log: log) : nil)
                ?? (try? Files.read(socket + ".state", limit: stateLimit))
        else { return Legacy() }
        do {
            let json: JSON = JSON(parsing: bytes) ?? .null
            return Legacy(state: try SplashState(saved: json["state"]), isAway: json["away"].isTrue)
        } catch {
            log.warning("\(error.description); starting afresh")
            return Legacy()
        }
    }

    init(socket: String, for splash: Splash) throws(SheenError) {
        (path, self.splash, listener) = (socket + ".state", splash, try Listener(at: socket + ".replace", mode: 0o600))
        watch = try EventLoop.Watch(listener.socket, on: splash.application.loop) { [unowned(unsafe) self] _ in yield()
        }
    }

    /// Saves the state soon. A flood of commands costs four writes a second.
    func stateDidChange() { if timer.deadline == nil && !isOver { timer.fire(after: 0.25) } }

    /// After an orderly end there is nothing to come back to.
    func end() {
        if !isOver { try? Files.remove(path) }
        (isOver, timer.deadline, watch) = (true, nil, nil)
        listener.close(removingFile: true)
    }

    private var encoded: [UInt8] {
        Array(JSON(["state": splash.state.saved, "away": .bool(splash.application.displays.isGivenUp)]).text.utf8)
    }

    /// A full /run costs the state after a crash, and nothing else.
    private func save() { try? Files.replace(path, with: encoded, mode: 0o600) }

    private func yield() {
        guard let successor = try? listener.socket.accept() else { return }
        let output: WipedBytes = WipedBytes(encoded)
        (isOver, timer.deadline, watch) = (true, nil, nil)
        listener.close(removingFile: false)
        onReplaced?()
        _ = splash.perform(.handOver(), by: 0)
        while (try? output.send(to: successor)) != nil && !output.isEmpty
            && (try? successor.wait(for: .writable, timeout: 1))?.isEmpty == false
        {}
    }

    private static func takeOver(socket: String, log: Log) -> [UInt8]? {
        guard let predecessor = try? FileDescriptor.connect(to: socket + ".replace") else { return nil }
        var bytes: [UInt8] = []
        while bytes.count < stateLimit, (try? predecessor.wait(for: .readable, timeout: 3))?.isEmpty == false {
            guard let more = try? predecessor.read(upTo: 65_536), !more.isEmpty else {
                return bytes.isEmpty ? nil : bytes
            }
            bytes += more
        }
        // It would hold the display for ever.
        guard let peer = try? predecessor.peer(), peer.process > 1 else { return nil }
        log.warning("the running daemon, process \(peer.process), does not answer; ending it")
        ThisProcess.kill(process: peer.process)
        _ = try? FileDescriptor.process(peer.process).wait(for: .readable, timeout: 1)
        return nil
    }
}
