extension [UInt8] {
    /// Nil unless the text is two digits for each byte.
    package init?(hexadecimal text: String) {
        let digits = Array(text.utf8)
        guard digits.count.isMultiple(of: 2), digits.allSatisfy({ $0.isHexDigit }) else { return nil }
        func value(of digit: UInt8) -> UInt8 { digit.isDigit ? digit - 0x30 : (digit | 0x20) - 0x61 + 10 }
        self = (0..<digits.count / 2).map { value(of: digits[2 * $0]) << 4 | value(of: digits[2 * $0 + 1]) }
    }

    package var hexadecimal: String {
        func digit(_ value: UInt8) -> UInt8 { value < 10 ? 0x30 + value : 0x61 + value - 10 }
        return String(utf8: flatMap { [digit($0 >> 4), digit($0 & 15)] })
    }

    /// The 64-bit FNV-1a hash, in hexadecimal. It tells contents apart, and is no protection against a forger.
    package var fingerprint: String {
        let hash: UInt64 = reduce(0xCBF2_9CE4_8422_2325) { ($0 ^ UInt64($1)) &* 0x100_0000_01B3 }
        return (0..<8).map { UInt8(truncatingIfNeeded: hash >> (56 - 8 * $0)) }.hexadecimal
    }
}
