import SheenSystem

/// The commands of psplash and of busybox's fbsplash, which do not collide. As in both, anything else is ignored.
package struct FIFODecoder: CommandDecoder {
    private var line: LineBuffer = LineBuffer()

    package init() {}

    package mutating func decode(_ bytes: [UInt8]) -> [Command] {
        bytes.compactMap { line.append($0).flatMap(Self.interpret) }
    }

    package mutating func finish() -> [Command] { line.take().flatMap(Self.interpret).map { [$0] } ?? [] }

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
