import SheenBase
import SheenModel
import SheenProtocol

/// A command's reply, which may come later.
package final class PendingReply {
    /// The reply as it is sent, with its line end and any payload. Nil until it is known.
    package private(set) var bytes: WipedBytes?
    package private(set) var refusal: Refusal?
    /// Called when a reply that was not known at once has come.
    package var onResolve: (() -> Void)?

    let request: Request.ID
    /// How its question ended, if it asked one.
    package private(set) var outcome: Outcome?
    /// What was typed, if its question was a prompt and was answered.
    package private(set) var text: WipedBytes?

    init(request: Request.ID) { self.request = request }

    func resolve(_ reply: Reply, followedBy payload: [UInt8] = []) {
        if case .error(let refusal) = reply { self.refusal = refusal }
        let line = reply.bytes
        line.append(contentsOf: payload)
        finish(line)
    }

    func resolve(_ outcome: Outcome, typedText: TypedText) {
        self.outcome = outcome
        if let refusal = outcome.refusal { return resolve(.error(refusal)) }
        guard let prompt = outcome.prompt else { return resolve(.ok(outcome.choice)) }
        text = typedText[prompt]
        // Put together by hand, because a secret must never be in a String.
        let line = WipedBytes("ok {\"text\":".utf8)
        JSONWriter.append(typedText[prompt], to: line)
        let otherMembers = outcome.choice.map { "," + String(utf8: $0.text.utf8.dropFirst()) } ?? "}"
        line.append(contentsOf: (otherMembers + "\n").utf8)
        finish(line)
    }

    private func finish(_ line: WipedBytes) {
        bytes = line
        onResolve?()
    }
}
