import SheenBase
import SheenValues

/// A Bézier curve in pixels.
struct Cubic {
    /// A limit on steps, which bounds the work for a curve that is far larger than any screen.
    private static var mostSteps: Int { 512 }

    let start: Point
    let control1: Point
    let control2: Point
    let end: Point

    /// How many even steps keep within the tolerance, also at the edges of a line `halfWidth` wide on each side.
    @_optimize(speed)
    func steps(halfWidth: Double = 0) -> Int {
        let first = control1 - start
        let second = control2 - control1
        let third = end - control2
        // Wang's bound, from the second differences.
        var squared = 0.75 * max((second - first).length, (third - second).length) / Figure.tolerance
        if halfWidth > 0 {
            let middle = direction(at: 0.5) ?? .zero
            let turn = (middle - (direction(at: 0) ?? middle)).length + ((direction(at: 1) ?? middle) - middle).length
            squared += turn * turn * halfWidth / (6 * Figure.tolerance)
        }
        return Int(rounding: squared.squareRoot(), .up).clamped(to: 1...Self.mostSteps)
    }

    /// The vertex that ends step number `step`, when the curve is flattened into `steps` lines.
    ///
    /// Vertices on the curve would leave every line inside its bend. They lie a little outside, so the errors cancel.
    @inline(__always)
    func corner(_ step: Int, of steps: Int) -> Point {
        guard step < steps else { return end }
        let width = 1 / Double(steps)
        let t = Double(step) * width
        let s = 1 - t
        let point = start * (s * s * s) + control1 * (3 * s * s * t) + control2 * (3 * s * t * t) + end * (t * t * t)
        let bend = (start - control1 * 2 + control2) * s + (control1 - control2 * 2 + end) * t
        return point - bend * (width * width / 2)
    }

    /// The unit tangent at `t`. Nil at a cusp, and if all four points coincide.
    @inline(__always)
    func direction(at t: Double) -> Point? {
        let s = 1 - t
        let speed = (control1 - start) * (s * s) + (control2 - control1) * (2 * s * t) + (end - control2) * (t * t)
        if let direction = speed.unit { return direction }
        // A control point may coincide with its end point.
        if t == 0 { return (control2 - start).unit ?? (end - start).unit }
        return t == 1 ? (end - control1).unit ?? (end - start).unit : nil
    }
}
