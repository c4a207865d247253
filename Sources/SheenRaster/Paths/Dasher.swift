import SheenBase
import SheenValues

/// Cuts a centerline into dashes. It makes only those that may be seen, so a line costs by what shows of it.
struct Dasher {
    private typealias Contour = Centerline.Contour

    private let pattern: DashPattern
    private let contours: [Contour]
    /// For each contour, the distances along it at which its stroke may be in sight.
    private let stretches: [[ClosedRange<Double>]]

    /// Nil if the dashes would take too much time and memory.
    init?(_ dashes: DashPattern, pen: Figure.Pen, along centerline: Centerline, of figure: Figure) {
        let pattern = dashes.inPixels(scale: figure.matrix.scale)
        // A mitre reaches as far as its limit, and the corner of a square cap 1.42 half widths.
        let reach = figure.halfWidth * (pen.join == .miter ? pen.miterLimit.clamped(to: 1.5...1000) : 1.5)
        let sight = figure.clip.rect.inset(by: -reach - 1)
        self.pattern = pattern
        contours = centerline.contours
        stretches = contours.map { $0.stretches(within: sight) }
        let count = stretches.joined().reduce(0) { $0 + pattern.mostDashes(in: $1) }
        guard count <= Self.mostDashes(halfWidth: figure.halfWidth) else { return nil }
    }

    /// A dash costs by its corners, and by the rows that its ends cross.
    private static func mostDashes(halfWidth: Double) -> Double { 500_000 / (8 + halfWidth) }

    /// Visits the dashes between two fractions of the length of all contours. They stay in place as those change.
    func forEachDash(from: Double, to: Double, _ visit: (Centerline.Contour) -> Void) {
        let total = contours.reduce(0) { $0 + $1.length }
        var travelled = 0.0
        for (contour, stretches) in zip(contours, stretches) {
            let start = from > 0 ? from * total - travelled : -.infinity
            let end = to < 1 ? to * total - travelled : .infinity
            var dashes: [ClosedRange<Double>] = []
            for stretch in stretches where start < stretch.upperBound && stretch.lowerBound < end {
                dashes += pattern.dashes(in: stretch.clamped(to: start...end))
            }
            Self.cut(contour, into: dashes, visit)
            travelled += contour.length
        }
    }

    private static func cut(_ contour: Contour, into all: [ClosedRange<Double>], _ visit: (Contour) -> Void) {
        guard let first = all.first, let last = all.last else { return }
        guard first != 0...contour.length else { return visit(contour) }
        var dashes = all[...]
        let startsWithDash = contour.isClosed && first.lowerBound == 0
        if startsWithDash && last.lowerBound > contour.length - DashPattern.margin {
            // The last dot lies on the first dash.
            dashes = dashes.dropLast()
        } else if startsWithDash && first.upperBound > 0 && last.upperBound == contour.length {
            // The dash that runs through the contour's start has a join there, and no caps.
            let corner = contour.stations.drop { $0.distance < contour.length }.dropFirst()
            let (before, after) = (contour.stations(in: last), contour.stations(in: first))
            visit(Contour(stations: before + corner + after.dropFirst()))
            dashes = dashes.dropFirst().dropLast()
        }
        for dash in dashes { visit(Contour(stations: contour.stations(in: dash))) }
    }
}

extension Centerline.Contour {
    /// The distances along it at which it lies within a rectangle. A dot counts wherever it is.
    fileprivate func stretches(within rect: Rect) -> [ClosedRange<Double>] {
        guard length > 0 else { return [0...0] }
        var result: [ClosedRange<Double>] = []
        for (here, next) in zip(stations, stations.dropFirst()) where here.distance < next.distance {
            var (start, end) = (here.distance, next.distance)
            func limit(from a: Double, to b: Double, between low: Double, and high: Double) {
                func distance(at edge: Double) -> Double {
                    here.distance.mixed(with: next.distance, by: (edge - a) / (b - a))
                }
                if max(a, b) < low || min(a, b) > high {
                    end = -.infinity
                    return
                }
                if a < low || a > high { start = max(start, distance(at: a < low ? low : high)) }
                if b < low || b > high { end = min(end, distance(at: b < low ? low : high)) }
            }
            limit(from: here.point.x, to: next.point.x, between: rect.x, and: rect.maxX)
            limit(from: here.point.y, to: next.point.y, between: rect.y, and: rect.maxY)
            guard start < end else { continue }
            if result.last?.upperBound == start { start = result.removeLast().lowerBound }
            result.append(start...end)
        }
        return result
    }

    /// The stations between two distances along it, without the turn of a corner at either end. It must have a length.
    fileprivate func stations(in stretch: ClosedRange<Double>) -> [Centerline.Station] {
        let (start, end) = (stretch.lowerBound, stretch.upperBound)
        let first = firstIndex { $0 > start || $0 == length }
        guard start < end else { return [station(at: start, before: first)] }
        let last = firstIndex { $0 >= end }
        return [station(at: start, before: first)] + stations[first..<last] + [station(at: end, before: last)]
    }

    /// The index of the first station that is far enough along, as the last one must be.
    private func firstIndex(where isFarEnough: (_ distance: Double) -> Bool) -> Int {
        var (low, high) = (0, stations.count - 1)
        while low < high {
            let middle = (low + high) / 2
            if isFarEnough(stations[middle].distance) { high = middle } else { low = middle + 1 }
        }
        return low
    }
}
