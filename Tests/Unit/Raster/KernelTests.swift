import SheenKernels
import SheenRaster
import SheenValues
import Testing

@testable import SheenTestSupport

/// Every instruction set against a plain scalar statement of each kernel, at all lengths and alignments.
struct KernelTests {
    /// A block at any alignment inside a larger one, so that a write outside it shows.
    struct Block<Element: FixedWidthInteger & BitwiseCopyable> {
        let storage = PlaneStorage<Element>()
        let whole: Plane<Element>
        let plane: Plane<Element>
        let left: Int

        init(_ width: Int, _ height: Int, _ random: inout Seeded, value: (inout Seeded) -> Element) {
            left = random.int(0...8)
            whole = storage.plane(width: width + left + random.int(0...3), height: height + 1)
            plane = whole.part(x: left, y: 0, width: width, height: height)
            for y in 0..<whole.height { for x in 0..<whole.width { whole[x, y] = value(&random) } }
        }

        var rows: [[Element]] { (0..<whole.height).map { Array(whole.row($0)) } }

        func expecting(_ value: (_ x: Int, _ y: Int) -> Element) -> [[Element]] {
            var result = rows
            for y in 0..<plane.height { for x in 0..<plane.width { result[y][left + x] = value(x, y) } }
            return result
        }
    }

    func over255(_ value: Int) -> Int { (2 * value + 255) / 510 }

    func mix(_ a: UInt32, _ b: UInt32, _ amount: Int) -> UInt32 {
        UInt32(channels: zip(a.channels, b.channels).map { over255($0 * (255 - amount) + $1 * amount) })
    }

    func interpolate(_ a: UInt32, _ b: UInt32, _ weight: Int) -> UInt32 {
        UInt32(channels: zip(a.channels, b.channels).map { ($0 * (256 - weight) + $1 * weight + 128) / 256 })
    }

    func over(_ front: UInt32, _ back: UInt32) -> UInt32 {
        UInt32(channels: zip(front.channels, back.channels).map { $0 + over255($1 * (255 - front.channels[3])) })
    }

    /// The textbook recursion for Bayer's matrix.
    static let bayerMatrix = (0..<8).map { y in (0..<8).map { x in bayer(x, y, size: 8) } }

    func bayer(_ x: Int, _ y: Int) -> Int { Self.bayerMatrix[y % 8][x % 8] }

    static func bayer(_ x: Int, _ y: Int, size: Int) -> Int {
        size == 1
            ? 0
            : 4 * bayer(x % (size / 2), y % (size / 2), size: size / 2)
                + [[0, 2], [3, 1]][y % size / (size / 2)][x % size / (size / 2)]
    }

    @Test(arguments: Kernels.available)
    func blending(kernels: Kernels) {
        var random = Seeded(1)
        for width in 0...41 {
            for variant in 0..<54 {
                let target = Block(width, 2, &random) { $0.pixel() }
                let source = Block(max(8, width), 2, &random) { $0.pixel() }
                let mask = Block(max(1, width), 2, &random) { $0.byte() }
                let color = random.pixel()
                let opacity = variant / 27 == 0 ? 255 : random.byte()
                let mode: Blend.Mode = [.over, .inside, .outside][variant / 9 % 3]
                let expected = target.expecting { x, y in
                    let pixel = [color, source.plane[x % 8, y], source.plane[x, y]][variant % 3]
                    let amount = over255(
                        Int([255, mask.plane[0, y], mask.plane[x, y]][variant / 3 % 3]) * Int(opacity))
                    let scaled = pixel.channels.map { over255($0 * amount) }
                    return switch mode {
                    case .over:
                        UInt32(
                            channels: zip(scaled, target.plane[x, y].channels).map {
                                $0 + over255($1 * (255 - scaled[3]))
                            })
                    case .inside: mix(target.plane[x, y], pixel, amount)
                    case .outside: mix(pixel, target.plane[x, y], amount)
                    }
                }
                let from: Blend.Source = [.color(color), .pattern(source.plane), .image(source.plane)][variant % 3]
                let coverage: Blend.Coverage = [.full, .rows(mask.plane), .pixels(mask.plane)][variant / 3 % 3]
                kernels.run(Blend(from, into: target.plane, mode, coverage: coverage, opacity: opacity))
                #expect(target.rows == expected, "width \(width), variant \(variant)")
                withExtendedLifetime((source, mask)) {}
            }
        }
    }

