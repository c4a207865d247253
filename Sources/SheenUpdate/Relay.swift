import SheenBase
import SheenPaths
import SheenProtocol
import SheenSystem
import SheenValues

/// Carries commands to a daemon that may be absent, slow or restarting, and never makes its caller wait.
///
/// One batch is under way at a time. Meanwhile a newer command replaces an older one of its kind, and old lines for the
/// details give way to new ones, so the backlog is bounded.
final class Relay {
    private static var retryInterval: Double { 0.25 }
    /// How long a silent daemon can hold up ``finish()``.
    private static var timeout: Double { 0.15 }
    /// How long ``finish()`` waits for a daemon that is being replaced, or is coming back after a crash.
    private static var successorTimeout: Double { 1.5 }
    /// The same wait if no daemon has been reached yet. It is short, so that a daemon which stays dead costs each step
    /// little.
    private static var firstContactTimeout: Double { 0.05 }
    private static var batchBytes: Int { 4096 }

    private let path: String
    private let loop: EventLoop
    private var link: (socket: FileDescriptor, watch: EventLoop.Watch)?
    /// What the screen is to show. A daemon that comes later is told all of it.
    private var screenCommands: [(command: Command, verb: String, isSent: Bool)] = []
    private var details: [Command] = []
    private var unanswered: Int = 0
    private var hasReachedDaemon: Bool = false
    private lazy var retry: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in proceed() }

    init(to path: String, on loop: EventLoop) {
        self.path = path
        self.loop = loop
    }

    func send(_ commands: [Command]) {
        for command in commands {
            if case .log = command {
                details.append(command)
            } else {
                let verb: String = command.verb
                screenCommands = screenCommands.filter { $0.verb != verb } + [(command, verb, false)]
            }
        }
        if details.count > 2 * LogLines.capacity { details.removeFirst(details.count - LogLines.capacity) }
        if retry.deadline == nil { proceed() }
    }

    /// Waits for as long as the daemon keeps answering, sends the rest without waiting for replies, and resets the
    /// relay.
    func finish() {
        awaitAnswers()
        // The daemon may have been replaced this very moment, and its successor would take silence for a failure.
        let deadline = monotonicTime() + (hasReachedDaemon ? Self.successorTimeout : Self.firstContactTimeout)
        while link == nil && !screenCommands.isEmpty && StateFile(socket: path).exists && monotonicTime() < deadline {
            ThisProcess.sleep(seconds: 0.005)
            awaitAnswers()
        }
        write(detailsUpTo: 16 * Self.batchBytes)
        link = nil
        screenCommands = []
        details = []
        unanswered = 0
        retry.deadline = nil
    }

    private func awaitAnswers() {
        proceed()
        while unanswered > 0, (try? link?.socket.wait(for: .readable, timeout: Self.timeout))?.isEmpty == false {
            receive()
        }
    }

    private func proceed() {
        if link == nil {
            guard !screenCommands.isEmpty || !details.isEmpty else { return }
            // An update runs the same with no daemon, so its absence is not reported.
            guard let socket = try? FileDescriptor.connect(to: path),
                let watch = try? EventLoop.Watch(socket, on: loop, handler: { [unowned(unsafe) self] _ in receive() })
            else { return retry.fire(after: Self.retryInterval) }
            link = (socket, watch)
            hasReachedDaemon = true
            screenCommands = screenCommands.map { ($0.command, $0.verb, false) }
            unanswered = 0
        }
        if unanswered == 0 { write(detailsUpTo: Self.batchBytes) }
    }

    /// Sends one batch. A batch always fits the socket's buffer.
    private func write(detailsUpTo limit: Int) {
        guard let socket = link?.socket else { return }
        let output = ByteBuffer()
        func add(_ command: Command) {
            output.append(contentsOf: (command.line + "\n").utf8)
            unanswered += 1
        }
        for (command, _, isSent) in screenCommands where !isSent { add(command) }
        screenCommands = screenCommands.map { ($0.command, $0.verb, true) }
        var rest: ArraySlice<Command> = details[...]
        while output.count < limit, let line = rest.popFirst() { add(line) }
        details.removeFirst(details.count - rest.count)
        // A connection that has broken shows when it is next read, and is made again.
        if !output.isEmpty { try? output.send(to: socket) }
    }

    private func receive() {
        guard let replies = try? link?.socket.read(upTo: 16_384), !replies.isEmpty else {
            link = nil
            unanswered = 0
            return retry.fire(after: Self.retryInterval)
        }
        unanswered = max(0, unanswered - replies.count { $0 == 0x0A })
        proceed()
    }
}
