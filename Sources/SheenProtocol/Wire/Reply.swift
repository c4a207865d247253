import SheenBase

/// The daemon's one line in answer to a command.
package enum Reply: Equatable, Sendable {
    case ok(JSON?)
    case error(Refusal)

    package var line: String {
        switch self {
        case .ok(let json): json.map { "ok " + $0.text } ?? "ok"
        case .error(let refusal): "error \(refusal.code.name) \(refusal.description)"
        }
    }

    /// As it is sent.
    package var bytes: WipedBytes { WipedBytes((line + "\n").utf8) }

    package init?(line: String) {
        if line == "ok" {
            self = .ok(nil)
        } else if let json = line.after("ok ").flatMap({ JSON(parsing: $0.utf8) }) {
            self = .ok(json)
        } else if let words = line.after("error ")?.pieces(separatedBy: " ") {
            self = .error(Refusal(Refusal.Code(name: words[0]), words.dropFirst().joined(separator: " ")))
        } else {
            return nil
        }
    }
}
