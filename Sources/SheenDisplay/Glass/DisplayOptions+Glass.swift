import SheenValues

extension DisplayOptions {
    /// The ways in which a picture is mirrored, before it is turned.
    public struct Flip: OptionSet, Sendable {
        /// One bit for each direction.
        public let rawValue: UInt8

        /// The flip whose bits are set.
        public init(rawValue: UInt8) { self.rawValue = rawValue & 3 }

        /// Left and right change places.
        public static var horizontal: Flip { Flip(rawValue: 1) }
        /// Top and bottom change places.
        public static var vertical: Flip { Flip(rawValue: 2) }
        /// Both together, which look like a half turn.
        public static var both: Flip { Flip(rawValue: 3) }
    }

    /// The pixels at each edge of a display that stay black. The edges are those of the upright picture.
    public struct Margins: Equatable, Sendable {
        /// The rows at the top.
        public var top: Int
        /// The columns on the right.
        public var right: Int
        /// The rows at the bottom.
        public var bottom: Int
        /// The columns on the left.
        public var left: Int

        /// Margins in pixels. An edge that is left out has no margin.
        public init(top: Int = 0, right: Int = 0, bottom: Int = 0, left: Int = 0) {
            self.top = top
            self.right = right
            self.bottom = bottom
            self.left = left
        }

        /// The same number at every edge.
        public init(all pixels: Int) { self.init(top: pixels, right: pixels, bottom: pixels, left: pixels) }
    }

    /// The pixel aspects allowed. Outside this range, squeezing the picture to fit would skip pixels.
    package static var pixelAspects: ClosedRange<Double> { 0.5...2 }
}

extension DisplayOptions.Flip {
    /// The flips' names, in the order of their raw values.
    package static var names: [String] { ["none", "horizontal", "vertical", "both"] }

    package init?(name: String) {
        guard let index = Self.names.firstIndex(of: name.asciiLowercased) else { return nil }
        self.init(rawValue: UInt8(index))
    }

    var name: String { Self.names[Int(rawValue)] }

    /// The flip that has the same effect when applied after the rotation instead of before it.
    func across(_ rotation: Rotation) -> Self {
        rotation.isSideways && (self == .horizontal || self == .vertical) ? symmetricDifference(.both) : self
    }

    /// Where a point ends up, with both coordinates from 0 to 1.
    func apply(toUnit point: Point) -> Point {
        Point(x: contains(.horizontal) ? 1 - point.x : point.x, y: contains(.vertical) ? 1 - point.y : point.y)
    }

    /// Where a block of a picture of that size ends up.
    func apply(to rect: PixelRect, in size: PixelSize) -> PixelRect {
        PixelRect(
            x: contains(.horizontal) ? size.width - rect.maxX : rect.minX,
            y: contains(.vertical) ? size.height - rect.maxY : rect.minY, width: rect.width, height: rect.height)
    }
}

extension DisplayOptions.Margins {
    var all: [Int] { [top, right, bottom, left] }
    var text: String { all.map { String($0) }.joined(separator: " ") }
}
