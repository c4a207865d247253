import Sheen
import SheenBehaviors
import Testing

@testable import SheenTestSupport

/// That editing goes by what a person sees as one character.
struct TextEditorTests {
    static let characters = ["a", "e\u{301}\u{323}", "🇩🇪", "🇫🇷", "👩‍👩‍👧", "👍🏽", "\u{1112}\u{1161}\u{11AB}", "بَ", "क्षि", "1️⃣"]

    func type(_ text: String, into editor: TextEditor) {
        for scalar in text.unicodeScalars { editor.handle(.character(scalar)) }
    }

    @Test func keysActAsOnAnArrayOfCharacters() {
        var random = Seeded(2)
        let editor = TextEditor()
        var (before, after): ([String], [String]) = ([], [])
        for _ in 0..<2000 {
            switch random.int(0...(editor.bytes.count < 200 ? 5 : 3)) {
            case 0:
                editor.handle(.left)
                after.insert(contentsOf: before.popLast().map { [$0] } ?? [], at: 0)
            case 1:
                editor.handle(.right)
                if !after.isEmpty { before.append(after.removeFirst()) }
            case 2:
                editor.handle(.backspace)
                _ = before.popLast()
            case 3:
                let (all, count) = (before + after, random.int(0...before.count + after.count))
                editor.charactersAfterCaret = count
                (before, after) = (Array(all.dropLast(count)), Array(all.suffix(count)))
            default:
                before.append(random.pick(Self.characters))
                type(before[before.count - 1], into: editor)
            }
            #expect(editor.bytes.array == Array((before + after).joined().utf8))
            #expect(editor.characterCount == before.count + after.count && editor.charactersAfterCaret == after.count)
            #expect(editor.text(before: before.count) == before.joined())
        }
    }

    @Test func bytesThatAreNotUTF8CanBeErased() {
        var random = Seeded(3)
        for _ in 0..<300 {
            let editor = TextEditor(WipedBytes((0..<12).map { _ in random.byte() }))
            for _ in 0..<12 { editor.handle(.backspace) }
            #expect(editor.bytes.isEmpty)
        }
    }

    @Test func aMaskedFieldShowsOneDotForEach() throws {
        let field = TextField()
        field.isSecret = true
        field.text = Self.characters.joined()
        field.frame = Rect(x: 0, y: 0, width: 200, height: 30)
        Scene(200, 30, fonts: try Project.fonts(), field).update(at: 0)
        let texts = field.descendants.compactMap { ($0 as? Label)?.string }.filter { !$0.isEmpty }
        #expect(texts == [String(repeating: "•", count: Self.characters.count)])
    }
}
