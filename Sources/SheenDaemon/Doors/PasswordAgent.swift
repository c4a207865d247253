import Sheen
import SheenProtocol

/// Puts systemd's password requests on the screen, such as for a LUKS volume. Each is a file that names a socket.
///
/// While there is no screen it takes none, which leaves them and the keyboard to the console's agent.
package final class PasswordAgent {
    package struct Request: Equatable {
        package var prompt: PromptRequest
        package var socket: String

        /// Nil if it is malformed, has expired or has lost its asker.
        package init?(bytes: [UInt8], now: Double) {
            let lines: [String] = TextFile.lines(of: bytes)
            func field(_ name: String) -> String? { lines.compactMap { $0.after(name + "=") }.first }
            guard let socket = field("Socket") else { return nil }
            (self.socket, prompt) = (socket, PromptRequest((field("Message") ?? "").printable))
            prompt.isSecret = field("Echo").flatMap { Bool(word: $0) } != true
            if let microseconds = field("NotAfter").flatMap({ UInt64($0) }), microseconds > 0 {
                prompt.timeout = Double(microseconds) / 1e6 - now
            }
            let hasAsker: Bool =
                field("PID").flatMap { Int32($0) }.map { $0 <= 0 || ThisProcess.canSee(process: $0) } ?? true
            guard prompt.timeout ?? 1 > 0, hasAsker else { return nil }
        }
    }

    private let directory: String
    private let splash: Splash
    private var monitor: DirectoryMonitor?
    /// An answered request stays here until its file has gone, so that it is not asked again.
    private var taken: [(file: String, ticket: Ticket)] = []
    private var hadScreen: Bool = false
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: splash.application.loop) { [unowned(unsafe) self] in
        scan()
    }

    package init(directory: String = "/run/systemd/ask-password", for splash: Splash) throws(SheenError) {
        (self.directory, self.splash) = (directory, splash)
        try Files.makeDirectory(directory)
        monitor = try DirectoryMonitor(directory, loop: splash.application.loop) { [unowned(unsafe) self] in scan() }
    }

    deinit { for (_, ticket) in taken { ticket.onResolve = nil } }

    /// To be called whenever the screens may have changed.
    package func followScreens() {
        guard hadScreen == splash.application.screens.isEmpty else { return }
        hadScreen.toggle()
        timer.fire(after: 0)
    }

    private func scan() {
        let names: [String] =
            splash.application.screens.isEmpty ? [] : Files.names(in: directory).filter { $0.hasPrefix("ask.") }
        let requests: [(file: String, request: Request)] = names.compactMap { name in
            (try? Files.read(directory + "/" + name, limit: Limit.lineBytes)).flatMap {
                Request(bytes: $0, now: splash.now)
            }.map { (name, $0) }
        }
        for (file, ticket) in taken where !requests.contains(where: { $0.file == file }) {
            ticket.onResolve = nil
            splash.withdraw(ticket)
            taken.removeAll { $0.file == file }
        }
        for (file, request) in requests where !taken.contains(where: { $0.file == file }) {
            let ticket: Ticket = splash.ask(request.prompt, through: .agent)
            ticket.onResolve = { [unowned(unsafe) self] in answer(request, from: file) }
            if ticket.bytes == nil { taken.append((file, ticket)) }
        }
        // An asker that is killed leaves its file behind, and nothing says so.
        timer.deadline = taken.isEmpty ? nil : splash.now + 1
    }

    private func answer(_ request: Request, from file: String) {
        guard let index = taken.firstIndex(where: { $0.file == file }), let outcome = taken[index].ticket.outcome else {
            return
        }
        // The ticket holds the secret.
        taken[index].ticket = Ticket(.ok(nil))
        let reply: WipedBytes = WipedBytes()
        switch outcome {
        case .typed(let text):
            reply.append(UInt8(ascii: "+"))
            reply.append(contentsOf: text)
        case .declined:
            reply.append(UInt8(ascii: "-"))
        case .chosen, .cancelled:
            // Another agent may still answer it.
            return
        }
        try? reply.send(to: FileDescriptor.connect(to: request.socket, .datagram))
    }
}
