import SheenBase

/// One request on Plymouth's socket: a letter, and perhaps a text of up to 254 bytes.
package struct PlymouthRequest: Equatable {
    package enum Kind: Unicode.Scalar, CaseIterable {
        case ping = "P"
        case status = "U"
        case changeMode = "C"
        case systemUpdate = "u"
        case rootIsWritable = "S"
        case newRoot = "R"
        case show = "$"
        case hide = "H"
        case message = "M"
        case hideMessage = "m"
        case pause = "A"
        case unpause = "a"
        case error = "!"
        case reload = "l"
        case hasActiveTerminal = "V"
        case reactivate = "r"
        case deactivate = "D"
        case quit = "Q"
        case password = "*"
        case cachedPasswords = "c"
        case question = "W"
        case watchKeys = "K"
        case ignoreKeys = "L"
    }

    package enum Parsed: Equatable {
        case request(PlymouthRequest, length: Int)
        case incomplete
        /// There is no way to find the next request after this.
        case malformed
    }

    /// In the abstract namespace.
    package static var socketPath: String { "@/org/freedesktop/plymouthd" }

    /// Nil for a letter that is not known.
    package let kind: Kind?
    package let argument: String?

    package init(_ kind: Kind?, _ argument: String? = nil) {
        self.kind = kind
        self.argument = argument?.cut(toBytes: 254)
    }

    /// The request that the bytes start with.
    package static func parse(_ bytes: ArraySlice<UInt8>) -> Parsed {
        let head: [UInt8] = Array(bytes.prefix(3))
        guard head.count >= 2 else { return .incomplete }
        let kind: Kind? = Kind(rawValue: Unicode.Scalar(head[0]))
        guard head[1] != 0 else { return .request(PlymouthRequest(kind), length: 2) }
        guard head[1] == 2, head.last != 0 else { return .malformed }
        guard head.count == 3, bytes.count >= 3 + Int(head[2]) else { return .incomplete }
        let text: ArraySlice<UInt8> = bytes.dropFirst(3).prefix(Int(head[2]))
        guard text.last == 0 else { return .malformed }
        return .request(PlymouthRequest(kind, String(utf8: text.prefix { $0 != 0 })), length: 3 + text.count)
    }

    package var bytes: [UInt8] {
        let letter = UInt8(ascii: kind?.rawValue ?? "?")
        guard let text = argument?.utf8.prefix(254) else { return [letter, 0] }
        return [letter, 2, UInt8(text.count + 1)] + text + [0]
    }

    /// The command that the request stands for, given the splash's mode, message and note. Nil if it changes nothing,
    /// or involves more than the splash.
    package func command(in mode: SplashMode, showing message: String, note: String? = nil) -> Command? {
        let text: String = (argument ?? "").printable
        switch kind {
        case .status: return Self.command(forStatus: text, showing: message)
        case .changeMode:
            let wanted: SplashMode? = Self.modes.first { $0.name == text }?.mode
            return wanted == mode ? nil : wanted.map { .mode($0) }
        case .systemUpdate:
            return mode == .update
                ? .progress(Double(Int(text).flatMap { (0...100).contains($0) ? $0 : nil } ?? 0)) : nil
        // Sheen does not pass Control-C on to the disk check, so fsckd's offer to cancel with it is not shown.
        case .message where text.hasPrefix("fsckd-cancel-msg:"): return nil
        // Ubuntu's themes show a text that starts with `keys:` at the bottom, where it says which keys to press.
        case .message: return text.after("keys:").map { .note($0) } ?? .message(text)
        case .hideMessage:
            if let keys = text.after("keys:") { return keys == note ? .note("") : nil }
            return text == message ? .message("") : nil
        case .show, .reactivate: return .resume
        case .hide: return .hide
        case .deactivate: return .release
        case .quit: return argument == "\u{1}" ? .handOver() : .quit()
        default: return nil
        }
    }

    /// Debian's systemd-fsckd sends `fsckd:DISKS:PERCENT:TEXT`, and Ubuntu's checks `fsck:DEVICE:PERCENT`.
    private static func command(forStatus text: String, showing message: String) -> Command? {
        let fields: [String] = text.pieces(separatedBy: ":")
        if fields[0] == "fsckd" && fields.count > 1 { return .message(fields.dropFirst(3).joined(separator: ":")) }
        guard fields[0] == "fsck", fields.count > 2, let percent = Double(decimal: fields[fields.count - 1].trimmed)
        else { return .log(text) }
        let label: String = fields.dropFirst().dropLast().joined(separator: ":") + ": "
        guard percent < 100 else { return message.hasPrefix(label) ? .message("") : nil }
        return .message(label + "\(Int(rounding: max(0, percent), .down))%")
    }

    package static var modes: [(name: String, mode: SplashMode)] {
        [
            ("boot-up", .boot), ("shutdown", .shutdown), ("reboot", .reboot), ("updates", .update),
            ("system-upgrade", .update),
            ("firmware-upgrade", .update), ("system-reset", .update),
        ]
    }
}

/// The first byte of a reply on Plymouth's socket. Answers go on with a 32-bit length and their bytes.
package enum PlymouthReply: UInt8 {
    case answer = 0x02
    case noAnswer = 0x05
    case done = 0x06
    /// Several answers, each of which ends with a NUL.
    case answers = 0x09
    case refused = 0x15

    /// The answer that stands for Control-C.
    package static var cancellation: UInt8 { 0x03 }

    package var hasPayload: Bool { self == .answer || self == .answers }

    package func write(_ payload: WipedBytes = WipedBytes(), to output: WipedBytes) {
        output.append(rawValue)
        guard hasPayload else { return }
        output.append(contentsOf: [0, 8, 16, 24].map { UInt8(truncatingIfNeeded: payload.count >> $0) })
        output.append(contentsOf: payload)
    }
}
