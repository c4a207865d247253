import Foundation
import Sheen
import Testing

@testable import SheenLayers
@testable import SheenTestSupport

/// What a layer that blurs its backdrop shows.
struct BackdropBlurTests {
    /// Neither side is a whole number of cells.
    static let width = 203
    static let height = 141

    func makeGlass(_ x: Double, _ y: Double, _ width: Double, _ height: Double, sigma: Double) -> Layer {
        let glass = makeLayer(x, y, width, height)
        glass.backdropBlur = sigma
        return glass
    }

    /// Hard edges, of full contrast and in colour, and thin lines.
    func makeBackdrop() -> Layer {
        var random = Seeded(60)
        let page = makeLayer(0, 0, 203, 141)
        page.sublayers = [makeLayer(0, 0, 93, 141, fill: .color(.white))]
        page.sublayers += (0..<14).map { index in
            makeLayer(
                random.real(0...180), random.real(0...120), index % 4 == 0 ? 1 : random.real(5...50),
                random.real(5...50),
                fill: .color(random.color(opaque: true)))
        }
        return page
    }

    func picture(scale: Double = 1, _ layers: Layer...) throws -> Image {
        let scene = Scene(Self.width, Self.height, scale: scale)
        scene.root.sublayers = layers
        return try scene.picture(at: 0)
    }

    /// The picture under a true Gaussian, mirrored at its edges.
    func gaussian(of image: Image, sigma: Double) -> Image {
        let reach = Int(4 * sigma) + 1
        let shares = (-reach...reach).map { exp(-Double($0 * $0) / (2 * sigma * sigma)) }
        let total = shares.reduce(0, +)
        func blurredAndTransposed(_ rows: [[Double]]) -> [[Double]] {
            let count = rows[0].count
            let mirrored = (-reach..<count + reach).map { index in
                let phase = (index % (2 * count) + 2 * count) % (2 * count)
                return min(phase, 2 * count - 1 - phase)
            }
            let lines = rows.map { row in mirrored.map { row[$0] } }
            return (0..<count).map { x in
                lines.map { line in
                    // Unoptimised, a loop over a range would take ten times as long.
                    var (sum, tap) = (0.0, 0)
                    while tap <= 2 * reach { (sum, tap) = (sum + line[x + tap] * shares[tap], tap + 1) }
                    return sum / total
                }
            }
        }
        let channels = [0, 8, 16].map { (shift: UInt32) in
            let levels = (0..<image.size.height).map { image.plane.row($0).map { Double($0 >> shift & 0xFF) } }
            return blurredAndTransposed(blurredAndTransposed(levels))
        }
        return image.mapped { x, y in UInt32(channels: channels.map { Int($0[y][x].rounded()) } + [255]) }
    }

    @Test(arguments: [0.8, 2, 3, 5, 6, 8, 12, 30])
    func itIsCloseToATrueGaussian(sigma: Double) throws {
        let sharp = try Scene(200, 136, makeBackdrop()).picture(at: 0)
        let ours = try Scene(200, 136, makeBackdrop(), makeGlass(0, 0, 200, 136, sigma: sigma)).picture(at: 0)
        let difference = ours.difference(from: gaussian(of: sharp, sigma: sigma))
        #expect(difference.largest <= 6 && difference.mean <= 1)
    }

    @Test func theScreensLastRowAndColumnFillTheLastCells() throws {
        let sharp = try picture(makeBackdrop())
        let extended = Image(validSize: PixelSize(width: 208, height: 144)) { plane in
            for y in 0..<144 { for x in 0..<208 { plane[x, y] = sharp[min(x, 202), min(y, 140)] } }
        }
        let larger = Scene(
            208, 144, makeLayer(0, 0, 208, 144, fill: .image(extended)), makeGlass(0, 0, 208, 144, sigma: 20))
        let expected = try larger.picture(at: 0).cropped(to: PixelRect(size: sharp.size))
        #expect(try picture(makeBackdrop(), makeGlass(0, 0, 203, 141, sigma: 20)) == expected)
    }

    @Test(arguments: [0.3, 2, 7, 20, 128])
    func aFlatColourStaysExact(sigma: Double) throws {
        func page() -> Layer { makeLayer(0, 0, 203, 141, fill: .color(Color(hex: 0xFE8001))) }
        #expect(try picture(page(), makeGlass(-5, 9, 300, 99, sigma: sigma)) == picture(page()))
    }

    @Test(arguments: [2.0, 7, 20])
    func itShowsWithinItsShapeAndSeesBeyondIt(sigma: Double) throws {
        let sharp = try picture(makeBackdrop())
        let blurred = try picture(makeBackdrop(), makeGlass(0, 0, 203, 141, sigma: sigma))
        let glass = makeGlass(61, 43, 70, 50, sigma: sigma)
        glass.cornerRadius = 20
        let shape = try picture(makeLayer(61, 43, 70, 50, fill: .color(.white), radius: 20))
        let expected = sharp.mapped { x, y in KernelTests().mix(sharp[x, y], blurred[x, y], Int(shape[x, y] & 0xFF)) }
        #expect(try picture(makeBackdrop(), glass) == expected)
    }

