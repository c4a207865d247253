/// Writes a JSON value on one line.
package struct JSONWriter {
    private static var quote: UInt8 { UInt8(ascii: "\"") }
    private static var backslash: UInt8 { UInt8(ascii: "\\") }

    private let isExact: Bool
    private let bytes: WipedBytes = WipedBytes()

    /// - Parameter isExact: Whether numbers are to read back as they are. If not, they have six decimals.
    package static func bytes(of value: JSON, isExact: Bool) -> [UInt8] {
        let writer = JSONWriter(isExact: isExact)
        writer.write(value)
        return writer.bytes.array
    }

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

    private func write(_ value: JSON) {
        switch value {
        case .null: bytes.append(contentsOf: "null".utf8)
        case .bool(let value): bytes.append(contentsOf: (value ? "true" : "false").utf8)
        case .number(let value): bytes.append(contentsOf: (isExact ? value.exactText : value.decimalText).utf8)
        case .string(let value): write(value)
        case .array(let values):
            bytes.append(UInt8(ascii: "["))
            for (index, value) in values.enumerated() {
                if index > 0 { bytes.append(UInt8(ascii: ",")) }
                write(value)
            }
            bytes.append(UInt8(ascii: "]"))
        case .object(let keys, let values):
            bytes.append(UInt8(ascii: "{"))
            for (index, key) in keys.enumerated() {
                if index > 0 { bytes.append(UInt8(ascii: ",")) }
                write(key)
                bytes.append(UInt8(ascii: ":"))
                write(values[index])
            }
            bytes.append(UInt8(ascii: "}"))
        }
    }

    private func write(_ text: String) {
        bytes.append(Self.quote)
        bytes.append(text) { Self.append($0, to: bytes) }
        bytes.append(Self.quote)
    }
}
