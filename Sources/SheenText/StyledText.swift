import SheenBase
import SheenValues

/// What glyphs are painted with. Only a label knows its own colours, so changing those lays no text out again.
package enum TextPaint: Equatable {
    case text
    case link
    case color(Color)
}

/// How the characters of one span look. They all share this object.
final class SpanStyle {
    let weight: FontWeight?
    let paint: TextPaint
    let isItalic: Bool
    let isUnderlined: Bool
    /// An index into ``StyledText/links``.
    let link: Int?

    init(_ span: TextSpan, link: Int?) {
        weight = span.weight
        paint = span.color.map { .color($0) } ?? (link == nil ? .text : .link)
        isItalic = span.isItalic
        isUnderlined = span.isUnderlined || link != nil
        self.link = link
    }
}

extension [SpanStyle] {
    /// Nil in a text with no spans. In the lean program it always is, so that the code for spans is left out.
    @inline(__always)
    func style(at place: Int) -> SpanStyle? {
        #if Lean
            nil
        #else
            place < count ? self[place] : nil
        #endif
    }
}

/// Spans that are joined into one text, which is ordered, shaped and wrapped as a whole.
package final class StyledText {
    package let spans: [TextSpan]
    /// What shows of the spans, which is all but their control characters.
    private(set) var text: String = ""
    package private(set) var links: [(target: String, text: String)] = []

    /// The spans that show, each with its index here and the UTF-8 offset in `text` at which it ends.
    private var runs: [(index: Int, end: Int, style: SpanStyle)] = []

    package init(_ spans: [TextSpan]) {
        self.spans = spans
        for span in spans {
            let piece = span.text.printable
            guard !piece.isEmpty else { continue }
            text += piece
            let link = span.link.map { addLink(to: $0, saying: piece) }
            runs.append((runs.count, text.utf8.count, SpanStyle(span, link: link)))
        }
    }

    /// The style of each character of a part of the text that starts at a UTF-8 offset.
    func styles(of scalars: [Unicode.Scalar], at start: Int) -> [SpanStyle] {
        guard var run = runs.firstFromWhichAll(pass: { $0.end > start })?.index else { return [] }
        var offset = start
        return scalars.map { scalar in
            if offset == runs[run].end { run += 1 }
            offset += scalar.utf8.count
            return runs[run].style
        }
    }

    /// Gives the link's index. It continues the link of the run before, if that has the same target.
    private func addLink(to target: String, saying piece: String) -> Int {
        if let last = runs.last?.style.link, links[last].target == target {
            links[last].text += piece
        } else {
            links.append((target, piece))
        }
        return links.count - 1
    }
}
