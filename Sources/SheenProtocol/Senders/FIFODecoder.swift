import SheenBase

/// Decodes the commands of psplash and of busybox's fbsplash, which do not collide. As in both, anything else is
/// ignored.
///
/// A command ends with a line feed or a NUL. `psplash-write` ends its one command with a NUL, so a message from it can
/// have several lines. The lines after a `MSG` are therefore held until it is known which kind of writer this is.
package struct FIFODecoder: CommandDecoder {
    /// The most bytes in a line, whose excess is dropped. Held lines that add up to more are released without a NUL.
    private static var capacity: Int { 4096 }

    private var line: [UInt8] = []
    /// A `MSG`, and the lines since.
    private var held: [String] = []
    private var heldBytes: Int = 0

    package init() {}

    /// Whether lines are waiting for a NUL. If none comes soon, call ``releaseLines()``.
    package var isHoldingLines: Bool { !held.isEmpty }

    package mutating func decode(_ bytes: [UInt8]) -> [Command] {
        var commands: [Command] = []
        for byte in bytes {
            if byte == 0x0A || byte == 0 {
                commands += endLine()
                if byte == 0 { commands += endMessage() }
            } else if line.count < Self.capacity {
                line.append(byte)
            }
        }
        return commands
    }

    package mutating func finish() -> [Command] { endLine() + releaseLines() }

    /// Takes each line that is waiting as a command.
    package mutating func releaseLines() -> [Command] { takeHeld().flatMap(Self.commands) }

    private mutating func endLine() -> [Command] {
        let text = String(utf8: line)
        let length: Int = line.count
        line.removeAll(keepingCapacity: true)
        guard isHoldingLines || text.printable.hasPrefix("MSG ") else { return Self.commands(in: text) }
        held.append(text)
        heldBytes += length + 1
        return heldBytes > Self.capacity ? releaseLines() : []
    }

    private mutating func endMessage() -> [Command] {
        let lines: [String] = takeHeld().map { $0.printable }
        let text: String = lines.filter { !Self.isExactCommand($0) }.joined(separator: "\n")
        return ([text] + lines.filter(Self.isExactCommand)).compactMap(Self.interpret)
    }

    private mutating func takeHeld() -> [String] {
        defer {
            held = []
            heldBytes = 0
        }
        return held
    }

    private static func isExactCommand(_ text: String) -> Bool {
        text == "QUIT" || text.after("PROGRESS ").flatMap { Int($0) } != nil
    }

    private static func commands(in line: String) -> [Command] {
        line.pieces(separatedBy: "\r").compactMap { interpret($0.printable) }
    }

    private static func interpret(_ text: String) -> Command? {
        if let message = text.after("MSG "), !message.isEmpty { return .message(message.trimmed) }
        if let amount = text.after("PROGRESS ")?.trimmed, !amount.isEmpty {
            // psplash fills a negative amount from the right.
            return .percent(wholeNumber(amount.after("-") ?? amount.after("+") ?? amount) ?? 0)
        }
        if text.pieces(separatedBy: " ")[0] == "QUIT" || text.hasPrefix("exit") { return .quit() }
        return wholeNumber(text).flatMap { $0 <= 100 ? .progress($0) : nil }
    }

    private static func wholeNumber(_ text: String) -> Double? {
        Double(decimal: String(utf8: text.utf8.prefix { $0.isDigit }))
    }
}
