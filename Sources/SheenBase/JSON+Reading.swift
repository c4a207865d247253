extension JSON {
    /// Nil unless the text is one whole value.
    package init?(parsing text: some Sequence<UInt8>) {
        var reader = Reader(rest: Array(text)[...])
        guard let value = reader.value(depth: 0), reader.rest.trimmed.isEmpty else { return nil }
        self = value
    }

    private struct Reader {
        var rest: ArraySlice<UInt8>

        mutating func value(depth: Int) -> JSON? {
            guard depth < 32 else { return nil }
            if take("null") { return .null }
            if take("true") { return .bool(true) }
            if take("false") { return .bool(false) }
            if take("\"") { return restOfString().map { .string($0) } }
            let isObject: Bool = take("{")
            guard isObject || take("[") else {
                let digits: ArraySlice<UInt8> = rest.prefix { $0.isDigit || "+-.eE".utf8.contains($0) }
                rest = rest.dropFirst(digits.count)
                return Double(decimal: String(utf8: digits)).map { .number($0) }
            }
            var keys: [String] = []
            var values: [JSON] = []
            while !take(isObject ? "}" : "]") {
                guard values.isEmpty || take(",") else { return nil }
                if isObject {
                    guard take("\""), let key = restOfString(), take(":") else { return nil }
                    keys.append(key)
                }
                guard let element = value(depth: depth + 1) else { return nil }
                values.append(element)
            }
            return isObject ? .object(keys: keys, values: values) : .array(values)
        }

        private mutating func take(_ token: String) -> Bool {
            rest = rest.drop { $0.isBlank }
            guard rest.starts(with: token.utf8) else { return false }
            rest = rest.dropFirst(token.utf8.count)
            return true
        }

        private mutating func restOfString() -> String? {
            let bytes = WipedBytes()
            while true {
                rest = rest.dropFirst(bytes.appendPlainStart(of: rest))
                guard let byte = rest.popFirst() else { return nil }
                if byte == UInt8(ascii: "\"") { return bytes.string }
                if byte != UInt8(ascii: "\\") {
                    bytes.append(byte)
                } else if rest.first == UInt8(ascii: "u") {
                    var units: [UInt16] = codeUnit(after: "u").map { [$0] } ?? []
                    guard let first = units.first else { return nil }
                    if UTF16.isLeadSurrogate(first), let second = codeUnit(after: "\\u") { units.append(second) }
                    bytes.append(contentsOf: String(decoding: units, as: UTF16.self).utf8)
                } else {
                    guard let meaning = rest.popFirst().flatMap(Self.meaning) else { return nil }
                    bytes.append(meaning)
                }
            }
        }

        private static func meaning(ofEscape letter: UInt8) -> UInt8? {
            switch Unicode.Scalar(letter) {
            case "\"", "\\", "/": letter
            case "b": 0x08
            case "t": 0x09
            case "n": 0x0A
            case "f": 0x0C
            case "r": 0x0D
            default: nil
            }
        }

        private mutating func codeUnit(after prefix: String) -> UInt16? {
            let length: Int = prefix.utf8.count
            guard rest.starts(with: prefix.utf8),
                let unit = UInt16(String(utf8: rest.dropFirst(length).prefix(4)), radix: 16)
            else { return nil }
            rest = rest.dropFirst(length + 4)
            return unit
        }
    }
}
