import SheenSystem

/// A JSON value. Objects keep their order, so output is stable.
package enum JSON: Equatable, Sendable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object(keys: [String], values: [JSON])

    package init(_ members: KeyValuePairs<String, JSON>) {
        self = .object(keys: members.map { $0.key }, values: members.map { $0.value })
    }
    package init(_ number: Double?) { self = number.map { .number($0) } ?? .null }
    package init(_ integer: Int) { self = .number(Double(integer)) }
    package init(_ string: String?) { self = string.map { .string($0) } ?? .null }

    /// Null if there is no such member.
    package subscript(key: String) -> JSON {
        guard case .object(let keys, let values) = self, let index = keys.firstIndex(of: key) else { return .null }
        return values[index]
    }

    package var string: String? { if case .string(let value) = self { value } else { nil } }
    package var number: Double? { if case .number(let value) = self { value } else { nil } }
    package var integer: Int? { number.map { Int(rounding: $0) } }
    package var isTrue: Bool { self == .bool(true) }
    package var elements: [JSON] { if case .array(let values) = self { values } else { [] } }

    /// On one line.
    package var text: String {
        switch self {
        case .null: return "null"
        case .bool(let value): return value ? "true" : "false"
        case .number(let value): return value.decimalText
        case .string(let value):
            var bytes: [UInt8] = []
            Self.quote(value.utf8) { bytes.append($0) }
            return String(utf8: bytes)
        case .array(let values): return "[" + values.map { $0.text }.joined(separator: ",") + "]"
        case .object(let keys, let values):
            return "{" + zip(keys, values).map { JSON.string($0).text + ":" + $1.text }.joined(separator: ",") + "}"
        }
    }

    /// Writes UTF-8 as a JSON string, a byte at a time, so that a secret leaves no copy.
    package static func quote(_ text: some Sequence<UInt8>, into put: (UInt8) -> Void) {
        let (quote, backslash): (UInt8, UInt8) = (0x22, 0x5C)
        put(quote)
        for byte in text {
            if byte < 0x20 || byte == 0x7F {
                for escaped in (byte == 0x0A ? "\\n" : (byte < 0x10 ? "\\u000" : "\\u00") + String(byte, radix: 16))
                    .utf8
                { put(escaped) }
                continue
            }
            if byte == quote || byte == backslash { put(backslash) }
            put(byte)
        }
        put(quote)
    }
}
