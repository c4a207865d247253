import SheenLayers

// How things that are dragged feel, alike for sheets and for what scrolls.

extension Touch {
    /// What is let go travels as far as it would in this many seconds at its speed.
    static var coastingTime: Double { 0.499 }

    /// How far a pull of `excess` past an end moves something. It never gets to `limit`.
    package static func rubberBand(_ excess: Double, limit: Double) -> Double {
        limit * (1 - 1 / (0.55 * excess / limit + 1))
    }
}

extension Spring {
    /// Brings what was let go to rest, with no swing.
    static var settling: Spring { Spring(dampingRatio: 1, period: 0.4) }
}
