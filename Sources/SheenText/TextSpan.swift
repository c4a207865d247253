import SheenValues

/// A piece of a label's text that has a look of its own, or is a link.
///
/// ```swift
/// label.spans = [TextSpan("Total: "), TextSpan("€12.40", weight: .bold, color: Color(hex: 0x34C759))]
/// ```
public struct TextSpan: Equatable, Sendable {
    /// What it says.
    public var text: String
    /// With nil, it has the label's weight.
    public var weight: FontWeight?
    /// With nil, it has the label's colour, or the label's colour for links if it is one.
    public var color: Color?
    /// Whether its letters are slanted.
    public var isItalic: Bool
    /// Whether a line is drawn under it. A link has one whatever this says.
    public var isUnderlined: Bool
    /// What it leads to, in any form that the program understands. Neighbours with the same target are one link.
    public var link: String?

    /// A span that by default looks like the rest of its label.
    public init(
        _ text: String, weight: FontWeight? = nil, color: Color? = nil, isItalic: Bool = false,
        isUnderlined: Bool = false, link: String? = nil
    ) {
        self.text = text
        self.weight = weight
        self.color = color
        self.isItalic = isItalic
        self.isUnderlined = isUnderlined
        self.link = link
    }
}
