import Sheen
import SheenProtocol

/// Carries the state from one daemon to the next: through a file after a crash, and through a socket on `--replace`.
///
/// That socket is not the clients' one, since systemd may have bound their path anew. And a daemon from the initramfs
/// can no longer reach the file, as its root has been emptied.
package final class Succession {
    /// What a new daemon starts from.
    struct Legacy {
        var state: SplashState = SplashState()
        /// Whether the displays had been given up, and so must not be taken back.
        var isAway: Bool = false
        /// Whether an earlier daemon left it, and the splash therefore goes on instead of beginning.
        var isInherited: Bool = false
        /// The form of `quit` that the last daemon had taken, and not finished.
        var pendingEnd: Command?
    }

    private static var stateLimit: Int { 8 * Limit.fileBytes }

    /// Called when a successor has the state, and needs the socket.
    var onReplaced: (() -> Void)?

    private let path: String
    private let requests: EndRequests
    private let splash: Splash
    private let listener: Listener
    private var watch: EventLoop.Watch?
    private var isOver: Bool = false
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: splash.application.loop) { [unowned(unsafe) self] in
        save()
    }

    /// The state of the daemon at that socket, which then lets go of everything; else what a crashed one left.
    static func inherit(socket: String, replacing: Bool, log: Log) -> Legacy {
        let predecessor: FileDescriptor? = replacing ? try? FileDescriptor.connect(to: socket + ".replace") : nil
        guard
            let bytes = predecessor.flatMap({ takeOver(from: $0, log: log) })
                ?? (try? Files.read(socket + ".state", limit: stateLimit))
        else {
            // One that was there a moment ago and has left nothing was told to end, and that goes for this one too.
            let hasJustEnded: Bool = predecessor != nil && Files.kind(of: socket + ".replace") == nil
            return Legacy(pendingEnd: hasJustEnded ? .quit() : nil)
        }
        let json: JSON = JSON(parsing: bytes) ?? .null
        var legacy: Legacy = Legacy(isInherited: true)
        do {
            legacy.state = try SplashState(saved: json["state"])
            legacy.isAway = json["away"].isTrue
            legacy.pendingEnd = json["end"].string.flatMap { Command(endRequest: Array($0.utf8)) }
        } catch {
            log.warning("\(error.description); starting afresh")
        }
        return legacy
    }

    /// Marks the splash as under way, so that a daemon which hangs or crashes while it starts counts as a predecessor.
    static func begin(socket: String) {
        guard !isUnderWay(socket: socket) else { return }
        save(Array(JSON(["state": SplashState().saved]).text.utf8), to: socket + ".state")
    }

    /// Whether the splash at that socket has begun and not ended, even if no daemon is running at this moment.
    package static func isUnderWay(socket: String) -> Bool { Files.kind(of: socket + ".state") != nil }

    /// Kills the daemon at that socket, and waits until it has gone.
    package static func killDaemon(socket: String, log: Log) throws(SheenError) {
        try kill(FileDescriptor.connect(to: socket + ".replace"), log: log)
    }

    init(socket: String, for splash: Splash) throws(SheenError) {
        path = socket + ".state"
        requests = EndRequests(socket: socket)
        self.splash = splash
        listener = try Listener(at: socket + ".replace", mode: 0o600)
        watch = try EventLoop.Watch(listener.socket, on: splash.application.loop) { [unowned(unsafe) self] _ in yield()
        }
    }

    /// Saves the state soon. A flood of commands costs four writes a second.
    func stateDidChange() { if timer.deadline == nil && !isOver { timer.fire(after: 0.25) } }

    /// Saves the state now, after which it stands for the request that a client has left.
    func didTake(_ request: Command) {
        guard !isOver else { return }
        save()
        requests.remove(request)
    }

    /// After an orderly end there is nothing to come back to.
    func end() {
        if !isOver {
            // It is missing if /run was full.
            try? Files.remove(path)
            requests.clear()
        }
        (isOver, timer.deadline, watch) = (true, nil, nil)
        listener.close(removingFile: true)
    }

    private var encoded: [UInt8] {
        let json: JSON = JSON([
            "state": splash.state.saved, "away": .bool(splash.application.displays.isGivenUp),
            "end": JSON(splash.pendingEnd?.line),
        ])
        return Array(json.text.utf8)
    }

    /// A full /run costs the state after a crash, and nothing else.
    private static func save(_ bytes: [UInt8], to path: String) { try? Files.replace(path, with: bytes, mode: 0o600) }

    private func save() { Self.save(encoded, to: path) }

    private func yield() {
        guard let successor = try? listener.socket.accept() else { return }
        let output: WipedBytes = WipedBytes(encoded)
        (isOver, timer.deadline, watch) = (true, nil, nil)
        listener.close(removingFile: false)
        onReplaced?()
        splash.makeWayForSuccessor()
        while (try? output.send(to: successor)) != nil && !output.isEmpty
            && (try? successor.wait(for: .writable, timeout: 1))?.isEmpty == false
        {}
    }

    private static func takeOver(from predecessor: FileDescriptor, log: Log) -> [UInt8]? {
        var bytes: [UInt8] = []
        while bytes.count < stateLimit, (try? predecessor.wait(for: .readable, timeout: 3))?.isEmpty == false {
            guard let more = try? predecessor.read(upTo: 65_536), !more.isEmpty else {
                return bytes.isEmpty ? nil : bytes
            }
            bytes += more
        }
        // It would hold the display for ever.
        do { try kill(predecessor, log: log) } catch { log.warning(error.description) }
        return nil
    }

    private static func kill(_ daemon: FileDescriptor, log: Log) throws(SheenError) {
        let process: Int32 = try daemon.peer().process
        guard process > 1 else { throw SheenError("the daemon does not answer, and its process is out of sight") }
        log.warning("the running daemon, process \(process), does not answer; ending it")
        ThisProcess.kill(process: process)
        // Its end closes this connection, but its devices may take a moment longer.
        _ = try daemon.wait(for: .readable, timeout: 1)
        _ = try? FileDescriptor.process(process).wait(for: .readable, timeout: 1)
    }
}
