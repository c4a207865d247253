import SheenBase
import SheenKernels
import SheenValues

/// A radial gradient laid over pixels.
package struct RadialShader: Equatable {
    private let stops: [Gradient.Stop]
    private let center: SIMD2<Float>
    private let entriesPerPixel: Float
    let isOpaque: Bool

    /// - Parameter edge: Any point at which the location is 1.
    init(_ gradient: Gradient, center: Point, edge: Point) {
        func coordinate(_ value: Double) -> Float { Float(value.clamped(to: -1e6...1e6) - 0.5) }
        stops = gradient.stops.isEmpty ? [Gradient.Stop(.clear, at: 0)] : gradient.stops
        self.center = SIMD2(coordinate(center.x), coordinate(center.y))
        let pixels = (edge - center).length * ColorTable.reach(of: stops)
        entriesPerPixel = Float((Double(ColorTable.entries - 1) / pixels).clamped(to: 0...1e6))
        isOpaque = gradient.isOpaque
    }

    /// Fills `target`, which stands for `area` of the screen.
    func shade(_ area: PixelRect, into target: Plane<UInt32>, table: ColorTable, kernels: Kernels) {
        let job = Radial(
            into: target, x: area.minX, y: area.minY, center: center, entriesPerPixel: entriesPerPixel,
            table: table.colors(of: stops))
        kernels.run(.radial(job))
    }
}

/// A gradient's colours at even steps, from location 0 to its last stop. It caches the table of the last gradient.
final class ColorTable {
    /// The table's length: four entries to a level, if the colour goes all the way from black to white.
    static var entries: Int { 1024 }

    private let storage: PlaneStorage<UInt32> = PlaneStorage()
    private var stops: [Gradient.Stop] = []

    static func reach(of stops: [Gradient.Stop]) -> Double { (stops.last?.location ?? 1).clamped(to: 1e-6...1e6) }

    /// The table for ``Radial``, from at least one stop. The plane is valid until the next call.
    @_optimize(speed)
    func colors(of newStops: [Gradient.Stop]) -> Plane<UInt32> {
        let table = storage.plane(width: Self.entries, height: 2)
        guard newStops != stops else { return table }
        stops = newStops
        let step = Self.reach(of: newStops) / Double(Self.entries - 1)
        var entry = 0
        for index in 0...newStops.count {
            let from = newStops[max(0, index - 1)]
            let to = newStops[min(index, newStops.count - 1)]
            // The last entry stands for all that lies beyond, so it is always the last stop's.
            let end =
                index == newStops.count ? Self.entries : min(Self.entries - 1, Int(rounding: to.location / step, .up))
            let first = from.color.levels * 256
            let change = to.color.levels * 256 - first
            while entry < end {
                let fraction = ((Double(entry) * step - from.location) / (to.location - from.location)).clamped(
                    to: 0...1)
                let levels = first + change * fraction + 0.5
                let alpha = UInt32(levels.w)
                table[entry, 0] = min(alpha, UInt32(levels.x)) | min(alpha, UInt32(levels.z)) << 16
                table[entry, 1] = min(alpha, UInt32(levels.y)) | alpha << 16
                entry += 1
            }
        }
        return table
    }
}
