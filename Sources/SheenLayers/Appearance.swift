import SheenRaster

/// What an area is painted with.
public enum Fill: Animatable, Sendable {
    case color(Color)
    case gradient(Gradient)
    /// Stretched over the area, bilinearly.
    case image(Image)

    /// One colour, or a gradient of several from top to bottom.
    public init(_ colors: [Color]) {
        self = colors.count > 1 ? .gradient(Gradient(colors: colors)) : .color(colors.first ?? .clear)
    }

    /// Colours and gradients blend. An image changes half way.
    public func interpolated(to other: Fill, by fraction: Double) -> Fill {
        func flat(_ color: Color, like model: Gradient) -> Gradient {
            Gradient(
                stops: model.stops.map { Gradient.Stop(color, at: $0.location) }, start: model.start, end: model.end)
        }
        return switch (self, other) {
        case (.color(let a), .color(let b)): .color(a.interpolated(to: b, by: fraction))
        case (.gradient(let a), .gradient(let b)): .gradient(a.interpolated(to: b, by: fraction))
        case (.color(let a), .gradient(let b)): .gradient(flat(a, like: b).interpolated(to: b, by: fraction))
        case (.gradient(let a), .color(let b)): .gradient(a.interpolated(to: flat(b, like: a), by: fraction))
        default: fraction < 0.5 ? self : other
        }
    }

    func shader(over rect: Rect) -> Shader {
        switch self {
        case .color(let color): .color(color.pixel)
        case .gradient(let gradient): .gradient(GradientShader(gradient, in: rect))
        case .image(let image): .image(image, rect)
        }
    }
}

/// A line along the inside of a layer's edge.
public struct Border: Animatable, Sendable {
    /// What it is painted with.
    public var fill: Fill
    /// In points.
    public var width: Double

    /// A border from its paint and width.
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

    /// A shadow from its parts.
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
