import Sheen
import Testing

@testable import SheenTestSupport

struct MarkdownTests {
    /// Each span between bars, after a letter for each of its traits.
    func outline(_ markdown: String) -> String {
        [TextSpan](markdown: markdown).map { span in
            let traits =
                (span.weight == .bold ? "B" : "") + (span.isItalic ? "I" : "") + (span.link.map { "<\($0)>" } ?? "")
            return traits.isEmpty ? span.text : "\(traits):\(span.text)"
        }
        .joined(separator: "|")
    }

    @Test(arguments: [
        ("a **b** *c* d", "a |B:b| |I:c| d"), ("***a***", "BI:a"), ("***a** b*", "BI:a|I: b"),
        ("**a *b***", "B:a |BI:b"), ("**a (*b*)**", "B:a (|BI:b|B:)"), ("un**klar**e", "un|B:klar|e"),
        ("*a *b*", "*a |I:b"), ("**注意：**请勿", "B:注意：|请勿"), ("[a **b**](x) c", "<x>:a |B<x>:b| c"),
        ("[a[0]](w/a_(b)).", "<w/a_(b)>:a[0]|."), ("[a](x*y*\\))", "<x*y*)>:a"), ("[[a](x)](y)", "[|<x>:a|](y)"),
        ("- a\n* *b*\n-c - d", "• a\n• |I:b|\n-c - d"), ("\\*a\\* \\[b](c) \\\\", "*a* [b](c) \\"), ("\\- a", "- a"),
    ])
    func marksBecomeSpans(markdown: String, expected: String) { #expect(outline(markdown) == expected) }

    @Test(arguments: [
        "2 * 3 * 4", "snake_case_name", "a[0]", "a[0] (b)", "**a", "a**", "** a **", "**** **** 1234", "[a](", "[a]()",
        "[](x)", "[a](b c)", "C:\\dir\\", "*a\nb*", "\n\n", "*", "]",
    ])
    func whatIsUnmatchedStaysAsText(text: String) { #expect([TextSpan](markdown: text) == [TextSpan(text)]) }

    @Test func noLetterIsLostWhateverTheMarks() {
        var random = Seeded(1)
        let pieces = ["*", "*", "**", "[", "]", "](", "(", ")", "\\", " ", "\n", "- ", "é", "ع"]
        for _ in 0..<3000 {
            let text = (0..<random.int(0...14)).map { _ in random.pick(pieces) }.joined()
            let spans = [TextSpan](markdown: text)
            #expect(spans.allSatisfy { !$0.text.isEmpty && !$0.text.contains("\u{FFFD}") })
            let kept = spans.map(\.text).joined().filter(\.isLetter)
            #expect(spans.contains { $0.link != nil } || kept == text.filter(\.isLetter), "\(text)")
        }
    }

    /// A search that started afresh at each mark would take billions of steps.
    @Test(.timeLimit(.minutes(1)), arguments: ["[a](", "[", "*a ", "*", "\\"])
    func timeIsLinear(piece: String) {
        #expect([TextSpan](markdown: "x" + String(repeating: piece, count: 50_000)).count == 1)
    }
}
