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
            var bytes: [UInt8] = []
            while let byte = rest.popFirst() {
                if byte == UInt8(ascii: "\"") { return String(utf8: bytes) }
                guard byte == UInt8(ascii: "\\") else {
                    bytes.append(byte)
                    continue
                }
                if rest.first == UInt8(ascii: "u") {
                    var units: [UInt16] = codeUnit(after: "u").map { [$0] } ?? []
                    guard let first = units.first else { return nil }
                    if UTF16.isLeadSurrogate(first), let second = codeUnit(after: "\\u") { units.append(second) }
                    bytes += String(decoding: units, as: UTF16.self).utf8
                } else {
                    guard let escape = rest.popFirst(),
                        let meaning = zip("\"\\/bfnrt".utf8, "\"\\/\u{8}\u{C}\n\r\t".utf8).first(where: {
                            $0.0 == escape
                        })
                    else { return nil }
                    bytes.append(meaning.1)
                }
            }
            return nil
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