    @Test func itsOwnFillAndWhatIsInFrontStaySharp() throws {
        func decorated(_ layer: Layer) -> Layer {
            (layer.fill, layer.border) = (.color(Color(grey: 1, alpha: 0.3)), Border(.color(.white), width: 2))
            layer.sublayers = [makeLayer(9, 9, 30, 30, fill: .color(.black))]
            return layer
        }
        let together = try picture(makeBackdrop(), decorated(makeGlass(40, 30, 99, 80, sigma: 6)))
        #expect(
            try together
                == picture(makeBackdrop(), makeGlass(40, 30, 99, 80, sigma: 6), decorated(makeLayer(40, 30, 99, 80))))
    }

    @Test func itsOwnShadowDoesNotDarkenIt() throws {
        let glass = makeGlass(40, 30, 99, 80, sigma: 6)
        glass.shadow = Shadow(.color(.black), radius: 8)
        let drawn = try picture(makeLayer(0, 0, 203, 141, fill: .color(.white)), glass)
        #expect(drawn[40, 70] == 0xFFFF_FFFF && drawn[39, 70] != 0xFFFF_FFFF)
    }

    @Test(arguments: [false, true])
    func opacityFadesFromBlurredToSharp(isInGroup: Bool) throws {
        let sharp = try picture(makeBackdrop())
        let blurred = try picture(makeBackdrop(), makeGlass(40, 30, 99, 80, sigma: 6))
        let (group, glass) = (makeLayer(0, 0, 203, 141), makeGlass(40, 30, 99, 80, sigma: 6))
        group.sublayers = [Layer(), glass]
        (isInGroup ? group : glass).opacity = 0.4
        let expected = sharp.mapped { x, y in KernelTests().mix(sharp[x, y], blurred[x, y], 102) }
        #expect(try picture(makeBackdrop(), group) == expected)
    }

    @Test func whatAClipHidesIsNotSeenThroughIt() throws {
        func makeBox(_ sublayers: [Layer]) -> Layer {
            let box = makeLayer(50, 40, 100, 60, radius: 25)
            (box.clipsToBounds, box.sublayers) = (true, sublayers)
            return box
        }
        func red() -> Layer { makeLayer(-50, -40, 90, 141, fill: .color(Color(hex: 0xFF0000))) }
        let inside = try picture(makeBackdrop(), makeBox([red(), makeGlass(-50, -40, 203, 141, sigma: 6)]))
        let above = try picture(makeBackdrop(), makeBox([red()]), makeGlass(0, 0, 203, 141, sigma: 6))
        let middle = PixelRect(x: 75, y: 40, width: 50, height: 60)
        #expect(inside.cropped(to: middle) == above.cropped(to: middle))
        #expect(try inside[51, 41] == picture(makeBackdrop())[51, 41])
    }

    @Test func itsSigmaScalesAndItsPlaceIsMirrored() throws {
        func photograph(scale: Double) throws -> Layer {
            makeLayer(0, 0, 203 / scale, 141 / scale, fill: .image(try picture(makeBackdrop())))
        }
        let plain = try picture(photograph(scale: 1), makeGlass(40, 30, 100, 80, sigma: 8))
        #expect(try picture(scale: 2, photograph(scale: 2), makeGlass(20, 15, 50, 40, sigma: 4)) == plain)
        let mirror = makeLayer(0, 0, 203, 141)
        (mirror.layoutDirection, mirror.sublayers) = (.rightToLeft, [makeGlass(63, 30, 100, 80, sigma: 8)])
        #expect(try picture(photograph(scale: 1), mirror) == plain)
    }

    @Test func aBlurOverAnotherBlursThatAgain() throws {
        func lower() -> Layer { makeGlass(20, 20, 100, 80, sigma: 4) }
        func upper() -> Layer { makeGlass(70, 50, 100, 80, sigma: 9) }
        let flattened = makeLayer(0, 0, 203, 141, fill: .image(try picture(makeBackdrop(), lower())))
        #expect(try picture(makeBackdrop(), lower(), upper()) == picture(flattened, upper()))
    }

    @Test(arguments: [false, true])
    func aTurnedLayerDoesWithout(isPicture: Bool) throws {
        let glass = makeGlass(40, 30, 99, 80, sigma: 6)
        (glass.rotationAngle, glass.clipsToBounds) = (20, isPicture)
        #expect(try picture(makeBackdrop(), glass) == picture(makeBackdrop()))
    }

    @Test func aScreenshotKeepsItsMoment() throws {
        let backdrop = makeBackdrop()
        let scene = Scene(Self.width, Self.height, backdrop, makeGlass(40, 30, 99, 80, sigma: 6))
        let expected = try scene.picture(at: 0)
        let screenshot = try scene.screenshot()
        var file: [UInt8]?
        while file == nil {
            backdrop.position.x += 5
            scene.update(at: 1)
            file = screenshot.proceed()
        }
        #expect(try Image(decoding: #require(file)) == expected)
    }

    @Test func absurdValuesDrawWithoutTrapping() throws {
        var random = Seeded(61)
        let numbers: [Double] = [.nan, .infinity, -.infinity, 1e300, -1e300, 1e-300, 1e9, -1, 0, 0.001, 0.25, 500]
        func number() -> Double { random.chance(0.25) ? random.pick(numbers) : random.real(0...40) }
        for _ in 0..<200 {
            let glass = Layer()
            let scene = Scene(random.int(1...50), random.int(1...40), makeBackdrop(), glass)
            for time in [0.0, 1] {
                glass.frame = Rect(x: number() - 9, y: number() - 9, width: number(), height: number())
                (glass.backdropBlur, glass.cornerRadius) = (number(), number())
                glass.scale = random.chance() ? 1 : number()
                #expect(try scene.picture(at: time).isOpaque)
            }
        }
    }
}
