import SheenBase
import SheenValues

/// A line of UTF-8 that is being typed, and its caret. The text is in memory that is wiped.
package final class TextEditor {
    package let bytes: WipedBytes
    /// Counted from the end, so that the caret of a new text stands after it.
    package var charactersAfterCaret: Int = 0
    /// Whether the text reads against the layout's direction, as Latin does on an Arabic screen. The Left and Right
    /// keys then change places. Only the text's layout can tell, so the layer that shows the text sets this.
    package var runsAgainstLayout: Bool = false

    package init(_ bytes: WipedBytes = WipedBytes()) { self.bytes = bytes }

    package var characterCount: Int { bytes.count(where: Self.startsACharacter) }

    /// Types, erases or moves the caret. Returns false if the key is not an editing key.
    @discardableResult
    package func handle(_ key: Key) -> Bool {
        let count = characterCount
        switch runsAgainstLayout ? key.mirrored : key {
        case .left: charactersAfterCaret = min(count, charactersAfterCaret + 1)
        case .right: charactersAfterCaret = max(0, min(count, charactersAfterCaret) - 1)
        case .home: charactersAfterCaret = count
        case .end: charactersAfterCaret = 0
        case .character(let scalar): insert(scalar)
        case .backspace: editBeforeCaret { $0.removeLast($0.count - ($0.lastIndex(where: Self.startsACharacter) ?? 0)) }
        case .clear:
            bytes.removeAll()
            charactersAfterCaret = 0
        default: return false
        }
        return true
    }

    /// The text up to a character. It leaves a copy in memory, so it is not for a secret that is masked.
    package func text(before character: Int) -> String { String(utf8: bytes[..<offset(ofCharacter: character)]) }

    /// A control character is dropped, and so is one that would not fit.
    private func insert(_ scalar: Unicode.Scalar) {
        guard !scalar.isControl, bytes.count + scalar.utf8.count <= Limit.promptBytes else { return }
        editBeforeCaret { $0.append(contentsOf: scalar.utf8) }
    }

    private func editBeforeCaret(_ edit: (WipedBytes) -> Void) {
        guard charactersAfterCaret > 0 else { return edit(bytes) }
        let rest = WipedBytes(bytes[offset(ofCharacter: characterCount - charactersAfterCaret)...])
        bytes.removeLast(rest.count)
        edit(bytes)
        bytes.append(contentsOf: rest)
    }

    /// The index of a character's first byte, or the nearer end if there is no such character.
    private func offset(ofCharacter number: Int) -> Int {
        bytes.indices.filter { Self.startsACharacter(bytes[$0]) }.dropFirst(max(0, number)).first ?? bytes.endIndex
    }

    private static func startsACharacter(_ byte: UInt8) -> Bool { byte & 0xC0 != 0x80 }
}
