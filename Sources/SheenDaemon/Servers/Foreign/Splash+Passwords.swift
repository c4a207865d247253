import Sheen
import SheenModel

/// The two ways by which one of systemd's password requests can arrive, perhaps both at once.
enum PasswordSource: String {
    case agent, plymouth
}

extension Splash {
    /// A question that comes back within so many seconds of its answer is taken for another try.
    private static var retrySeconds: Double { 60 }

    /// Opens a prompt, or joins the one that has come from the other source with the same words.
    func ask(_ request: PromptRequest, from source: PasswordSource) -> PendingReply {
        let other: PasswordSource = source == .agent ? .plymouth : .agent
        let twin = model.overlays.all.first {
            guard case .prompt(let open) = $0.request, $0.id.hasPrefix(other.rawValue + "-") else { return false }
            return open.title == request.title && open.isSecret == request.isSecret
        }
        var named = request
        named.id = twin?.id ?? model.overlays.unusedID(prefix: source.rawValue + "-")
        // Neither source says why it asks again.
        if let lastPassword, lastPassword.title == request.title, request.isSecret, !request.title.isEmpty {
            named.isRetry = now - lastPassword.time < Self.retrySeconds
        }
        return perform(.open(.prompt(named)), by: 0)
    }
}
