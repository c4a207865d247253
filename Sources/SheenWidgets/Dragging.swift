import SheenLayers

// The physics of dragging, which sheets and scroll views share.

extension Touch {
    /// After a drag, a layer coasts as far as it would travel in this many seconds at the finger's speed.
    static var coastingTime: Double { 0.499 }

    /// How far a layer moves when it is dragged `excess` points past its end. The result never reaches `limit`.
    package static func rubberBand(_ excess: Double, limit: Double) -> Double {
        limit * (1 - 1 / (0.55 * excess / limit + 1))
    }
}

extension Spring {
    /// Brings a dragged layer to rest without oscillating.
    static var settling: Spring { Spring(dampingRatio: 1, period: 0.4) }
}
