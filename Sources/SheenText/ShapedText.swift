import SheenBase

/// A text as glyphs. They are measured in ems, so it serves for every size and width.
///
/// It is shaped only as far as it is asked for, so a long text that is cut short is cheap.
package final class ShapedText {
    /// In characters. A longer paragraph is split at a blank, which bounds the cost of shaping it.
    private static var longestParagraph: Int { 2048 }
    /// The capacity that is reserved for a paragraph, in characters.
    private static var usualParagraph: Int { 80 }
    /// Even an empty paragraph costs as much as so many bytes of text.
    private static var paragraphOverhead: Int { 2 }

    let lettering: Lettering
    private(set) var paragraphs: [Paragraph] = []

    private let styled: StyledText?
    private let generation: Int
    private let text: String
    /// Where the part of the text that has not been shaped yet starts.
    private var start: String.Index

    /// - Parameter styled: The spans that the text is made of, if it is.
    package init(_ text: String, styled: StyledText?, _ lettering: Lettering) {
        self.text = styled?.text ?? text.printable
        self.styled = styled
        self.lettering = lettering
        generation = lettering.fonts.generation
        start = self.text.startIndex
    }

    package convenience init(_ text: String, weight: FontWeight, fonts: FontFamily) {
        self.init(text, styled: nil, Lettering(fonts: fonts, weight: weight))
    }

    var fonts: FontFamily { lettering.fonts }
    var hasSpans: Bool { styled != nil }
    var isShort: Bool { text.utf8.count <= TextBudget.shortText }

    /// Whether it was shaped with these fonts and settings. It is false once the family has found more fonts, which may
    /// have characters that were missing.
    package func isSet(in lettering: Lettering) -> Bool {
        self.lettering == lettering && generation == fonts.generation
    }

    /// Whether the text has a paragraph at that index. The index must be of a shaped paragraph, or of the next one.
    func reaches(paragraph index: Int) -> Bool { index < paragraphs.count || start < text.endIndex }

    /// The paragraph at an index, ready to break into lines of `width` ems. Nil if this frame has no time left to shape
    /// it.
    func paragraph(_ index: Int, within width: Double) -> Paragraph? {
        guard index < paragraphs.count || shapeNextParagraph() else { return nil }
        if paragraphs[index].width > width { paragraphs[index].findLineBreaks(problems: fonts.problems) }
        return paragraphs[index]
    }

    private func shapeNextParagraph() -> Bool {
        guard isShort || fonts.allowance.allowsShaping(isStartOfText: paragraphs.isEmpty) else { return false }
        let before = start
        let unfinishedSearches = fonts.allowance.unfinishedSearches
        let scalars = takeParagraph()
        let paragraph = Paragraph(scalars, styles: styles(of: scalars, at: before), lettering)
        fonts.allowance.noteShaping(bytes: Self.paragraphOverhead + text.utf8.distance(from: before, to: start))
        guard fonts.allowance.unfinishedSearches == unfinishedSearches else {
            start = before
            return false
        }
        paragraphs.append(paragraph)
        return true
    }

    private func styles(of scalars: [Unicode.Scalar], at place: String.Index) -> [SpanStyle] {
        #if Lean
            []
        #else
            styled?.styles(of: scalars, at: text.utf8.distance(from: text.startIndex, to: place)) ?? []
        #endif
    }

    /// Takes the next paragraph's characters, without the line feed or the blank at which it ends.
    private func takeParagraph() -> [Unicode.Scalar] {
        var scalars: [Unicode.Scalar] = []
        scalars.reserveCapacity(Self.usualParagraph)
        var lastBlank: (place: Int, next: String.Index)?
        while start < text.endIndex {
            guard scalars.count < Self.longestParagraph else {
                start = lastBlank?.next ?? start
                return Array(scalars[..<(lastBlank?.place ?? scalars.count)])
            }
            let scalar = text.unicodeScalars[start]
            start = text.unicodeScalars.index(after: start)
            if scalar == "\n" { break }
            if scalar == " " { lastBlank = (scalars.count, start) }
            scalars.append(scalar)
        }
        return scalars
    }
}
