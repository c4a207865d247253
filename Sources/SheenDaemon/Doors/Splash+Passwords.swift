import Sheen
import SheenProtocol

/// The two ways by which one of systemd's password requests can arrive, perhaps both at once.
enum PasswordDoor: String {
    case agent, plymouth
}

extension Splash {
    /// Opens a prompt, or joins the one that has come through the other door with the same words.
    func ask(_ request: PromptRequest, through door: PasswordDoor) -> Ticket {
        let other: PasswordDoor = door == .agent ? .plymouth : .agent
        let twin: Overlay? = state.overlays.all.first {
            guard case .prompt(let open, _) = $0.content else { return false }
            return $0.id.hasPrefix(other.rawValue + "-") && open.title == request.title
                && open.isSecret == request.isSecret
        }
        var named: PromptRequest = request
        named.id = twin?.id ?? state.overlays.unusedID(prefix: door.rawValue + "-")
        return perform(.ask(named), by: 0)
    }
}
