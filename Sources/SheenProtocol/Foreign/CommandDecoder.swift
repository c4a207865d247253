import SheenSystem

/// Translates another program's output into commands. How the bytes are cut into reads makes no difference.
package protocol CommandDecoder {
    mutating func decode(_ bytes: [UInt8]) -> [Command]
    /// At the end of the stream.
    mutating func finish() -> [Command]
}

/// Gathers a line at a time. What does not fit is dropped, so an endless line costs nothing.
struct LineBuffer {
    private static var capacity: Int { 4096 }

    private(set) var bytes: [UInt8] = []

    /// The line, if this byte ends it.
    mutating func append(_ byte: UInt8) -> String? {
        guard byte != 0x0A && byte != 0x0D && byte != 0 else { return take() }
        if bytes.count < Self.capacity { bytes.append(byte) }
        return nil
    }

    /// Without the sequences that colour a terminal or move its cursor. Nil if it is empty.
    mutating func take() -> String? {
        defer { bytes.removeAll(keepingCapacity: true) }
        var (text, rest): ([UInt8], ArraySlice<UInt8>) = ([], bytes[...])
        while let byte = rest.popFirst() {
            if byte == 0x1B && rest.first == UInt8(ascii: "[") {
                rest = rest.dropFirst().drop { $0 < 0x40 }.dropFirst()
            } else {
                text.append(byte)
            }
        }
        return text.isEmpty ? nil : String(utf8: text).printable
    }
}

extension String {
    /// The number that it starts with, and what follows that.
    var leadingNumber: (value: Double, rest: String)? {
        let digits: [UInt8] = Array(utf8.prefix { $0.isDigit || $0 == UInt8(ascii: ".") || $0 == UInt8(ascii: ",") })
        guard digits.first?.isDigit == true, let value = Double(decimal: String(utf8: digits)) else { return nil }
        return (value, String(utf8: utf8.dropFirst(digits.count)))
    }
}

extension Command {
    /// Progress from a sender whose numbers may be anything.
    static func percent(_ value: Double) -> Command { .progress(value.clamped(to: 0...100)) }
}
