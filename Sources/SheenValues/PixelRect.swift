import SheenBase

/// A size in whole pixels.
public struct PixelSize: Equatable, Sendable {
    /// The number of columns.
    public var width: Int
    /// The number of rows.
    public var height: Int

    /// The most pixels that a side of an image or a display may have.
    public static var longestSide: Int { 8192 }

    /// A picture or a display takes sides of 1 to ``longestSide``.
    public init(width: Int, height: Int) {
        self.width = width
        self.height = height
    }

    /// The nearest to a size in points, and at least one pixel.
    package init(_ size: Size, scale: Double) {
        self.init(width: max(1, Int(rounding: size.width * scale)), height: max(1, Int(rounding: size.height * scale)))
    }

    package var isWithinLimits: Bool { min(width, height) >= 1 && max(width, height) <= Self.longestSide }
    package var text: String { "\(width)x\(height)" }
}

extension PixelSize {
    /// Reads a size such as `1280x800`. Nil unless it is within the limits of a display.
    package init?(_ text: String) {
        let sides: [Int?] = text.asciiLowercased.pieces(separatedBy: "x").map { Int($0.trimmed) }
        guard sides.count == 2, let width = sides[0], let height = sides[1] else { return nil }
        self.init(width: width, height: height)
        guard isWithinLimits else { return nil }
    }
}

/// A block of whole pixels. The maximum edges lie just outside it.
public struct PixelRect: Equatable, Sendable {
    /// The first column.
    public var minX: Int
    /// The first row.
    public var minY: Int
    /// One past the last column.
    public var maxX: Int
    /// One past the last row.
    public var maxY: Int

    /// (x, y) is its top left pixel.
    public init(x: Int, y: Int, width: Int, height: Int) {
        self.init(minX: x, minY: y, maxX: x + width, maxY: y + height)
    }

    /// A block at the origin.
    public init(size: PixelSize) { self.init(x: 0, y: 0, width: size.width, height: size.height) }

    package init(minX: Int, minY: Int, maxX: Int, maxY: Int) {
        self.minX = minX
        self.minY = minY
        self.maxX = maxX
        self.maxY = maxY
    }

    package static var empty: PixelRect { PixelRect(minX: 0, minY: 0, maxX: 0, maxY: 0) }

    /// The number of columns.
    public var width: Int { maxX - minX }
    /// The number of rows.
    public var height: Int { maxY - minY }
    /// Whether it has no pixels.
    public var isEmpty: Bool { maxX <= minX || maxY <= minY }

    package var size: PixelSize { PixelSize(width: width, height: height) }
    @inline(__always)
    package var area: Int64 { isEmpty ? 0 : Int64(width) * Int64(height) }
    package var rect: Rect { Rect(x: Double(minX), y: Double(minY), width: Double(width), height: Double(height)) }

    package func intersection(_ other: PixelRect) -> PixelRect {
        PixelRect(
            minX: max(minX, other.minX), minY: max(minY, other.minY),
            maxX: min(maxX, other.maxX), maxY: min(maxY, other.maxY))
    }

    package func intersects(_ other: PixelRect) -> Bool { !intersection(other).isEmpty }

    package func union(_ other: PixelRect) -> PixelRect {
        if isEmpty || other.isEmpty { return isEmpty ? other : self }
        return PixelRect(
            minX: min(minX, other.minX), minY: min(minY, other.minY),
            maxX: max(maxX, other.maxX), maxY: max(maxY, other.maxY))
    }

    package func contains(_ other: PixelRect) -> Bool {
        minX <= other.minX && minY <= other.minY && maxX >= other.maxX && maxY >= other.maxY
    }

    package func offset(by shift: PixelPoint) -> PixelRect { offset(x: shift.x, y: shift.y) }

    package func offset(x: Int, y: Int) -> PixelRect {
        PixelRect(minX: minX + x, minY: minY + y, maxX: maxX + x, maxY: maxY + y)
    }

    /// Visits what is left without `hole`, as at most four blocks.
    @inline(__always)
    package func forEachPart(outside hole: PixelRect, _ visit: (PixelRect) -> Void) {
        let cut: PixelRect = intersection(hole)
        for side in 0..<(cut.isEmpty ? 1 : 4) {
            var part: PixelRect = self
            switch side {
            case 0: part.maxY = cut.isEmpty ? maxY : cut.minY
            case 1: part = PixelRect(minX: minX, minY: cut.minY, maxX: cut.minX, maxY: cut.maxY)
            case 2: part = PixelRect(minX: cut.maxX, minY: cut.minY, maxX: maxX, maxY: cut.maxY)
            default: part.minY = cut.maxY
            }
            if !part.isEmpty { visit(part) }
        }
    }
}

/// A place or a shift in whole pixels.
package struct PixelPoint: Equatable, Sendable {
    package var x: Int
    package var y: Int

    package static var zero: PixelPoint { PixelPoint(x: 0, y: 0) }

    package init(x: Int, y: Int) {
        self.x = x
        self.y = y
    }

    package static func + (a: PixelPoint, b: PixelPoint) -> PixelPoint { PixelPoint(x: a.x + b.x, y: a.y + b.y) }
    package static func - (a: PixelPoint, b: PixelPoint) -> PixelPoint { PixelPoint(x: a.x - b.x, y: a.y - b.y) }
    package static prefix func - (a: PixelPoint) -> PixelPoint { PixelPoint(x: -a.x, y: -a.y) }
}
