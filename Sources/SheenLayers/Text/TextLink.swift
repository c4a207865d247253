import SheenText
import SheenValues

/// A link in a label's text, and where it shows.
public struct TextLink: Equatable, Sendable {
    /// What it leads to, which is the `link` of its spans.
    public let target: String
    /// What it says.
    public let text: String
    /// The room that it takes in the label's own coordinates, line by line. Each frame is as high as a line.
    ///
    /// There are several if it wraps, or if text of the other direction comes between its parts.
    public let frames: [Rect]
}

extension PlacedText {
    /// Those links of its text of which something shows.
    func links(of text: StyledText, in context: LayoutContext) -> [TextLink] {
        zip(text.links, block.frames(ofLinks: text.links.count)).compactMap { link, frames in
            guard !frames.isEmpty else { return nil }
            return TextLink(target: link.target, text: link.text, frames: frames.map { place($0, in: context) })
        }
    }
}
