import SheenRaster

/// A finger, or a pointer with its button down, as one layer sees it.
public struct Touch: Equatable, Sendable {
    /// The stages of a touch.
    public typealias Phase = TouchPhase

    /// Its stage.
    public let phase: Phase
    /// Where it is, in the layer's coordinates.
    public let location: Point
    /// How far it has come since it began, in the scene's points.
    public let translation: Point
    /// In the scene's points a second.
    public let velocity: Point
    /// Whether it has moved too far to be a tap.
    public let isDrag: Bool

    package var isVerticalDrag: Bool { isDrag && abs(translation.y) >= abs(translation.x) }
}

extension Layer {
    /// Offers a key to the sublayers from front to back and then to the layer, until one uses it.
    @discardableResult
    package func offer(_ key: Key) -> Bool {
        !isHidden && (sublayers.reversed().contains { $0.offer(key) } || handle(key))
    }

    /// Where a layer somewhere below this one lies, in this one's coordinates.
    package func frame(of descendant: Layer) -> Rect? {
        if descendant === self { return bounds }
        for sublayer in sublayers {
            if let found = sublayer.frame(of: descendant) { return sublayer.transform.apply(to: found) }
        }
        return nil
    }
}
