import SheenBase
import SheenKernels
import SheenRaster
import SheenSystem
import SheenValues

/// Runs every kernel and pixel format on seeded data, and prints a checksum for each. Every CPU must print the same.
struct Sweep {
    private var seed: UInt64 = 1
    private let storages = (
        pixels: [PlaneStorage<UInt32>(), PlaneStorage()], bytes: [PlaneStorage<UInt8>(), PlaneStorage()]
    )
    private let indices = PlaneStorage<UInt32>()
    private let weights = PlaneStorage<UInt16>()

    static func main() {
        var sweep = Sweep()
        for variant in 0..<54 { sweep.report("blend \(variant)") { $0.blend(width: $1, variant: variant) } }
        sweep.report("ramp") { $0.ramp(width: $1) }
        sweep.report("resample") { $0.resample(width: $1) }
        sweep.report("radial") { $0.radial(width: $1) }
        sweep.report("warp") { $0.warp(width: $1) }
        sweep.report("stamps") { $0.stamps(width: $1) }
        sweep.report("cross-fade") { $0.crossFade(width: $1) }
        for variant in 0..<4 { sweep.report("path \(variant)") { $0.path(width: $1, variant: variant) } }
        for halvings in 0...3 { sweep.report("shrink \(halvings)") { $0.shrink(width: $1, halvings: halvings) } }
        sweep.report("convolve") { $0.convolve(width: $1) }
        for (name, _, format) in PixelFormat.named {
            for turns in 0..<4 {
                sweep.report("convert \(name) \(turns)") { $0.convert(width: $1, format: format, turns: turns) }
            }
        }
    }

    private mutating func report(_ name: String, run: (inout Sweep, Int) -> UInt64) {
        var sum: UInt64 = 0
        for width in 1...72 { sum = sum &* 31 &+ run(&self, width) }
        print("\(name): \(sum)")
    }

    private mutating func blend(width: Int, variant: Int) -> UInt64 {
        let target = pixels(0, width, 3)
        let source = pixels(1, max(8, width), 3)
        let mask = bytes(0, width, 3)
        // Rows that are clear or wholly covered have loops of their own.
        mask[0, width % 3] = width.isMultiple(of: 2) ? 0 : 255
        let sources: [Blend.Source] = [.color(source[0, 0]), .pattern(source), .image(source)]
        let coverages: [Blend.Coverage] = [.full, .rows(mask), .pixels(mask)]
        let modes: [Blend.Mode] = [.over, .inside, .outside]
        let opacity = variant < 27 ? 255 : UInt8(truncatingIfNeeded: next())
        Kernels.best.run(
            Blend(
                sources[variant % 3], into: target, modes[variant / 9 % 3], coverage: coverages[variant / 3 % 3],
                opacity: opacity))
        return Self.checksum(target)
    }

    private mutating func ramp(width: Int) -> UInt64 {
        let target = pixels(0, width, 9)
        let levels = (0..<3).map { _ in Ramp.Levels(next(), next(), next(), next()) }
        Kernels.best.run(
            .ramp(Ramp(into: target, x: width, y: 3, start: levels[0], columnStep: levels[1], rowStep: levels[2])))
        return Self.checksum(target)
    }

    private mutating func resample(width: Int) -> UInt64 {
        let colour = pixels(0, width, 7)
        let grey = bytes(0, width, 7)
        let step = Int64(next() % 99_999)
        Kernels.best.run(
            .resamplePixels(
                Resample(
                    pixels(1, 13, 5), into: colour, columns: .init(start: -9999, step: step),
                    rows: .init(start: 0, step: step))))
        Kernels.best.run(
            .resampleCoverage(
                Resample(
                    bytes(1, 13, 5), into: grey, columns: .init(start: 999, step: step),
                    rows: .init(start: -1, step: step))))
        return Self.checksum(colour) ^ Self.checksum(grey)
    }

    private mutating func radial(width: Int) -> UInt64 {
        let target = pixels(0, width, 9)
        let center = SIMD2(Float(next() % 9999) / 99, Float(next() % 999) / 99)
        Kernels.best.run(
            .radial(
                Radial(into: target, x: width, y: 3, center: center, entriesPerPixel: 1.37, table: pixels(1, 64, 2))))
        return Self.checksum(target)
    }

    private mutating func warp(width: Int) -> UInt64 {
        let target = pixels(0, width, 9)
        let steps = (0..<2).map { _ in Warp.Position(Int64(next() % 60_000), Int64(next() % 60_000)) &- 30_000 }
        Kernels.best.run(
            .warp(
                Warp(
                    pixels(1, 13, 11), over: target, start: Warp.Position(repeating: 5 << 16), columnStep: steps[0],
                    rowStep: steps[1], scratch: indices.plane(width: width, height: 1))))
        return Self.checksum(target)
    }

    private mutating func stamps(width: Int) -> UInt64 {
        let target = pixels(0, width, 9)
        let coverage = bytes(0, 21, 7)
        let stamps = (0..<4).map { _ in
            Stamp(coverage, ownedBy: storages.bytes[0], x: Int(next() % 70) - 12, y: Int(next() % 12) - 4)
        }
        let color: UInt32 = width % 2 == 0 ? 0xFF30_80F0 : 0x8010_4070
        stamps.withUnsafeBufferPointer {
            let job = BlendStamps(color, into: target, x: 0, y: 0, opacity: width % 3 == 0 ? 99 : 255, unsafeStamps: $0)
            Kernels.best.run(.blendStamps(job))
        }
        return Self.checksum(target)
    }

