import Sheen
import SheenModel
import SheenProtocol
import SheenRunner

/// One of Plymouth's clients. Unlike Sheen's own clients, it gets each reply as soon as that is known, even if earlier
/// requests are still open.
final class PlymouthConnection {
    /// A client with more than this unread is not reading, and gets no more.
    private static var backlogBytes: Int { 65_536 }

    private let socket: FileDescriptor
    private let peer: Peer
    private unowned(unsafe) let server: PlymouthServer
    private var watch: EventLoop.Watch?
    private var input: [UInt8] = []
    private let output: WipedBytes = WipedBytes()
    private var questions: [(number: Int64, question: PasswordQuestion)] = []
    private var lastQuestion: Int64 = 0

    init(_ socket: FileDescriptor, of server: PlymouthServer) throws(SheenError) {
        self.socket = socket
        self.peer = try socket.peer()
        self.server = server
        watch = try EventLoop.Watch(socket, on: server.runner.host.loop) { [unowned(unsafe) self] _ in proceed()
        }
    }

    var isRoot: Bool { peer.user == 0 }

    func reply(_ reply: PlymouthReply, _ payload: WipedBytes = WipedBytes()) {
        if output.count < Self.backlogBytes { reply.write(payload, to: output) }
        flush()
    }

    /// systemd writes and leaves, so a failure to send is no reason to stop reading.
    private func flush() {
        if !output.isEmpty && (try? output.send(to: socket)) == nil { output.removeAll() }
        watch?.interest = output.isEmpty ? .readable : [.readable, .writable]
    }

    private func proceed() {
        flush()
        let more: [UInt8]?
        do { more = try socket.read(upTo: 1024) } catch { more = [] }
        guard more != [] else { return close() }
        var rest: ArraySlice<UInt8> = (input + (more ?? []))[...]
        while case .request(let request, let length) = PlymouthRequest.parse(rest) {
            rest = rest.dropFirst(length)
            carryOut(request)
        }
        input = Array(rest)
        if PlymouthRequest.parse(rest) == .malformed { close() }
    }

    /// Hanging up is the only way in which systemd withdraws a prompt.
    private func close() {
        for (_, question) in questions { question.withdraw() }
        watch = nil
        server.forget(self)
    }

    private func carryOut(_ request: PlymouthRequest) {
        let runner: SplashRunner = server.runner
        guard isRoot, let kind = request.kind else { return reply(.refused) }
        switch kind {
        case .password, .question: return ask(request.argument ?? "", isSecret: kind == .password)
        case .watchKeys: return server.watch(keys: request.argument, for: self)
        case .ignoreKeys: server.ignore(keys: request.argument)
        case .hasActiveTerminal: return reply(runner.host.screens.isEmpty ? .refused : .done)
        case .cachedPasswords:
            let list = WipedBytes()
            for password in server.passwords {
                list.append(contentsOf: password)
                list.append(0)
            }
            return reply(list.isEmpty ? .noAnswer : .answers, list)
        case .reload: _ = runner.perform(.theme(runner.model.theme ?? server.theme), by: 0)
        // The boot's follower already puts systemd's units in the details.
        case .status where peer.process == 1: break
        default:
            let command: Command? = request.command(
                in: runner.model.splash.mode, showing: runner.model.splash.message, note: runner.model.splash.note)
            if let command { _ = runner.perform(command, by: 0) }
        }
        reply(.done)
    }

    private func ask(_ title: String, isSecret: Bool) {
        var prompt = PromptRequest(title.printable)
        prompt.isSecret = isSecret
        lastQuestion += 1
        let question = PasswordQuestion(prompt, from: .plymouth, on: server.runner) {
            [unowned(unsafe) self, lastQuestion] answer in
            if let text = answer.text {
                if isSecret { server.remember(text) }
                reply(.answer, text)
            } else if answer.outcome == .declined {
                reply(.answer, WipedBytes([PlymouthReply.cancellation]))
            } else {
                reply(.noAnswer)
            }
            questions.removeAll { $0.number == lastQuestion }
        }
        questions.append((lastQuestion, question))
    }
}