    @Test(arguments: Kernels.available)
    func divisionIsExactForEveryProduct(kernels: Kernels) {
        var random = Seeded(2)
        let target = Block<UInt32>(256, 1, &random) { _ in 0 }
        let ramp = Block<UInt8>(256, 1, &random) { _ in 0 }
        for x in 0..<256 { ramp.plane[x, 0] = UInt8(x) }
        for level in 0..<256 {
            kernels.run(Blend(.color(0), into: target.plane, .inside))
            kernels.run(
                Blend(.color(UInt32(level) * 0x0101_0101), into: target.plane, .over, coverage: .pixels(ramp.plane))
            )
            #expect(Array(target.plane.row(0)) == (0..<256).map { UInt32(over255($0 * level)) * 0x0101_0101 })
        }
        withExtendedLifetime(ramp) {}
    }

    @Test(arguments: Kernels.available)
    func ramps(kernels: Kernels) {
        var random = Seeded(3)
        for width in (0..<240).map({ $0 % 40 }) {
            let target = Block(width, 3, &random) { $0.pixel() }
            let left = random.int(0...99)
            let top = random.int(0...99)
            let levels = (0..<3).map { _ in Ramp.Levels.random(in: 0...UInt32.max, using: &random) }
            let expected = target.expecting { x, y in
                let exact = levels[0] &+ levels[1] &* UInt32(x) &+ levels[2] &* UInt32(y)
                let threshold = UInt32(2 * bayer(left + x, top + y) + 1) << 17
                return UInt32(channels: (0..<4).map { Int((exact[$0] &+ threshold) >> 24) })
            }
            kernels.run(
                .ramp(
                    Ramp(
                        into: target.plane, x: left, y: top, start: levels[0], columnStep: levels[1], rowStep: levels[2]
                    )))
            #expect(target.rows == expected, "width \(width)")
        }
    }

    @Test(arguments: Kernels.available)
    func resampling(kernels: Kernels) {
        var random = Seeded(4)
        func check<Element>(_ width: Int, value: (inout Seeded) -> Element, job: (Resample<Element>) -> Job) {
            let target = Block(width, 6, &random, value: value)
            let source = Block(random.int(1...20), random.int(1...6), &random, value: value)
            let axes = (0..<2).map { _ in
                Resample<Element>.Axis(
                    start: Int64(random.int(-200_000...200_000)), step: Int64(random.int(-40_000...170_000)))
            }
            let expected = target.expecting { x, y in
                let column = (Int(axes[0].start) + Int(axes[0].step) * x).clamped(
                    to: 0...(source.plane.width - 1) << 16)
                let row = (Int(axes[1].start) + Int(axes[1].step) * y).clamped(to: 0...(source.plane.height - 1) << 16)
                func at(_ x: Int, _ y: Int) -> UInt32 {
                    UInt32(source.plane[min(x, source.plane.width - 1), min(y, source.plane.height - 1)])
                }
                func across(_ y: Int) -> UInt32 {
                    interpolate(at(column >> 16, y), at(column >> 16 + 1, y), column >> 8 & 255)
                }
                return Element(interpolate(across(row >> 16), across(row >> 16 + 1), row >> 8 & 255))
            }
            kernels.run(job(Resample(source.plane, into: target.plane, columns: axes[0], rows: axes[1])))
            #expect(target.rows == expected, "width \(width), \(Element.self)")
            withExtendedLifetime(source) {}
        }
        for width in (0..<108).map({ $0 % 36 }) {
            check(width, value: { $0.pixel() }, job: Job.resamplePixels)
            check(width, value: { $0.byte() }, job: Job.resampleCoverage)
        }
    }

