/// How a line is drawn along a ``Path``. It is centred on the path.
///
/// ```swift
/// let pen = Stroke(.color(.white), width: 3, cap: .round, join: .round)
/// let dotted = Stroke(.color(.white), width: 3, cap: .round, dashes: [0, 6])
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
    /// The lengths of line and gap in turn, in the unit of the path. An odd number of them is gone through twice.
    ///
    /// The pattern starts afresh with each contour. Each dash has caps, so one of no length is a dot if they are round.
    /// The line is solid if there are no lengths, if all are 0, or if one is negative or not finite. So is a line that
    /// would show tens of thousands of dashes, or fewer if it is very wide.
    public var dashes: [Double]
    /// How far into the pattern of ``dashes`` each contour starts. As it grows, the dashes move towards the start.
    public var dashOffset: Double = 0

    /// A solid line with straight ends and pointed corners, unless others are given.
    public init(
        _ fill: Fill, width: Double = 1, cap: Cap = .butt, join: Join = .miter, miterLimit: Double = 10,
        dashes: [Double] = []
    ) {
        self.fill = fill
        self.width = width
        self.cap = cap
        self.join = join
        self.miterLimit = miterLimit
        self.dashes = dashes
    }
}
