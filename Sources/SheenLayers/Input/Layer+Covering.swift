import SheenRaster
import SheenValues

// Finds out whether other layers cover a layer. A covered control gets no input, since nobody can mean to press it.
extension Layer {
    /// A layer hides what is behind it from this opacity on. A fainter one is a tint, and touches pass through it.
    private static var hidingOpacity: Double { 0.5 }

    /// Whether touches and keys may go to this layer and its sublayers.
    package final var takesInput: Bool { acceptsInput && !isHidden && opacity > 0 && scale > 0 }

    /// Whether the middle of a layer within this one is hidden by another that lies over it.
    ///
    /// A layer that has been scrolled out of sight counts as hidden only if the area that it scrolls in is.
    package final func isCovered(_ descendant: Layer) -> Bool { place(of: descendant)?.isCovered == true }

    /// Whether this layer or one within it hides a point of its superlayer.
    final func covers(_ point: Point, opacity outer: Double = 1) -> Bool {
        let strength = outer * opacity
        guard !isHidden, !isVeil, scale > 0, mask == nil, strength >= Self.hidingOpacity else { return false }
        let inner = convertFromSuperlayer(point)
        guard bounds.contains(inner) else {
            return !clipsToBounds && sublayers.contains { $0.covers(inner, opacity: strength) }
        }
        return strength * (fill?.leastOpacity ?? 0) >= Self.hidingOpacity
            || sublayers.contains { $0.covers(inner, opacity: strength) }
    }

    /// The sublayers that lie in front of the given sublayer.
    final func sublayers(over sublayer: Layer) -> ArraySlice<Layer> {
        sublayers.drop { $0 !== sublayer }.dropFirst()
    }

    /// A descendant's centre in this layer's coordinates, and whether another layer covers that point.
    private func place(of descendant: Layer) -> (point: Point, isCovered: Bool)? {
        if descendant === self { return (bounds.center, false) }
        for sublayer in sublayers {
            guard let (inner, isCovered) = sublayer.place(of: descendant) else { continue }
            let isClipped = sublayer.clipsToBounds && !sublayer.bounds.contains(inner)
            let upright = sublayer.transform.apply(to: isClipped ? sublayer.bounds.center : inner)
            let point = Matrix(turning: sublayer.rotationAngle, about: sublayer.shownPosition).apply(to: upright)
            return (point, isCovered || sublayers(over: sublayer).contains { $0.covers(point) })
        }
        return nil
    }
}

extension Fill {
    /// The lowest alpha in the fill. A picture with any transparency counts as clear, since it may only frame what is
    /// behind it.
    fileprivate var leastOpacity: Double {
        switch self {
        case .color(let color): color.alpha
        case .gradient(let gradient): gradient.stops.map { $0.color.alpha }.min() ?? 0
        case .image(let image): image.isOpaque ? 1 : 0
        }
    }
}
