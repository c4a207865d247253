import SheenBase
import SheenProtocol

/// The words of a call to `plymouth`, read as Plymouth's own client reads them.
///
/// Flags come first, and then a command with its options. Whatever is not understood ends the reading, and is no error.
struct PlymouthCall {
    /// An option takes a value if its name ends in `=`.
    struct Subcommand {
        let name: String
        let kind: PlymouthRequest.Kind
        var options: [String] = []
    }

    /// Of the flags that send a request, only the first in this order counts.
    static var flags: [(name: String, kind: PlymouthRequest.Kind?)] {
        [
            ("show-splash", .show), ("hide-splash", .hide), ("quit", .quit), ("ping", .ping),
            ("has-active-vt", .hasActiveTerminal), ("update=", .status), ("ask-for-password", .password),
            ("ignore-keystroke=", .ignoreKeys), ("sysinit", .rootIsWritable), ("newroot=", .newRoot),
            ("details", .error), ("wait", nil), ("debug", nil), ("help", nil), ("get-splash-plugin-path", nil),
        ]
    }

    static var subcommands: [Subcommand] {
        let asking: [String] = ["prompt=", "command=", "number-of-tries=", "dont-pause-progress"]
        return [
            Subcommand(name: "change-mode", kind: .changeMode, options: PlymouthRequest.modes.map { $0.name }),
            Subcommand(name: "system-update", kind: .systemUpdate, options: ["progress="]),
            Subcommand(name: "update", kind: .status, options: ["status="]),
            Subcommand(name: "update-root-fs", kind: .newRoot, options: ["new-root-dir=", "read-write"]),
            Subcommand(name: "show-splash", kind: .show),
            Subcommand(name: "hide-splash", kind: .hide),
            Subcommand(name: "ask-for-password", kind: .password, options: asking),
            Subcommand(name: "ask-question", kind: .question, options: asking),
            Subcommand(name: "display-message", kind: .message, options: ["text="]),
            Subcommand(name: "message", kind: .message, options: ["text="]),
            Subcommand(name: "hide-message", kind: .hideMessage, options: ["text="]),
            Subcommand(name: "watch-keystroke", kind: .watchKeys, options: ["keys=", "command="]),
            Subcommand(name: "ignore-keystroke", kind: .ignoreKeys, options: ["keys="]),
            Subcommand(name: "pause-progress", kind: .pause),
            Subcommand(name: "unpause-progress", kind: .unpause),
            Subcommand(name: "report-error", kind: .error),
            Subcommand(name: "reload", kind: .reload),
            Subcommand(name: "deactivate", kind: .deactivate),
            Subcommand(name: "reactivate", kind: .reactivate),
            Subcommand(name: "quit", kind: .quit, options: ["retain-splash"]),
        ]
    }

    let globals: PlymouthOptions
    let options: PlymouthOptions
    private let subcommand: Subcommand?

    init(_ words: [String]) {
        var rest: ArraySlice<String> = words[...]
        globals = PlymouthOptions(taking: &rest, named: Self.flags.map { $0.name })
        let name: String? = rest.popFirst()
        subcommand = Self.subcommands.first { $0.name == name }
        options = PlymouthOptions(taking: &rest, named: (subcommand?.options ?? []) + ["help"])
    }

    /// What is to be sent, in order.
    func requests() throws(SheenError) -> [PlymouthRequest] {
        let flagged: [PlymouthRequest] = Self.flags.compactMap { flag in
            guard let kind = flag.kind, let value = globals[flag.name.pieces(separatedBy: "=")[0]] else { return nil }
            return PlymouthRequest(kind, flag.name.hasSuffix("=") || kind == .quit ? value : nil)
        }
        guard let kind = subcommand?.kind else { return Array(flagged.prefix(1)) }
        return flagged.prefix(1) + (try requests(for: kind))
    }

    private func requests(for kind: PlymouthRequest.Kind) throws(SheenError) -> [PlymouthRequest] {
        switch kind {
        case .changeMode:
            guard let mode = PlymouthRequest.modes.first(where: { options.has($0.name) }) else {
                throw SheenError("change-mode needs \(PlymouthRequest.modes.map { "--" + $0.name }.alternatives)")
            }
            return [PlymouthRequest(kind, mode.name)]
        case .systemUpdate:
            let percent: Int32 = options.integer("progress") ?? 0
            guard (0...100).contains(percent) else {
                throw SheenError("--progress must be from 0 to 100, not \(percent)")
            }
            return [PlymouthRequest(kind, String(percent))]
        case .newRoot:
            let move: [PlymouthRequest] = options["new-root-dir"].map { [PlymouthRequest(kind, $0)] } ?? []
            return move + (options.has("read-write") ? [PlymouthRequest(.rootIsWritable)] : [])
        case .quit: return [PlymouthRequest(kind, options.has("retain-splash") ? "\u{1}" : "")]
        default: return [PlymouthRequest(kind, ["status", "prompt", "text", "keys"].compactMap { options[$0] }.first)]
        }
    }
}