    @Test(arguments: Kernels.available)
    func warping(kernels: Kernels) {
        var random = Seeded(14)
        let scratch = PlaneStorage<UInt32>()
        for width in (0..<108).map({ $0 % 36 }) {
            let target = Block(width, 6, &random) { $0.pixel() }
            let source = Block(random.int(2...30), random.int(2...30), &random) { $0.pixel() }
            let start = Warp.Position(Int64(random.int(-300_000...900_000)), Int64(random.int(-300_000...900_000)))
            let steps = (0..<4).map { _ in Int64(random.pick([0, random.int(-65_536...65_536), 40_000])) }
            let (columnStep, rowStep) = (Warp.Position(steps[0], steps[1]), Warp.Position(steps[2], steps[3]))
            let expected = target.expecting { x, y in
                let position = start &+ columnStep &* Int64(x) &+ rowStep &* Int64(y)
                let (column, row) = (Int(position.x >> 16), Int(position.y >> 16))
                guard (0..<source.plane.width - 1).contains(column), (0..<source.plane.height - 1).contains(row) else {
                    return target.plane[x, y]
                }
                func across(_ y: Int) -> UInt32 {
                    interpolate(source.plane[column, y], source.plane[column + 1, y], Int(position.x >> 8 & 255))
                }
                return over(interpolate(across(row), across(row + 1), Int(position.y >> 8 & 255)), target.plane[x, y])
            }
            let job = Warp(
                source.plane, over: target.plane, start: start, columnStep: columnStep, rowStep: rowStep,
                scratch: scratch.plane(width: width, height: 1))
            kernels.run(.warp(job))
            #expect(target.rows == expected, "width \(width)")
            withExtendedLifetime((source, scratch)) {}
        }
    }

    @Test(arguments: Kernels.available)
    func stamping(kernels: Kernels) {
        var random = Seeded(15)
        for width in (0..<108).map({ $0 % 36 }) {
            let target = Block(width, 9, &random) { $0.pixel() }
            let masks = (0..<3).map { _ in Block(random.int(2...21), random.int(2...9), &random) { $0.byte() } }
            let stamps = masks.map {
                Stamp($0.plane, ownedBy: $0.storage, x: random.int(-9...36), y: random.int(-4...9))
            }
            let color = random.pixel() | (random.chance() ? 0xFF00_0000 : 0)
            let opacity = random.chance() ? 255 : random.byte()
            let expected = target.expecting { x, y in
                stamps.reduce(target.plane[x, y]) { old, stamp in
                    let inside = stamp.frame.rect.inset(by: 1)
                    guard inside.contains(Point(x: Double(x + 3), y: Double(y + 1))) else { return old }
                    let level = over255(Int(stamp.coverage[x + 3 - stamp.x, y + 1 - stamp.y]) * Int(opacity))
                    return color >> 24 == 255 && opacity == 255
                        ? mix(old, color, level) : over(mix(0, color, level), old)
                }
            }
            stamps.withUnsafeBufferPointer {
                let job = BlendStamps(color, into: target.plane, x: 3, y: 1, opacity: opacity, unsafeStamps: $0)
                kernels.run(.blendStamps(job))
            }
            #expect(target.rows == expected, "width \(width)")
        }
    }

    @Test(arguments: Kernels.available)
    func crossFading(kernels: Kernels) {
        var random = Seeded(16)
        for width in stride(from: 0, through: 40, by: 8) {
            let blocks = (0..<3).map { _ in Block(width, 3, &random) { $0.pixel() } }
            let level = random.byte()
            let expected = blocks[2].expecting { mix(blocks[0].plane[$0, $1], blocks[1].plane[$0, $1], Int(level)) }
            kernels.run(
                .crossFade(CrossFade(from: blocks[0].plane, to: blocks[1].plane, level: level, into: blocks[2].plane)))
            #expect(blocks[2].rows == expected, "width \(width)")
        }
    }

    @Test(arguments: Kernels.available, 1...3)
    func turning(kernels: Kernels, quarters: Int) {
        var random = Seeded(6)
        for width in 1...26 {
            for height in [1, 7, 8, 9, 21] {
                let source =
                    quarters == 2
                    ? Block(width, height, &random) { $0.pixel() } : Block(height, width, &random) { $0.pixel() }
                let target = Block(width, height, &random) { $0.pixel() }
                let expected = target.expecting { x, y in
                    let from = [(y, width - 1 - x), (width - 1 - x, height - 1 - y), (height - 1 - y, x)][quarters - 1]
                    return source.plane[from.0, from.1]
                }
                kernels.run(.turn(Turn(source.plane, by: quarters, into: target.plane)))
                #expect(target.rows == expected, "\(width)x\(height)")
                withExtendedLifetime(source) {}
            }
        }
    }

