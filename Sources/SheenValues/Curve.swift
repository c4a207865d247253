import SheenBase

/// A timing curve: a cubic Bézier from (0, 0) to (1, 1) that maps the fraction of time gone to the fraction of the way.
public struct Curve: Equatable, Sendable {
    private let x1: Double
    private let y1: Double
    private let x2: Double
    private let y2: Double

    /// At one speed throughout.
    public static var linear: Curve { Curve(0, 0, 1, 1) }
    /// Starts slowly.
    public static var easeIn: Curve { Curve(0.42, 0, 1, 1) }
    /// Ends slowly.
    public static var easeOut: Curve { Curve(0, 0, 0.58, 1) }
    /// Starts and ends slowly.
    public static var easeInOut: Curve { Curve(0.42, 0, 0.58, 1) }
    /// Starts briskly and ends slowly.
    public static var standard: Curve { Curve(0.25, 0.1, 0.25, 1) }

    /// Takes the numbers of CSS's `cubic-bezier()`. Both x are kept within 0 to 1, and a y beyond that overshoots.
    public init(_ x1: Double, _ y1: Double, _ x2: Double, _ y2: Double) {
        self.x1 = x1.clamped(to: 0...1)
        self.y1 = y1
        self.x2 = x2.clamped(to: 0...1)
        self.y2 = y2
    }

    /// The fraction of the way at a fraction of the time.
    public func progress(at time: Double) -> Double {
        guard time > 0 && time < 1, x1 != y1 || x2 != y2 else { return time.clamped(to: 0...1) }
        func bezier(_ t: Double, _ a: Double, _ b: Double) -> Double {
            3 * (1 - t) * t * ((1 - t) * a + t * b) + t * t * t
        }
        // x only rises, so halving always finds the parameter, even where the curve is flat.
        var low: Double = 0
        var high: Double = 1
        for _ in 0..<36 {
            let middle: Double = (low + high) / 2
            if bezier(middle, x1, x2) < time { low = middle } else { high = middle }
        }
        return bezier((low + high) / 2, y1, y2)
    }

    /// The curve, bent to start at a slope of at least `slope`, so that motion under way is not braked first. Bending
    /// adds no overshoot.
    package func continuing(atSlope slope: Double) -> Curve {
        guard x1 > 0, slope > y1 / x1 else { return self }
        let reach: Double = min(x1, 1 / slope)
        return Curve(reach, reach * slope, x2, y2)
    }
}
