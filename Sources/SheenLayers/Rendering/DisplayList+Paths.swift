import SheenBase
import SheenRaster
import SheenValues

// Paths and rotated layers. A layer that draws only outlines is rotated before it is rasterized, and so stays sharp.
// Any other layer is drawn upright, and then rotated as a picture.
extension DisplayList {
    /// Where an upright picture's top left corner is drawn. Bands have no negative coordinates.
    private static var pictureOrigin: Double { 16_384 }

    mutating func addPath(of layer: PathLayer, in surroundings: Surroundings) {
        let matrix = (turn ?? .identity).after(surroundings.transform.matrix)
        if let fill = layer.pathFill {
            add(Figure(layer.path, .fill(layer.fillRule), matrix: matrix, clip: surroundings.visible), fill)
        }
        if let stroke = layer.stroke {
            let style = Figure.Style.stroke(Figure.Pen(stroke), from: layer.strokeStart, to: layer.strokeEnd)
            add(Figure(layer.path, style, matrix: matrix, clip: surroundings.visible), stroke.fill)
        }
    }

    /// Adds a shape as a rotated path. The shape must have no blur.
    mutating func addTurned(_ shape: Shape, _ fill: Fill, in surroundings: Surroundings) {
        guard !shape.outline.rect.isEmpty, let turn else { return }
        var path = Path(shape.outline.rect, cornerRadius: shape.outline.radius)
        if let hole = shape.hole { path.append(Path(hole.rect, cornerRadius: hole.radius)) }
        // The shape is symmetric, so mirroring it changes only the direction of its gradient.
        let mirror = Transform(scale: 1, offset: Point(x: 2 * shape.outline.rect.center.x, y: 0), isMirrored: true)
        let matrix = surroundings.transform.isMirrored ? turn.after(mirror.matrix) : turn
        add(Figure(path, .fill(.evenOdd), matrix: matrix, clip: surroundings.visible), fill)
    }

    mutating func addTurnedPicture(of layer: Layer, opacity: UInt8, in surroundings: Surroundings) {
        guard let turn else { return }
        // With its corner on a fixed pixel, the picture stays the same while the layer moves and turns.
        let corner = surroundings.transform.apply(to: layer.bounds).origin
        let wanted = turn.inverse.bounds(of: surroundings.visible.rect).inset(by: -2).offset(by: corner * -1).pixels
        let origin = Point(
            x: max(Self.pictureOrigin, Double(2 - wanted.minX)), y: max(Self.pictureOrigin, Double(2 - wanted.minY)))
        var transform = surroundings.transform
        transform.offset = transform.offset - corner + origin
        transform.offset = Point(x: Self.tidy(transform.offset.x), y: Self.tidy(transform.offset.y))

        var upright = DisplayList(prerenderer, pixelsPerPoint: pixelsPerPoint)
        let visible = wanted.offset(x: Int(rounding: origin.x), y: Int(rounding: origin.y))
        upright.addWithMask(
            layer, opacity: opacity, in: Surroundings(transform: transform, visible: visible, core: .empty))
        let drawn = upright.items.reduce(PixelRect.empty) { $0.union($1.bounds) }
        guard !drawn.isEmpty, max(drawn.width, drawn.height) < 2 * PixelSize.longestSide else { return }

        let area = drawn.rect.inset(by: -1).pixels
        let shift = Transform(scale: 1, offset: area.rect.origin - origin + corner)
        let matrix = turn.after(shift.matrix)
        let bounds = matrix.bounds(of: PixelRect(size: area.size).rect).pixels.intersection(surroundings.visible)
        guard !bounds.isEmpty else { return }
        let picture = TurnedImage(prerenderer.picture(of: upright.items, in: area), matrix: matrix)
        items.append(DrawItem(bounds: bounds, action: .fill(.turnedImage(picture))))
    }

    private mutating func add(_ figure: Figure, _ fill: Fill) {
        guard let coverage = prerenderer.coverage(of: figure) else { return }
        let shader = fill.shader(over: figure.paintedArea, matrix: figure.matrix)
        items.append(DrawItem(bounds: coverage.bounds, action: .path(coverage, shader)))
    }

    /// Rounds to 1/65,536 of a pixel, which removes the floating-point errors that depend on where the layer is.
    private static func tidy(_ coordinate: Double) -> Double { (coordinate * 65_536).nearestWhole / 65_536 }
}

extension Layer {
    /// Whether all that it draws by itself is outlines, filled with colours and gradients.
    final var isOutlines: Bool {
        let hasPicture = [fill, border?.fill, asPathLayer?.pathFill, asPathLayer?.stroke?.fill].contains {
            $0?.isImage == true
        }
        return !hasPicture && text == nil && mask == nil && !clipsToBounds && !hasShadow && !hasInnerShadow
    }
}
