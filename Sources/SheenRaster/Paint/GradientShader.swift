import SheenBase
import SheenKernels
import SheenValues

/// A linear gradient laid over pixels.
///
/// Between two stops, colour is linear in x and y, so each such stretch of a row is one ``Ramp``: there is no table
/// to look colours up in. A ramp's levels are anchored to fixed pixels, never to the block being drawn, so that a pixel
/// comes out the same however the screen is cut into bands.
package struct GradientShader: Equatable {
    /// No drawing reaches further left or up. From here on, a ramp's rounding errors stay within its dither's margin.
    private static var firstPixel: Int { -6 * PixelSize.longestSide }

    private let stops: [Gradient.Stop]
    /// The location on the gradient's line of pixel (0, 0), and its change from column to column and row to row.
    private let origin: Double
    private let perColumn: Double
    private let perRow: Double
    package let isOpaque: Bool

    /// Lays a gradient between a start and an end in pixels.
    init(_ gradient: Gradient, from start: Point, to end: Point) {
        let line: Point = end - start
        let lengthSquared: Double = line.x * line.x + line.y * line.y
        let isLine: Bool = lengthSquared > 1e-12 && lengthSquared < 1e24 && start.length < 1e12
        stops = gradient.stops.isEmpty ? [Gradient.Stop(.clear, at: 0)] : gradient.stops
        perColumn = isLine ? line.x / lengthSquared : 0
        perRow = isLine ? line.y / lengthSquared : 0
        origin = isLine ? (0.5 - start.x) * perColumn + (0.5 - start.y) * perRow : 1
        isOpaque = gradient.isOpaque
    }

    /// Whether each row is one colour, which dithering makes a pattern of eight pixels.
    var isVertical: Bool { perColumn == 0 }

    /// The part of `area` outside which a horizontal gradient with clear ends draws nothing.
    package func visiblePart(of area: PixelRect) -> PixelRect {
        let ends = perColumn > 0 ? (stops.first, stops.last) : (stops.last, stops.first)
        guard perRow == 0, perColumn != 0, case (let first?, let last?) = ends else { return area }
        var visible: PixelRect = area
        if first.color.alpha <= 0 { visible.minX = max(area.minX, Self.crossing(first.location, origin, perColumn)) }
        if last.color.alpha <= 0 { visible.maxX = min(area.maxX, Self.crossing(last.location, origin, perColumn)) }
        return visible
    }

    /// Fills `target`, which stands for `area` of the screen.
    func shade(_ area: PixelRect, into target: Plane<UInt32>, kernels: Kernels) {
        func run(
            _ block: PixelRect, _ start: Ramp.Levels, columnStep: Ramp.Levels = .zero, rowStep: Ramp.Levels = .zero
        ) {
            let part: Plane<UInt32> = target.part(block.offset(x: -area.minX, y: -area.minY))
            kernels.run(
                .ramp(
                    Ramp(
                        into: part, x: block.minX, y: block.minY, start: start, columnStep: columnStep, rowStep: rowStep
                    )))
        }
        if isVertical {
            forEachStretch(in: area.minY..<area.maxY, origin: origin, slope: perRow) { rows, start, step in
                run(
                    PixelRect(x: area.minX, y: rows.lowerBound, width: area.width, height: rows.count), start,
                    rowStep: step)
            }
            return
        }
        let rowsAlike: Int = perRow == 0 ? area.height : 1
        for y in stride(from: area.minY, to: area.maxY, by: rowsAlike) {
            forEachStretch(in: area.minX..<area.maxX, origin: origin + perRow * Double(y), slope: perColumn) {
                columns, start, step in
                run(
                    PixelRect(x: columns.lowerBound, y: y, width: columns.count, height: rowsAlike), start,
                    columnStep: step)
            }
        }
    }

    /// Cuts a line of pixels at the stops, and gives each stretch's first levels and their step.
    private func forEachStretch(
        in pixels: Range<Int>, origin: Double, slope: Double, _ visit: (Range<Int>, Ramp.Levels, Ramp.Levels) -> Void
    ) {
        func stop(_ index: Int) -> Gradient.Stop {
            let clamped: Int = index.clamped(to: 0...stops.count - 1)
            return stops[slope < 0 ? stops.count - 1 - clamped : clamped]
        }
        var anchor = min(Self.firstPixel, pixels.lowerBound)
        for index in 0...stops.count where anchor < pixels.upperBound {
            let from: Gradient.Stop = stop(index - 1)
            let to: Gradient.Stop = stop(index)
            let end: Int =
                index == stops.count ? pixels.upperBound : max(anchor, Self.crossing(to.location, origin, slope))
            defer { anchor = end }
            let stretch: Range<Int> = (anchor..<end).clamped(to: pixels)
            guard !stretch.isEmpty else { continue }

            let span: Double = to.location - from.location
            let fraction: Double =
                span == 0 ? 0 : ((origin + slope * Double(anchor) - from.location) / span).clamped(to: 0...1)
            let rate: Double = abs(slope / span) <= 1 ? slope / span : 0
            let change: SIMD4<Double> = to.color.levels - from.color.levels
            let step: Ramp.Levels = Self.fixed(change * rate)
            let first: Ramp.Levels = Self.fixed(from.color.levels + change * fraction)
            visit(stretch, first &+ step &* UInt32(stretch.lowerBound - anchor), step)
        }
    }

    /// The first pixel at or past a location.
    private static func crossing(_ location: Double, _ origin: Double, _ slope: Double) -> Int {
        Int(rounding: slope == 0 ? (origin >= location ? -.infinity : .infinity) : (location - origin) / slope, .up)
    }

    /// Converts levels to fixed point. Colour rounds down and alpha up, so that no error can lift a premultiplied
    /// channel above its alpha.
    private static func fixed(_ levels: SIMD4<Double>) -> Ramp.Levels {
        func level(_ value: Double, _ rule: FloatingPointRoundingRule) -> UInt32 {
            UInt32(truncatingIfNeeded: Int64((value * 16_777_216).rounded(rule)))
        }
        return Ramp.Levels(level(levels.x, .down), level(levels.y, .down), level(levels.z, .down), level(levels.w, .up))
    }
}
