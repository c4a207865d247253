import SheenRaster
import SheenValues

extension Fill: Animatable {
    /// Colours and gradients blend. An image changes half way.
    public func interpolated(to other: Fill, by fraction: Double) -> Fill {
        func flat(_ color: Color, like model: Gradient) -> Gradient {
            var result = model
            result.stops = model.stops.map { Gradient.Stop(color, at: $0.location) }
            return result
        }
        return switch (self, other) {
        case (.color(let a), .color(let b)): .color(a.interpolated(to: b, by: fraction))
        case (.gradient(let a), .gradient(let b)): .gradient(a.interpolated(to: b, by: fraction))
        case (.color(let a), .gradient(let b)): .gradient(flat(a, like: b).interpolated(to: b, by: fraction))
        case (.gradient(let a), .color(let b)): .gradient(a.interpolated(to: flat(b, like: a), by: fraction))
        default: fraction < 0.5 ? self : other
        }
    }
}

extension Stroke: Animatable {
    /// Paint, width and the dashes' offset change together. Caps, joins and the dashes' lengths change at the start.
    public func interpolated(to other: Stroke, by fraction: Double) -> Stroke {
        var result = other
        result.fill = fill.interpolated(to: other.fill, by: fraction)
        result.width = width.interpolated(to: other.width, by: fraction)
        result.dashOffset = dashOffset.interpolated(to: other.dashOffset, by: fraction)
        return result
    }
}

/// A line along the inside of a layer's edge.
public struct Border: Animatable, Sendable {
    /// What it is painted with.
    public var fill: Fill
    /// In points.
    public var width: Double

    /// A border of that paint, so many points wide.
    public init(_ fill: Fill, width: Double) {
        self.fill = fill
        self.width = width
    }

    /// Paint and width change together.
    public func interpolated(to other: Border, by fraction: Double) -> Border {
        Border(
            fill.interpolated(to: other.fill, by: fraction), width: width.interpolated(to: other.width, by: fraction))
    }
}

/// A Gaussian shadow or glow. It is cast by a layer's rounded rectangle, whatever the layer shows.
public struct Shadow: Animatable, Sendable {
    /// What it is painted with.
    public var fill: Fill
    /// The Gaussian's sigma, in points.
    public var radius: Double
    /// How far it is moved, in points.
    public var offset: Point
    /// For an inner shadow: the width of the ring just outside the layer that casts it. Nil for all of the outside.
    public var ringWidth: Double?

    /// A shadow with lengths in points.
    ///
    /// It reaches three times its radius beyond the layer, and a radius is at most 128 pixels.
    public init(_ fill: Fill, radius: Double, offset: Point = .zero, ringWidth: Double? = nil) {
        self.fill = fill
        self.radius = radius
        self.offset = offset
        self.ringWidth = ringWidth
    }

    /// All parts change together.
    public func interpolated(to other: Shadow, by fraction: Double) -> Shadow {
        Shadow(
            fill.interpolated(to: other.fill, by: fraction),
            radius: radius.interpolated(to: other.radius, by: fraction),
            offset: offset.interpolated(to: other.offset, by: fraction),
            ringWidth: ringWidth.interpolated(to: other.ringWidth, by: fraction))
    }
}
