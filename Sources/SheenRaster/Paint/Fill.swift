import SheenValues

/// What an area or a line is painted with.
///
/// ```swift
/// layer.fill = .color(Color(hex: 0x007AFF))
/// layer.fill = .gradient(Gradient(colors: [.white, .black], angle: 90))
/// ```
public enum Fill: Equatable, Sendable {
    /// One colour, which may be translucent.
    case color(Color)
    /// A linear or radial gradient, laid over the area.
    case gradient(Gradient)
    /// A picture, stretched over the area bilinearly. Below half its size that looks coarse, unlike in an `ImageView`.
    case image(Image)

    /// One colour, or a gradient of several from top to bottom. With no colours it is clear.
    public init(_ colors: [Color]) {
        self = colors.count > 1 ? .gradient(Gradient(colors: colors)) : .color(colors.first ?? .clear)
    }

    /// One colour, or a gradient of several.
    /// - Parameters:
    ///   - colors: From the gradient's start to its end.
    ///   - angle: In degrees, as in CSS: 0 runs upwards, 90 rightwards and 180 downwards.
    public init(_ colors: [Color], angle: Double) {
        self = colors.count > 1 ? .gradient(Gradient(colors: colors, angle: angle)) : Fill(colors)
    }

    package var isImage: Bool { if case .image = self { true } else { false } }

    /// The shader that lays the fill over a rectangle of pixels. `isMirrored` mirrors a gradient, but never a picture.
    package func shader(over rect: Rect, isMirrored: Bool = false) -> Shader {
        switch self {
        case .color(let color):
            return .color(color.pixel)
        case .gradient(let gradient):
            func place(_ unit: Point) -> Point { rect.point(at: isMirrored ? Point(x: 1 - unit.x, y: unit.y) : unit) }
            return Shader(gradient, from: place(gradient.start), to: place(gradient.end))
        case .image(let image):
            return .image(image, rect)
        }
    }

    /// The shader that lays the fill over a rectangle which a matrix takes to pixels. A picture stays upright.
    package func shader(over rect: Rect, matrix: Matrix) -> Shader {
        guard case .gradient(let gradient) = self else { return shader(over: matrix.bounds(of: rect)) }
        return Shader(
            gradient, from: matrix.apply(to: rect.point(at: gradient.start)),
            to: matrix.apply(to: rect.point(at: gradient.end)))
    }
}
