import Sheen
import SheenModel
import SheenProtocol
import SheenRunner

/// Puts systemd's password requests on the screen, such as for a LUKS volume. Each is a file that names a socket.
///
/// While there is no screen the agent takes no requests, which leaves them and the keyboard to the console's agent.
package final class PasswordAgent {
    package struct Request: Equatable {
        package var prompt: PromptRequest
        package var socket: String
        /// Who asks, and for what, such as `cryptsetup:/dev/sda2`.
        var origin: String

        /// Nil if it is malformed, has expired or has lost its asker.
        package init?(bytes: [UInt8], now: Double) {
            let lines: [String] = TextFile.lines(of: bytes)
            func field(_ name: String) -> String? { lines.compactMap { $0.after(name + "=") }.first }
            guard let socket = field("Socket") else { return nil }
            self.socket = socket
            origin = field("Id") ?? ""
            prompt = PromptRequest((field("Message") ?? "").printable)
            prompt.isSecret = field("Echo").flatMap { Bool(word: $0) } != true
            if let microseconds = field("NotAfter").flatMap({ UInt64($0) }), microseconds > 0 {
                prompt.timeout = Double(microseconds) / 1e6 - now
            }
            let hasAsker: Bool =
                field("PID").flatMap { Int32($0) }.map { $0 <= 0 || ThisProcess.canSee(process: $0) } ?? true
            let hasExpired = prompt.timeout.map { $0 <= 0 } ?? false
            guard !hasExpired, hasAsker else { return nil }
        }
    }

    private let directory: String
    private let runner: SplashRunner
    private var monitor: DirectoryMonitor?
    /// An answered request stays here, with no question, until its file has gone, so that it is not asked again.
    private var taken: [(file: String, question: PasswordQuestion?)] = []
    private var hadScreen: Bool = false
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: runner.host.loop) { [unowned(unsafe) self] in
        scan()
    }

    package init(directory: String = "/run/systemd/ask-password", for runner: SplashRunner) throws(SheenError) {
        self.directory = directory
        self.runner = runner
        try Files.makeDirectory(directory)
        monitor = try DirectoryMonitor(directory, loop: runner.host.loop) { [unowned(unsafe) self] in scan() }
        runner.onDisplaysChange = { [unowned(unsafe) self] in followScreens() }
    }

    deinit { runner.onDisplaysChange = nil }

    private func followScreens() {
        let hasScreen = !runner.host.screens.isEmpty
        if hasScreen != hadScreen { timer.fire(after: 0) }
        hadScreen = hasScreen
    }

    private func readRequests() -> [(file: String, request: Request)] {
        Files.names(in: directory).filter { $0.hasPrefix("ask.") }.compactMap { name in
            // The asker may have withdrawn the file since it was listed.
            guard let bytes = try? Files.readWithoutWaiting(directory + "/" + name, limit: Limit.lineBytes) else {
                return nil
            }
            return Request(bytes: bytes, now: runner.now).map { (name, $0) }
        }
    }

    func scan() {
        let requests = runner.host.screens.isEmpty ? [] : readRequests()
        for (file, question) in taken where !requests.contains(where: { $0.file == file }) {
            taken.removeAll { $0.file == file }
            question?.withdraw()
        }
        for (file, request) in requests where !taken.contains(where: { $0.file == file }) {
            let question = PasswordQuestion(request.prompt, from: .agent, origin: request.origin, on: runner) {
                [unowned(unsafe) self] in answer(request, from: file, with: $0)
            }
            taken.append((file, question))
        }
        // Polls each second, since an asker that is killed leaves its file behind, and no event reports that.
        timer.deadline = taken.isEmpty ? nil : runner.now + 1
    }

    private func answer(_ request: Request, from file: String, with reply: PendingReply) {
        guard let index = taken.firstIndex(where: { $0.file == file }) else { return }
        taken[index].question = nil
        // A prompt that was refused, as at the limit of questions, is retried in the next scan.
        if reply.outcome == nil { taken.remove(at: index) }
        // If the prompt has only been taken off the screen, another agent may still answer the request.
        guard reply.text != nil || reply.outcome == .declined else { return }
        let datagram = WipedBytes([UInt8(ascii: reply.text == nil ? "-" : "+")])
        datagram.append(contentsOf: reply.text ?? WipedBytes())
        do {
            try datagram.send(to: FileDescriptor.connect(to: request.socket, .datagram))
        } catch {
            runner.host.log.warning("a password request cannot be answered: \(error.description)")
        }
    }
}
