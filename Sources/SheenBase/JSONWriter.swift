/// Writes a JSON value on one line, at one go or a part at a time.
package struct JSONWriter {
    private static var quote: UInt8 { UInt8(ascii: "\"") }
    private static var backslash: UInt8 { UInt8(ascii: "\\") }

    private let isExact: Bool
    private let bytes: WipedBytes = WipedBytes()
    /// The arrays and objects that have been begun, from the outermost. An array has no keys.
    private var open: [(keys: [String]?, values: [JSON], written: Int)] = []

    /// - Parameter isExact: Whether numbers are to read back as they are. If not, they have six decimals.
    package init(_ value: JSON, isExact: Bool) {
        self.isExact = isExact
        begin(value)
    }

    /// Writes about so many more bytes, and gives them all if that was the end.
    package mutating func proceed(bytes count: Int) -> [UInt8]? {
        let start = bytes.count
        while bytes.count - start < count, let (keys, values, written) = open.last {
            guard written < values.count else {
                bytes.append(keys == nil ? UInt8(ascii: "]") : UInt8(ascii: "}"))
                open.removeLast()
                continue
            }
            open[open.count - 1].written += 1
            if written > 0 { bytes.append(UInt8(ascii: ",")) }
            if let keys {
                write(keys[written])
                bytes.append(UInt8(ascii: ":"))
            }
            begin(values[written])
        }
        return open.isEmpty ? bytes.array : nil
    }

    package consuming func finish() -> [UInt8] { proceed(bytes: .max) ?? [] }

    /// Appends a secret as a JSON string, a byte at a time, so that it leaves no copy.
    package static func append(_ secret: WipedBytes, to output: WipedBytes) {
        output.append(quote)
        for byte in secret { append(byte, to: output) }
        output.append(quote)
    }

    private static func append(_ byte: UInt8, to output: WipedBytes) {
        switch byte {
        case quote, backslash, 0x0A:
            output.append(backslash)
            output.append(byte == 0x0A ? UInt8(ascii: "n") : byte)
        case ..<0x20, 0x7F:
            output.append(contentsOf: ((byte < 0x10 ? "\\u000" : "\\u00") + String(byte, radix: 16)).utf8)
        default: output.append(byte)
        }
    }

    private mutating func begin(_ value: JSON) {
        switch value {
        case .null: bytes.append(contentsOf: "null".utf8)
        case .bool(let value): bytes.append(contentsOf: (value ? "true" : "false").utf8)
        case .number(let value): bytes.append(contentsOf: (isExact ? value.exactText : value.decimalText).utf8)
        case .string(let value): write(value)
        case .array(let values):
            bytes.append(UInt8(ascii: "["))
            open.append((nil, values, 0))
        case .object(let keys, let values):
            bytes.append(UInt8(ascii: "{"))
            open.append((keys, values, 0))
        }
    }

    private func write(_ text: String) {
        bytes.append(Self.quote)
        bytes.append(text) { Self.append($0, to: bytes) }
        bytes.append(Self.quote)
    }
}
