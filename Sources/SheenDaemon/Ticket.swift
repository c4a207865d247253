import Sheen
import SheenProtocol

/// A command's reply, which may come later.
package final class Ticket {
    /// As it is sent, with its line end and anything that follows it. Nil until it is known.
    package private(set) var bytes: WipedBytes?
    package private(set) var refusal: Refusal?
    /// How its question ended, if it asked one.
    private(set) var outcome: Outcome?
    /// Called when a reply that was not known at once has come.
    package var onResolve: (() -> Void)?

    init() {}

    package convenience init(_ reply: Reply) {
        self.init()
        resolve(reply)
    }

    func resolve(_ reply: Reply, followedBy payload: [UInt8] = []) {
        if case .error(let refusal) = reply { self.refusal = refusal }
        let line: WipedBytes = WipedBytes(reply.line.utf8)
        line.append(0x0A)
        line.append(contentsOf: payload)
        finish(line)
    }

    func resolve(_ outcome: Outcome) {
        self.outcome = outcome
        switch outcome {
        case .declined: resolve(.error(Refusal(.cancelled, "the person cancelled it")))
        case .chosen: resolve(.ok(outcome.choice))
        case .cancelled(let reason): resolve(.error(Refusal(.cancelled, reason)))
        case .typed(let text):
            // Put together by hand, because a secret must never be in a String.
            let line: WipedBytes = WipedBytes("ok {\"text\":".utf8)
            JSON.quote(text) { line.append($0) }
            line.append(contentsOf: "}\n".utf8)
            finish(line)
        }
    }

    private func finish(_ line: WipedBytes) {
        bytes = line
        onResolve?()
    }
}