    @Test(arguments: Kernels.available)
    func rowCoverageIsScaledExactlyByEveryOpacity(kernels: Kernels) {
        var random = Seeded(7)
        let target = Block<UInt32>(1, 256, &random) { _ in 0 }
        let ramp = Block<UInt8>(1, 256, &random) { _ in 0 }
        for y in 0..<256 { ramp.plane[0, y] = UInt8(y) }
        for opacity in UInt8.min...UInt8.max {
            kernels.run(Blend(.color(0), into: target.plane, .inside))
            kernels.run(
                Blend(.color(.max), into: target.plane, .over, coverage: .rows(ramp.plane), opacity: opacity))
            let expected = (0..<256).map { UInt32(over255($0 * Int(opacity))) * 0x0101_0101 }
            #expect((0..<256).map { target.plane[0, $0] } == expected, "opacity \(opacity)")
        }
        withExtendedLifetime(ramp) {}
    }

    /// RGB565 multiplies where other formats divide.
    @Test(arguments: Kernels.available)
    func rgb565IsExactForEveryLevelAndThreshold(kernels: Kernels) {
        var random = Seeded(8)
        let source = Block<UInt32>(8 * 256, 8, &random) { _ in 0 }
        let target = Block<UInt8>(2 * 8 * 256, 8, &random) { _ in 0 }
        for y in 0..<8 { for x in 0..<8 * 256 { source.plane[x, y] = UInt32(x / 8) * 0x0101_0101 } }
        let expected = target.expecting { byte, y in
            let x = byte / 2
            func field(_ maximum: Int) -> Int { (x / 8 * maximum + 4 * bayer(x, y) + 1) / 255 }
            let word = field(31) << 11 | field(63) << 5 | field(31)
            return UInt8(truncatingIfNeeded: word >> (8 * (byte % 2)))
        }
        kernels.run(.convert(Convert(source.plane, into: target.plane, x: 0, y: 0, layout: PixelFormat.rgb565.layout)))
        #expect(target.rows == expected)
        withExtendedLifetime(source) {}
    }

    @Test(arguments: Kernels.available, [false, true])
    func conversion(kernels: Kernels, repeats: Bool) {
        func custom(_ bytes: Int, _ length: Int) -> PixelFormat {
            let channels = (0..<3).map { PixelFormat.Channel(offset: $0 * length, length: length) }
            return PixelFormat(
                bytesPerPixel: bytes, red: channels[2], green: channels[1], blue: channels[0], hasAlpha: false)!
        }
        var random = Seeded(5)
        for format in PixelFormat.named.map(\.format) + [custom(2, 5), custom(3, 6), custom(4, 10)] {
            for width in repeats ? [16, 24, 32, 40, 56, 72] : Array(1...73) {
                let source = Block(repeats ? 8 : width, 3, &random) { $0.pixel() }
                let target = Block(width * format.bytesPerPixel, 3, &random) { $0.byte() }
                let left = random.int(0...99)
                let top = random.int(0...99)
                let expected = target.expecting { byte, y in
                    let x = byte / format.bytesPerPixel

                    var word = ~(format.red.mask | format.green.mask | format.blue.mask)
                    for (level, channel) in zip(
                        source.plane[repeats ? x % 8 : x, y].channels, [format.blue, format.green, format.red])
                    {
                        let bits = min(8, channel.length)
                        let value = (level * (1 << bits - 1) + 4 * bayer(left + x, top + y) + 1) / 255
                        word |= UInt32(value) << (channel.offset + channel.length - bits)
                    }
                    return UInt8(truncatingIfNeeded: word >> (8 * (byte % format.bytesPerPixel)))
                }
                kernels.run(
                    .convert(
                        Convert(
                            source.plane, into: target.plane, x: left, y: top,
                            layout: format.layout)))
                #expect(target.rows == expected, "\(format.name), width \(width)")
                withExtendedLifetime(source) {}
            }
        }
    }
}
