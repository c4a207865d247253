import SheenBase

// A line of UTF-8 as a prompt edits it.
extension WipedBytes {
    package var characterCount: Int { count(where: Self.startsACharacter) }

    /// Types or erases. Other keys do nothing, and neither does a character that would not fit.
    package func edit(with key: Key) {
        switch key {
        case .character(let scalar):
            if !scalar.isControl && count + scalar.utf8.count <= Limit.typedBytes { append(contentsOf: scalar.utf8) }
        case .backspace: removeLast(count - (lastIndex(where: Self.startsACharacter) ?? 0))
        case .clear: removeAll()
        default: break
        }
    }

    /// The same with the caret before so many of the last characters.
    package func edit(with key: Key, before characters: Int) {
        if case .character(let scalar) = key, count + scalar.utf8.count > Limit.typedBytes { return }
        let rest = WipedBytes(self[offset(ofCharacter: characterCount - characters)...])
        removeLast(rest.count)
        edit(with: key)
        append(contentsOf: rest)
    }

    /// The index of a character's first byte, or the nearer end if there is no such character.
    package func offset(ofCharacter number: Int) -> Int {
        indices.lazy.filter { Self.startsACharacter(self[$0]) }.dropFirst(Swift.max(0, number)).first ?? endIndex
    }

    private static func startsACharacter(_ byte: UInt8) -> Bool { byte & 0xC0 != 0x80 }
}
