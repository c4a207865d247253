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

    private static func startsACharacter(_ byte: UInt8) -> Bool { byte & 0xC0 != 0x80 }
}