    private mutating func crossFade(width: Int) -> UInt64 {
        let target = pixels(0, 8 * width, 2)
        let both = pixels(1, 8 * width, 4)
        let front = both.part(x: 0, y: 2, width: both.width, height: 2)
        Kernels.best.run(.crossFade(CrossFade(from: both, to: front, level: UInt8(next() % 256), into: target)))
        return Self.checksum(target)
    }

    private mutating func shrink(width: Int, halvings: Int) -> UInt64 {
        // Eight columns are repeated.
        let target = pixels(0, width == 8 ? 21 : (width - 1) >> halvings + 1, 18 >> halvings + 1)
        let scratch = indices.plane(width: Shrink.scratchWidth(for: target, halvings: halvings), height: 2)
        Kernels.best.run(.shrink(Shrink(pixels(1, width, 19), into: target, halvings: halvings, scratch: scratch)))
        return Self.checksum(target)
    }

    private mutating func convolve(width: Int) -> UInt64 {
        let target = pixels(0, width, 3)
        let row = weights.zeroedPlane(width: 1 + width % 7, height: 1)
        for _ in 0..<256 { row[Int(next() % UInt32(row.width)), 0] += 1 }
        let axis: Convolve.Axis = width.isMultiple(of: 2) ? .across : .down
        Kernels.best.run(.convolve(Convolve(pixels(1, width + 6, 9), into: target, axis, weights: row)))
        return Self.checksum(target)
    }

    /// Both rules and a stroke, through the flattening too.
    private mutating func path(width: Int, variant: Int) -> UInt64 {
        func point() -> Point { Point(x: Double(next() % 9000) / 100 - 9, y: Double(next() % 3000) / 100 - 5) }
        var path = Path(through: [point(), point(), point()])
        path.curve(to: point(), control1: point(), control2: point())
        path.arc(center: point(), radius: 9, from: 10, to: 300)
        let pen = Figure.Pen(Stroke(.color(.white), width: 3, cap: .round, join: variant == 2 ? .round : .miter))
        let style: Figure.Style =
            variant < 2 ? .fill(variant == 0 ? .nonZero : .evenOdd) : .stroke(pen, from: 0, to: 0.8)
        let area = PixelRect(x: 0, y: 0, width: width, height: 20)
        let band = Band(pixels(0, width, 20), at: area, scratch: Band.Scratch(), kernels: .best)
        let fill: Fill =
            variant % 2 == 0 ? .color(Color(hex: 0x3080FF, alpha: 0.7)) : .gradient(Gradient(radial: [.white, .black]))
        if let coverage = PathRasterizer().coverage(of: Figure(path, style, matrix: .identity, clip: area)) {
            band.fill(area, with: fill.shader(over: area.rect), through: coverage, opacity: width % 3 == 0 ? 99 : 255)
        }
        return Self.checksum(band.plane)
    }

    private mutating func convert(width: Int, format: PixelFormat, turns: Int) -> UInt64 {
        let source = pixels(0, width, 11)
        let target = bytes(0, width * format.bytesPerPixel, 11)
        if turns > 0 {
            Kernels.best.run(
                .turn(Turn(turns == 2 ? pixels(1, width, 11) : pixels(1, 11, width), by: turns, into: source)))
        }
        var sum: UInt64 = 0
        for layout in [format.layout, Self.shorteningGreen(of: format.layout, by: turns + 1)] {
            Kernels.best.run(.convert(Convert(source, into: target, x: width, y: turns, layout: layout)))
            sum = sum &* 31 &+ Self.checksum(target)
            guard width.isMultiple(of: 8) else { continue }
            let pattern = source.part(x: 0, y: 0, width: 8, height: 11)
            Kernels.best.run(.convert(Convert(pattern, into: target, x: turns, y: width / 8, layout: layout)))
            sum = sum &* 31 &+ Self.checksum(target)
        }
        return sum
    }

    /// A layout without a name, for which the kernel has no loop of its own.
    private static func shorteningGreen(of layout: Convert.Layout, by bits: Int) -> Convert.Layout {
        var result = layout
        result.maxima.y >>= UInt32(bits)
        result.filler |= (layout.maxima.y - result.maxima.y) << layout.shifts.y
        return result
    }

    private mutating func next() -> UInt32 {
        seed = seed &* 6_364_136_223_846_793_005 &+ 1_442_695_040_888_963_407
        return UInt32(seed >> 32)
    }

    private mutating func pixels(_ index: Int, _ width: Int, _ height: Int) -> Plane<UInt32> {
        let plane = storages.pixels[index].plane(width: width, height: height)
        for y in 0..<height {
            for x in 0..<width {
                let alpha = next() >> 24
                plane[x, y] = (0..<3).reduce(alpha) { word, _ in word << 8 | next() % (alpha + 1) }
            }
        }
        return plane
    }

    private mutating func bytes(_ index: Int, _ width: Int, _ height: Int) -> Plane<UInt8> {
        let plane = storages.bytes[index].plane(width: width, height: height)
        for y in 0..<height { for x in 0..<width { plane[x, y] = UInt8(next() >> 24) } }
        return plane
    }

    private static func checksum<Element>(_ plane: Plane<Element>) -> UInt64 {
        (0..<plane.height).reduce(0) { plane.row($1).reduce($0) { $0 &* 1_099_511_628_211 &+ UInt64($1) } }
    }
}
