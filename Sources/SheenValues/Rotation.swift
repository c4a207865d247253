/// How far the picture is turned clockwise on its way to the display. The raw values are degrees.
public enum Rotation: Int, CaseIterable, Sendable {
    /// Not turned.
    case upright = 0
    /// The picture's top is at the display's right edge.
    case clockwise = 90
    /// The picture's top is at the display's bottom edge.
    case upsideDown = 180
    /// The picture's top is at the display's left edge.
    case counterclockwise = 270

    package var inverse: Rotation {
        self == .clockwise ? .counterclockwise : self == .counterclockwise ? .clockwise : self
    }
    package var isSideways: Bool { self == .clockwise || self == .counterclockwise }

    package func adding(_ other: Rotation) -> Rotation { Rotation(rawValue: (rawValue + other.rawValue) % 360) ?? self }

    package func apply(to size: PixelSize) -> PixelSize {
        isSideways ? PixelSize(width: size.height, height: size.width) : size
    }

    /// Where a block of a picture of that size ends up.
    package func apply(to rect: PixelRect, in size: PixelSize) -> PixelRect {
        let right: Int = size.width - rect.maxX
        let below: Int = size.height - rect.maxY
        return switch self {
        case .upright: rect
        case .clockwise: PixelRect(x: below, y: rect.minX, width: rect.height, height: rect.width)
        case .upsideDown: PixelRect(x: right, y: below, width: rect.width, height: rect.height)
        case .counterclockwise: PixelRect(x: rect.minY, y: right, width: rect.height, height: rect.width)
        }
    }

    /// Where a point ends up, with both coordinates from 0 to 1.
    package func apply(toUnit point: Point) -> Point {
        switch self {
        case .upright: point
        case .clockwise: Point(x: 1 - point.y, y: point.x)
        case .upsideDown: Point(x: 1 - point.x, y: 1 - point.y)
        case .counterclockwise: Point(x: point.y, y: 1 - point.x)
        }
    }
}
