extension String {
    /// A string with one character for each byte, so that arguments that are not UTF-8 can be parsed without loss.
    package init(widening bytes: [UInt8]) { self.init(decoding: bytes.map { UInt16($0) }, as: UTF16.self) }

    /// The bytes that ``init(widening:)`` was given.
    package var narrowed: [UInt8] { unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) } }
}
