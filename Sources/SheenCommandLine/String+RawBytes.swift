extension String {
    /// With a character for each byte, so that a parser of words finds the same ones and none loses anything.
    package init(widening bytes: [UInt8]) { self.init(decoding: bytes.map { UInt16($0) }, as: UTF16.self) }

    /// The bytes that ``init(widening:)`` was given.
    package var narrowed: [UInt8] { unicodeScalars.map { UInt8(truncatingIfNeeded: $0.value) } }
}
