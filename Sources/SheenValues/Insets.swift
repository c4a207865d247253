/// A length in points for each side of a rectangle. The leading side is the left one, unless the layout is mirrored.
public struct Insets: Equatable, Sendable {
    /// The length at the top.
    public var top: Double
    /// The length at the side where a line of text starts.
    public var leading: Double
    /// The length at the bottom.
    public var bottom: Double
    /// The length at the side where a line of text ends.
    public var trailing: Double

    /// Nothing on any side.
    public static var zero: Insets { Insets(all: 0) }

    /// A side that is left out gets 0.
    public init(top: Double = 0, leading: Double = 0, bottom: Double = 0, trailing: Double = 0) {
        self.top = top
        self.leading = leading
        self.bottom = bottom
        self.trailing = trailing
    }

    /// The same length on every side.
    public init(all length: Double) { self.init(sides: length, topAndBottom: length) }

    /// One length on the left and right, and another at the top and bottom.
    public init(sides: Double, topAndBottom: Double) {
        self.init(top: topAndBottom, leading: sides, bottom: topAndBottom, trailing: sides)
    }

    package var horizontal: Double { leading + trailing }
    package var vertical: Double { top + bottom }
}
