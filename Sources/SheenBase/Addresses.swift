extension String {
    /// Without the user, the password, the query and the fragment of any address in it, which is where tools print
    /// tokens and signatures.
    package var withoutCredentials: String {
        guard utf8.contains(where: { $0 == .question || $0 == .at || $0 == .hash }) else { return self }
        var result: [UInt8] = []
        var rest = Array(utf8)[...]
        while let first = rest.first {
            let word = first.isBlank ? rest.prefix(1) : rest.prefix { !$0.isBlank }
            for address in word.withoutQuery.addresses { result += address.withoutUser }
            rest = rest.dropFirst(word.count)
        }
        return String(utf8: result)
    }
}

extension ArraySlice<UInt8> {
    /// The index after the `://` of each address.
    private var endsOfSchemes: [Int] {
        indices.filter { self[$0] == .colon && self[$0...].starts(with: "://".utf8) }.map { $0 + 3 }
    }

    /// The word, cut before each `://` but the first, since a list or a line of JSON has several addresses in one word.
    fileprivate var addresses: [ArraySlice<UInt8>] {
        let cuts: [Int] = [startIndex] + endsOfSchemes.dropFirst().map { $0 - 3 } + [endIndex]
        return zip(cuts, cuts.dropFirst()).map { self[$0..<$1] }
    }

    /// The word without its query or fragment. With no scheme, as in a redirect or in the name of a downloaded file, a
    /// query is recognised by its `=`.
    fileprivate var withoutQuery: ArraySlice<UInt8> {
        let schemes = endsOfSchemes
        let found = self[(schemes.first ?? startIndex)...].firstIndex { $0 == .question || $0 == .hash }
        guard let start = found,
            !schemes.isEmpty || (self[start] == .question && self[start...].contains(UInt8(ascii: "=")))
        else { return self }
        let address = schemes.last { $0 <= start }
        // With an `@` after it, the `?` or `#` may be part of a password, so everything after the scheme is dropped.
        let isInPassword = address.map { !self[$0..<start].contains(.slash) && self[start...].contains(.at) } ?? false
        let closing = self[start...].reversed().prefix { "'\")]>,:;".utf8.contains($0) }
        return self[..<(isInPassword ? address ?? start : start)] + closing.reversed()
    }

    /// The address without its user and password. With no scheme, only `user:password@host` counts, so that a mail
    /// address or a systemd unit's name stays whole.
    fileprivate var withoutUser: ArraySlice<UInt8> {
        guard let at = lastIndex(of: .at) else { return self }
        guard let address = endsOfSchemes.first, address <= at else {
            return self[..<at].contains(.colon) && !self[..<at].contains(.slash) ? self[(at + 1)...] : self
        }
        let authority = self[address...].prefix { $0 != .slash }
        // A password that was not escaped may have a slash in it. A port is all digits.
        let hasPassword = authority.drop { $0 != .colon }.dropFirst().contains { !$0.isDigit }
        guard let end = authority.lastIndex(of: .at) ?? (hasPassword ? at : nil) else { return self }
        return self[..<address] + self[(end + 1)...]
    }
}

extension UInt8 {
    fileprivate static var question: UInt8 { UInt8(ascii: "?") }
    fileprivate static var at: UInt8 { UInt8(ascii: "@") }
    fileprivate static var hash: UInt8 { UInt8(ascii: "#") }
    fileprivate static var slash: UInt8 { UInt8(ascii: "/") }
    fileprivate static var colon: UInt8 { UInt8(ascii: ":") }
}

extension String {
    /// The text, escaped for use as one component of a URL.
    package var percentEncoded: String {
        utf8.map { $0.isLetter || $0.isDigit || "-._~".utf8.contains($0) ? String(utf8: [$0]) : "%" + [$0].hexadecimal }
            .joined()
    }
}
