import SheenText
import SheenValues

/// How text looks.
public struct TextStyle: Equatable, Sendable {
    /// The font's size, in points.
    public var size: Double
    /// The colour of the letters.
    ///
    /// Until it is set, a label takes the colour of its ``Environment``, and this property returns white.
    public var color: Color {
        get { ownColor ?? .white }
        set { ownColor = newValue }
    }
    /// How heavy the letters are.
    public var weight: FontWeight
    /// Where lines sit between the label's sides. In a mirrored layout, left and right change places.
    public var alignment: TextAlignment
    /// The distance between baselines, as a multiple of the size.
    public var lineSpacing: Double
    /// Whether all digits are equally wide, so that a clock does not jitter and prices line up.
    public var hasTabularDigits: Bool = false
    /// Whether each character takes the cells that it would in a terminal.
    package var isFixedPitch: Bool = false
    private(set) var ownColor: Color?

    /// A style with its size in points. By default it is regular, 14 points, and of the inherited colour.
    public init(
        size: Double = 14, color: Color? = nil, weight: FontWeight = .regular, alignment: TextAlignment = .natural,
        lineSpacing: Double = 1.3
    ) {
        self.size = size
        ownColor = color
        self.weight = weight
        self.alignment = alignment
        self.lineSpacing = lineSpacing
    }
}
