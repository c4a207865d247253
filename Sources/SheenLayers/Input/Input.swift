import SheenValues

/// A finger, or a pointer with its button down, as one layer sees it.
public struct Touch: Equatable, Sendable {
    /// The stages of a touch.
    public typealias Phase = TouchPhase

    /// Whether the finger has come down, moved or lifted.
    public let phase: Phase
    /// Where it is, in the layer's coordinates.
    public let location: Point
    /// How far it has come since it began, in the screen's points. In a mirrored layout, x counts leftwards.
    public let translation: Point
    /// In the screen's points a second, and mirrored as ``translation`` is.
    public let velocity: Point
    /// Whether it has moved more than 10 points, which is too far for a tap.
    public let isDrag: Bool

    package var isVerticalDrag: Bool { isDrag && abs(translation.y) >= abs(translation.x) }
    package var isHorizontalDrag: Bool { isDrag && !isVerticalDrag }
}

extension Layer {
    /// Offers a key to the sublayers from front to back and then to the layer, until one uses it.
    /// - Parameters:
    ///   - isScanned: Whether the key is part of a scanner's burst. See ``isHandlingScannedKey``.
    ///   - skipped: A layer that is not to get it.
    @discardableResult
    package func offer(_ key: Key, isScanned: Bool = false, skipping skipped: Layer? = nil) -> Bool {
        guard takesInput, self !== skipped else { return false }
        let key = isFlipped ? key.mirrored : key
        if sublayers.reversed().contains(where: { $0.offer(key, isScanned: isScanned, skipping: skipped) }) {
            return true
        }
        isHandlingScannedKey = isScanned
        defer { isHandlingScannedKey = false }
        return handle(key)
    }

    /// The frame of a descendant, in this layer's coordinates and as of the last frame.
    ///
    /// For a rotated descendant, this is its bounding box. Nil if it is not within this layer.
    public final func frame(of descendant: Layer) -> Rect? {
        if descendant === self { return bounds }
        for sublayer in sublayers {
            guard let found = sublayer.frame(of: descendant) else { continue }
            let upright = sublayer.transform.apply(to: found)
            guard sublayer.rotationAngle != 0 else { return upright }
            return Matrix(turning: sublayer.rotationAngle, about: sublayer.shownPosition).bounds(of: upright)
        }
        return nil
    }
}
