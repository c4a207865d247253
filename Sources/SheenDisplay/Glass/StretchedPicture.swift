import SheenBase
import SheenKernels
import SheenRaster
import SheenSystem
import SheenValues

/// A picture in ordinary memory that is flipped and scaled onto an area of another surface, with black around it.
final class StretchedPicture {
    /// The number of rows scaled at a time, which keeps the working memory in the cache.
    private static var stripRows: Int { 16 }

    /// The surface that the picture is drawn in, before it is flipped and scaled.
    let surface: Surface

    /// The surface's pixels.
    private let pixels: Plane<UInt32>
    private let area: PixelRect
    private let flip: DisplayOptions.Flip
    private let scratch: PlaneStorage<UInt32> = PlaneStorage()

    init(size: PixelSize, over area: PixelRect, flip: DisplayOptions.Flip) throws(SheenError) {
        try Image.check(size)
        let memory = try Mapping(zeroedBytes: 4 * (size.width * size.height + Plane<UInt32>.slack))
        surface = try Surface(memory, size: size, format: .xrgb8888, pitch: 4 * size.width)
        guard let base = memory.bytes.bindMemory(to: UInt32.self).baseAddress else {
            throw SheenError("there is no memory for a picture of \(size.text)")
        }
        pixels = Plane(unsafeBase: base, stride: size.width, width: size.width, height: size.height)
        self.area = area
        self.flip = flip
    }

    /// The pixels of the target area that a block of the picture affects.
    func reach(of rect: PixelRect) -> PixelRect {
        let block = flip.apply(to: rect.intersection(PixelRect(size: surface.size)), in: surface.size)
        guard !block.isEmpty else { return .empty }
        // Scaling mixes each pixel with its neighbours.
        let spread = surface.size == area.size ? 0 : 2
        return PixelRect(
            minX: block.minX * area.width / pixels.width - spread,
            minY: block.minY * area.height / pixels.height - spread,
            maxX: block.maxX * area.width / pixels.width + spread,
            maxY: block.maxY * area.height / pixels.height + spread
        ).offset(x: area.minX, y: area.minY).intersection(area)
    }

    /// Brings a block of the target surface up to date.
    func write(_ rect: PixelRect, into target: Surface) {
        let block = rect.intersection(PixelRect(size: target.size))
        guard !block.isEmpty else { return }
        target.prepareForWriting()
        for y in stride(from: block.minY, to: block.maxY, by: Self.stripRows) {
            let strip = PixelRect(x: block.minX, y: y, width: block.width, height: Self.stripRows).intersection(block)
            strip.forEachPart(outside: area) { margin in
                let black = scratch.zeroedPlane(width: margin.width, height: 1).repeating(row: 0, count: margin.height)
                target.write(black, at: margin, rotation: .upright, kernels: .best)
            }
            let inside = strip.intersection(area)
            guard !inside.isEmpty else { continue }
            let part = inside.offset(x: -area.minX, y: -area.minY)
            target.write(stretched(part), at: inside, rotation: .upright, kernels: .best)
        }
    }

    /// The flipped and scaled pixels for a part of the area.
    /// - Parameter part: Relative to the area's top left corner.
    private func stretched(_ part: PixelRect) -> Plane<UInt32> {
        guard surface.size != area.size || !flip.isEmpty else { return pixels.part(part) }
        let result = scratch.plane(width: part.width, height: part.height)
        let columns = Self.axis(pixels.width, onto: area.width, from: part.minX, isFlipped: flip.contains(.horizontal))
        let rows = Self.axis(pixels.height, onto: area.height, from: part.minY, isFlipped: flip.contains(.vertical))
        Kernels.best.run(.resamplePixels(Resample(pixels, into: result, columns: columns, rows: rows)))
        return result
    }

    /// The sampling along one axis. It uses whole fixed-point steps, so a pixel comes out the same in whichever block.
    private static func axis(_ count: Int, onto targetCount: Int, from first: Int, isFlipped: Bool)
        -> Resample<UInt32>.Axis
    {
        let one: Int64 = 1 << 16
        let step = Int64(count) * one / Int64(targetCount)
        let index = Int64(isFlipped ? targetCount - 1 - first : first)
        return Resample<UInt32>.Axis(start: (step - one) / 2 + index * step, step: isFlipped ? -step : step)
    }
}
