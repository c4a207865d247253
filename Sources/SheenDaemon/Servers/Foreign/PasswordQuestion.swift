import Sheen
import SheenBehaviors
import SheenModel
import SheenProtocol
import SheenRunner

/// One request for a password, from systemd or through Plymouth's socket, until it is answered or this object is
/// released.
///
/// A disk's passphrase is asked for again after Cancel, since a refusal would end the boot.
final class PasswordQuestion {
    /// The two ways by which one of systemd's requests can arrive, perhaps both at once.
    enum Source: String {
        case agent, plymouth
    }

    /// A question that comes back within this many seconds of its answer is taken for a retry.
    private static var retrySeconds: Double { 60 }

    private let request: PromptRequest
    private let source: Source
    private let isForDisk: Bool
    private let deadline: Double?
    private let runner: SplashRunner
    private let onEnd: (PendingReply) -> Void
    private var reply: PendingReply?
    /// The id of its prompt.
    private var id: String = ""
    private var serialPrompts: [SerialPrompt] = []
    /// Defers ``ask()`` to a later turn, since the model cannot take a command while it is running the last one's
    /// effects.
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: runner.host.loop) { [unowned(unsafe) self] in
        ask()
    }

    /// - Parameters:
    ///   - origin: What the request says of its asker, if anything.
    ///   - onEnd: Gets the prompt's reply. It is never called before this returns.
    init(
        _ request: PromptRequest, from source: Source, origin: String = "", on runner: SplashRunner,
        onEnd: @escaping (PendingReply) -> Void
    ) {
        self.request = request
        self.source = source
        self.runner = runner
        self.onEnd = onEnd
        deadline = request.timeout.map { runner.now + $0 }
        // Plymouth's requests say nothing of their asker, but no program that unlocks disks translates its prompt.
        let words = (origin + " " + request.title).asciiLowercased
        isForDisk = request.isSecret && ["crypt", "luks", "disk", "/dev/"].contains(where: words.includes)
        ask()
    }

    deinit { reply?.onResolve = nil }

    /// Takes its prompt away, unless the other source is still waiting for it.
    func withdraw() {
        timer.deadline = nil
        serialPrompts = []
        guard let reply = reply.take() else { return }
        reply.onResolve = nil
        runner.withdraw(reply)
    }

    /// Opens a prompt, or joins the one that has come from the other source with the same words.
    private func ask() {
        guard reply == nil else { return finish() }
        let other: Source = source == .agent ? .plymouth : .agent
        let twin = runner.model.overlays.all.first {
            guard case .prompt(let open) = $0.request, $0.owner == 0 else { return false }
            return $0.id.hasPrefix(other.rawValue + "-") && open.title == request.title
                && open.isSecret == request.isSecret
        }
        var named = request
        id = twin?.id ?? runner.model.overlays.unusedID(prefix: source.rawValue + "-")
        named.id = id
        named.timeout = deadline.map { max(0, $0 - runner.now) }
        // Neither source says why it asks again.
        if let last = runner.lastPassword, last.title == request.title, request.isSecret, !request.title.isEmpty {
            named.isRetry = runner.now - last.time < Self.retrySeconds
        }
        let pending = runner.perform(.open(.prompt(named)), by: 0)
        reply = pending
        guard pending.bytes == nil else { return timer.fire(after: 0) }
        pending.onResolve = { [unowned(unsafe) self] in finish() }
        guard isForDisk, twin == nil, runner.usesSerialConsoles else { return }
        serialPrompts = SerialPrompt.all(asking: request.title, on: runner.host.loop) { [unowned(unsafe) self] in
            runner.submit($0, toPrompt: id)
        }
    }

    private func finish() {
        guard let reply = reply.take() else { return }
        serialPrompts = []
        guard !isForDisk || reply.outcome != .declined else { return timer.fire(after: 0) }
        if reply.text != nil { runner.lastPassword = (request.title, runner.now) }
        // The owner releases this object in `onEnd`.
        withExtendedLifetime(self) { onEnd(reply) }
    }
}

extension SplashRunner {
    /// Answers one of root's prompts with a text that has been typed somewhere else.
    fileprivate func submit(_ text: WipedBytes, toPrompt id: String) {
        guard let prompt = model.overlays.all.first(where: { $0.owner == 0 && $0.id == id }) else { return }
        typedText.replace(prompt.serial, with: text)
        send(.gesture(.pressButton(.ok), on: prompt.serial))
    }
}
