import SheenValues

/// Colours that blend into each other, along a line or outwards from a point. Beyond its first and last stops, their
/// colours go on. It is dithered, so it shows no bands.
///
/// ```swift
/// let sky = Gradient(colors: [Color(hex: 0x4AA3FF), .white], angle: 180)
/// let glow = Gradient(radial: [.white, .clear])
/// ```
public struct Gradient: Equatable, Sendable {
    /// A colour and its place on the line.
    public struct Stop: Equatable, Sendable {
        /// The colour there.
        public var color: Color
        /// 0 at the start and 1 at the end. It may lie beyond either.
        public var location: Double

        /// A stop at a fraction of the way from the gradient's start (0) to its end (1).
        public init(_ color: Color, at location: Double) {
            self.color = color
            self.location = location
        }
    }

    /// The stops, in rising order of location. Two at one location make a hard edge.
    public var stops: [Stop]
    /// Where the line starts: (0, 0) is the top left corner of what is filled, and (1, 1) its bottom right.
    public var start: Point
    /// Where the line ends, in the same units.
    public var end: Point
    /// Whether the colours lie in circles about ``start``. The one at location 1 then passes through ``end``.
    public var isRadial: Bool = false

    /// A linear gradient with colours at places of their own. By default it runs from top to bottom.
    public init(stops: [Stop], start: Point = Point(x: 0.5, y: 0), end: Point = Point(x: 0.5, y: 1)) {
        self.stops = stops
        self.start = start
        self.end = end
    }

    /// Evenly spaced colours. By default they run from top to bottom.
    public init(colors: [Color], start: Point = Point(x: 0.5, y: 0), end: Point = Point(x: 0.5, y: 1)) {
        let gaps = Double(max(1, colors.count - 1))
        self.init(stops: colors.enumerated().map { Stop($1, at: Double($0) / gaps) }, start: start, end: end)
    }

    /// Evenly spaced colours, from a point on the edge to the opposite one.
    /// - Parameters:
    ///   - colors: From the start to the end.
    ///   - angle: In degrees, as in CSS: 0 runs upwards, 90 rightwards and 180 downwards.
    public init(colors: [Color], angle: Double) {
        let direction = Point(heading: angle)
        let reach: Point = direction * (0.5 / max(abs(direction.x), abs(direction.y)))
        self.init(colors: colors, start: Point(x: 0.5, y: 0.5) - reach, end: Point(x: 0.5, y: 0.5) + reach)
    }

    /// Evenly spaced colours in circles, from the centre outwards.
    /// - Parameters:
    ///   - colors: From the centre to the edge.
    ///   - center: (0, 0) is the top left corner of what is filled, and (1, 1) its bottom right.
    ///   - radius: As a fraction of the width of what is filled.
    public init(radial colors: [Color], center: Point = Point(x: 0.5, y: 0.5), radius: Double = 0.5) {
        self.init(colors: colors, start: center, end: center + Point(x: radius, y: 0))
        isRadial = true
    }

    package var isOpaque: Bool { !stops.isEmpty && stops.allSatisfy { $0.color.alpha >= 1 } }
}
