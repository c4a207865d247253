import Sheen
import Testing

@testable import SheenTestSupport
@testable import SheenText

/// Where lines end, with libunibreak and with the rules that stand in for it.
struct LineBreakTests {
    /// The text with a bar at each good place for a break, and a broken bar at each that is used only for want of one.
    func marked(_ string: String, withLibrary: Bool) throws -> String {
        let text = Array(string.unicodeScalars)
        let permitted =
            withLibrary ? try Unibreak.shared.get().opportunities(in: text) : LineBreak.commonOpportunities(in: text)
        let marks: [LineBreak: String] = [.allowed: "|", .betweenParts: "¦"]
        return zip(LineBreak.all(in: text, where: permitted), text).map { "\(marks[$0] ?? "")\($1)" }.joined()
    }

    @Test(
        arguments: [
            "Voulez-¦vous |continuer ¦?", "Erreur ¦: |« ¦disque |plein ¦» ¦!", "Fait |à |62 ¦% |déjà",
            "Call |0800 ¦123 ¦456 |now", "Overwrite: |/¦dev/¦sdb |and |.config", "Code |E¦-217 |or |-40",
            "123456¦-789012¦-345678", "blue¦-tiger¦-lamp",
            "Key: |ab3¦-Xk9¦-77q", "See |https://¦help.example/¦a¦-b", "更|新|し|て|い|ま|す。|少々|お|待|ち",
            "업데이트를 |설치하는 |중", "Wait—|now",
        ], [true, false])
    func aLineEndsOnlyWhereNobodyIsMisled(expected: String, withLibrary: Bool) throws {
        var got = try marked(expected.filter { $0 != "|" && $0 != "¦" }, withLibrary: withLibrary)
        // Only the library also breaks before a dash.
        got = got.replacing("¦—", with: "—")
        #expect(got == expected)
    }

    @Test(arguments: LanguageTests.shipped)
    func sheensOwnWordsBreakAlikeWithoutTheLibrary(code: String) throws {
        var words = Words()
        words.setLanguage(Language(code)!)
        for key in [Words.Key.update, .updateNote, .updateFailure, .stopped, .retry, .minuteLeft, .capsLock] {
            let both = try [true, false].map { try marked(words[key], withLibrary: $0) }
            #expect(both[0] == both[1])
        }
    }

    @Test(arguments: [
        ("Voulez-vous continuer ?", "continuer ?"), ("Your password is blue-tiger-lamp", "blue-tiger-lamp"),
    ])
    func whatBelongsTogetherSharesALineAtEveryWidthThatHasRoomForIt(text: String, whole: String) throws {
        let fonts = try Project.fonts()
        let least = Paragraph(Array(whole.unicodeScalars), weight: .regular, fonts: fonts).width + 0.2
        for width in stride(from: least, to: 20, by: 0.25) {
            var breaker = LineBreaker(ShapedText(text, weight: .regular, fonts: fonts), width: width)
            var last = 0
            while let line = breaker.nextLine(isLast: false) { last = line.glyphs.count }
            #expect(last >= whole.count, "at \(width) ems")
        }
    }
}
