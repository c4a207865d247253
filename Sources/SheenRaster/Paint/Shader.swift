import SheenValues

/// What gives each pixel its colour.
package enum Shader: Equatable {
    case color(UInt32)
    case gradient(GradientShader)
    /// The picture, stretched over a rectangle.
    case image(Image, Rect)
    // These are indirect, so that copying the common cases stays cheap.
    indirect case radial(RadialShader)
    indirect case turnedImage(TurnedImage)

    /// The shader for a linear or radial gradient, with its start and end in pixels.
    init(_ gradient: Gradient, from start: Point, to end: Point) {
        self =
            gradient.isRadial
            ? .radial(RadialShader(gradient, center: start, edge: end))
            : .gradient(GradientShader(gradient, from: start, to: end))
    }

    /// Whether each row repeats every eight pixels, as a dithered colour does.
    package var isUniformAlongRows: Bool {
        switch self {
        case .color: true
        case .gradient(let gradient): gradient.isVertical
        case .radial, .image, .turnedImage: false
        }
    }

    package var isOpaque: Bool {
        switch self {
        case .color(let pixel): pixel >> 24 == 0xFF
        case .gradient(let gradient): gradient.isOpaque
        case .radial(let gradient): gradient.isOpaque
        case .image(let image, _): image.isOpaque
        case .turnedImage: false
        }
    }
}
