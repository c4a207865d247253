import SheenBase
import SheenValues

/// A line of UTF-8 that is being typed, and its caret. The text is in memory that is wiped.
///
/// A character here is what a person sees as one, such as a letter with its accents, or a flag.
package final class TextEditor {
    package let bytes: WipedBytes
    /// Whether the text reads against the layout's direction, as Latin does on an Arabic screen. The Left and Right
    /// keys then change places. Only the text's layout can tell, so the layer that shows the text sets this.
    package var runsAgainstLayout: Bool = false

    /// The caret is kept in bytes, since a half-typed character may join the next one until the rest of it is typed.
    private var bytesAfterCaret: Int = 0

    package init(_ bytes: WipedBytes = WipedBytes()) { self.bytes = bytes }

    package var characterCount: Int { characterStarts.count { _ in true } }

    /// Counted from the end, so that the caret of a new text stands after it.
    package var charactersAfterCaret: Int {
        get { bytesAfterCaret == 0 ? 0 : characterStarts.count { $0 >= caret } }
        set { caret = offset(ofCharacter: characterCount - max(0, newValue)) }
    }

    /// The index of the byte after the caret.
    private var caret: Int {
        get { max(0, bytes.count - bytesAfterCaret) }
        set { bytesAfterCaret = bytes.count - newValue }
    }

    private var characterStarts: CharacterStarts { CharacterStarts(in: bytes) }

    private var startOfCharacterBeforeCaret: Int { characterStarts.reduce(0) { $1 < caret ? $1 : $0 } }

    /// Types, erases or moves the caret. Returns false if the key is not an editing key.
    @discardableResult
    package func handle(_ key: Key) -> Bool {
        switch runsAgainstLayout ? key.mirrored : key {
        case .left: caret = startOfCharacterBeforeCaret
        case .right: caret = characterStarts.first { $0 > caret } ?? bytes.endIndex
        case .home: caret = 0
        case .end: caret = bytes.endIndex
        case .character(let scalar): insert(scalar)
        case .backspace:
            let count = caret - startOfCharacterBeforeCaret
            editBeforeCaret { $0.removeLast(count) }
        case .clear:
            bytes.removeAll()
            caret = 0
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
        guard bytesAfterCaret > 0 else { return edit(bytes) }
        let rest = WipedBytes(bytes[caret...])
        bytes.removeLast(rest.count)
        edit(bytes)
        bytes.append(contentsOf: rest)
    }

    /// The index of a character's first byte, or the nearer end if there is no such character.
    private func offset(ofCharacter number: Int) -> Int {
        characterStarts.enumerated().first { $0.offset >= number }?.element ?? bytes.endIndex
    }
}

/// The index of each character's first byte. It reads the bytes in place, where a String would copy them to the heap.
private struct CharacterStarts: Sequence, IteratorProtocol {
    private let bytes: WipedBytes
    private var place: Int = 0
    /// The rules that String goes by. UTF8Span's iterator has them too, but Embedded Swift lacks that.
    private var recognizer: Unicode._CharacterRecognizer = Unicode._CharacterRecognizer()

    init(in bytes: WipedBytes) { self.bytes = bytes }

    mutating func next() -> Int? {
        while place < bytes.endIndex {
            let start = place
            if recognizer.hasBreak(before: takeScalar()) || start == 0 { return start }
        }
        return nil
    }

    /// Bytes that are not UTF-8 give some scalar too, so that they can be erased.
    private mutating func takeScalar() -> Unicode.Scalar {
        let lead = bytes[place]
        var value = UInt32(lead & (0x7F >> (~lead).leadingZeroBitCount))
        place += 1
        while place < bytes.endIndex && bytes[place] & 0xC0 == 0x80 {
            value = value << 6 | UInt32(bytes[place] & 0x3F)
            place += 1
        }
        return Unicode.Scalar(value) ?? "\u{FFFD}"
    }
}
