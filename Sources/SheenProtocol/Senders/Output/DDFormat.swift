import SheenBase

/// `dd status=progress`. In every language, the first number is the count of bytes, and the speed comes last.
enum DDFormat {
    static func read(_ text: String, totalBytes: Double?) -> [Command]? {
        // Words can come before the count, but a colon means an error, and a percent sign another tool.
        guard text.hasSuffix("/s"), !text.utf8.contains(where: { $0 == UInt8(ascii: ":") || $0 == UInt8(ascii: "%") }),
            let bytes = Double(decimal: String(utf8: text.utf8.drop { !$0.isDigit }.prefix { $0.isDigit }))
        else { return nil }
        let transfer = Transfer(bytes: bytes, total: totalBytes, speed: Figures(in: text).transfer.speed)
        return [totalBytes.map { .percent(100 * bytes / $0) } ?? .pulse, .transfer(transfer)]
    }

    /// As in `3+1 records in`.
    static func isCountOfRecords(_ text: String) -> Bool {
        let parts: [String] = text.pieces(separatedBy: "+")
        return parts.count == 2 && parts[0].utf8.last?.isDigit == true && parts[1].utf8.first?.isDigit == true
            && !text.utf8.contains { ":.-".utf8.contains($0) }
    }
}
