import SheenBase

/// A position, or a displacement. x runs right and y runs down.
public struct Point: Equatable, Sendable {
    /// The distance rightwards.
    public var x: Double
    /// The distance downwards.
    public var y: Double

    /// The origin.
    public static var zero: Point { Point(x: 0, y: 0) }

    /// The unit is points for layers, and pixels for a canvas and for touches on a display.
    public init(x: Double, y: Double) {
        self.x = x
        self.y = y
    }

    package var length: Double { (x * x + y * y).squareRoot() }

    /// Adds by coordinate.
    public static func + (a: Point, b: Point) -> Point { Point(x: a.x + b.x, y: a.y + b.y) }
    /// Subtracts by coordinate.
    public static func - (a: Point, b: Point) -> Point { Point(x: a.x - b.x, y: a.y - b.y) }
    /// Scales about the origin.
    public static func * (a: Point, factor: Double) -> Point { Point(x: a.x * factor, y: a.y * factor) }
}

/// A width and a height.
public struct Size: Equatable, Sendable {
    /// The extent along x.
    public var width: Double
    /// The extent along y.
    public var height: Double

    /// No extent at all.
    public static var zero: Size { Size(width: 0, height: 0) }

    /// The unit is that of the points that it is used with.
    public init(width: Double, height: Double) {
        self.width = width
        self.height = height
    }
}

/// An upright rectangle.
public struct Rect: Equatable, Sendable {
    /// The left edge.
    public var x: Double
    /// The top edge.
    public var y: Double
    /// The extent along x.
    public var width: Double
    /// The extent along y.
    public var height: Double

    /// (x, y) is its top left corner. One with no width or height, or a negative one, is empty and draws nothing.
    public init(x: Double, y: Double, width: Double, height: Double) {
        self.x = x
        self.y = y
        self.width = width
        self.height = height
    }

    /// `origin` is its top left corner.
    public init(origin: Point = .zero, size: Size) {
        self.init(x: origin.x, y: origin.y, width: size.width, height: size.height)
    }

    /// A rectangle of that size around a point.
    public init(center: Point, size: Size) {
        self.init(x: center.x - size.width / 2, y: center.y - size.height / 2, width: size.width, height: size.height)
    }

    /// The top left corner.
    public var origin: Point { Point(x: x, y: y) }
    /// The width and height.
    public var size: Size { Size(width: width, height: height) }
    /// The right edge.
    public var maxX: Double { x + width }
    /// The bottom edge.
    public var maxY: Double { y + height }
    /// The middle.
    public var center: Point { point(at: Point(x: 0.5, y: 0.5)) }

    /// Whether the point is inside, counting the top and left edges.
    public func contains(_ point: Point) -> Bool { point.x >= x && point.x < maxX && point.y >= y && point.y < maxY }

    /// Smaller by `amount` on every side, or larger if that is negative.
    public func inset(by amount: Double) -> Rect {
        Rect(x: x + amount, y: y + amount, width: width - 2 * amount, height: height - 2 * amount)
    }

    /// Smaller by a length of its own on each side.
    public func inset(by insets: Insets) -> Rect {
        Rect(
            x: x + insets.leading, y: y + insets.top, width: width - insets.horizontal, height: height - insets.vertical
        )
    }

    /// Moved by a displacement.
    public func offset(by shift: Point) -> Rect { Rect(origin: origin + shift, size: size) }

    /// (0, 0) is the top left corner and (1, 1) the bottom right.
    package func point(at unit: Point) -> Point { Point(x: x + unit.x * width, y: y + unit.y * height) }

    /// About the origin.
    package func scaled(by factor: Double) -> Rect {
        Rect(x: x * factor, y: y * factor, width: width * factor, height: height * factor)
    }

    package func surrounds(_ other: Rect) -> Bool {
        other.x >= x && other.y >= y && other.maxX <= maxX && other.maxY <= maxY
    }

    package func overlaps(_ other: Rect) -> Bool {
        x < other.maxX && other.x < maxX && y < other.maxY && other.y < maxY
    }

    package var isEmpty: Bool { !(width > 0 && height > 0) }

    /// The smallest block of whole pixels that covers the rectangle.
    package var pixels: PixelRect {
        PixelRect(
            minX: Int(rounding: x, .down), minY: Int(rounding: y, .down),
            maxX: Int(rounding: maxX, .up), maxY: Int(rounding: maxY, .up))
    }
}

/// A rectangle whose corners are quarter circles.
package struct RoundedRect: Equatable, Sendable {
    package var rect: Rect
    /// Never more than half of a side.
    package private(set) var radius: Double

    package init(_ rect: Rect, radius: Double = 0) {
        self.rect = rect
        self.radius = rect.isEmpty ? 0 : radius.clamped(to: 0...min(rect.width, rect.height) / 2)
    }

    /// The concentric shape, in which a square corner stays square.
    package func inset(by amount: Double) -> RoundedRect {
        RoundedRect(rect.inset(by: amount), radius: radius > 0 ? radius - amount : 0)
    }
}
