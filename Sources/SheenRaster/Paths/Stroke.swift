/// How a line is drawn along a ``Path``. It is centred on the path.
///
/// ```swift
/// let pen = Stroke(.color(.white), width: 3, cap: .round, join: .round)
/// ```
public struct Stroke: Equatable, Sendable {
    /// The shape of a line's ends.
    public enum Cap: Sendable {
        /// Cut off straight at the end.
        case butt
        /// With half a circle beyond the end.
        case round
        /// With half a square beyond the end.
        case square
    }

    /// The shape of a line's corners.
    public enum Join: Sendable {
        /// Pointed, as far as ``Stroke/miterLimit`` allows.
        case miter
        /// Rounded with the line's own width.
        case round
        /// Cut off straight.
        case bevel
    }

    /// What the line is painted with.
    public var fill: Fill
    /// In the unit of the path: points in a layer, and pixels on a canvas. With 0 or less, nothing is drawn.
    public var width: Double
    /// The shape of its ends.
    public var cap: Cap
    /// The shape of its corners.
    public var join: Join
    /// A pointed corner that would be longer than this many line widths is cut off instead.
    public var miterLimit: Double

    /// A line with straight ends and pointed corners, unless others are given.
    public init(_ fill: Fill, width: Double = 1, cap: Cap = .butt, join: Join = .miter, miterLimit: Double = 10) {
        self.fill = fill
        self.width = width
        self.cap = cap
        self.join = join
        self.miterLimit = miterLimit
    }
}
