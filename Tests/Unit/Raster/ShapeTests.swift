import CCairo
import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Shapes, gradients and images against Cairo, and shadows against a direct convolution.
struct ShapeTests {
    func trace(_ shape: RoundedRect, on context: OpaquePointer) {
        let centers = shape.rect.inset(by: shape.radius)
        cairo_new_sub_path(context)
        for (quarter, corner) in [(1.0, 1.0), (0, 1), (0, 0), (1, 0)].enumerated() {
            let center = centers.point(at: Point(x: corner.0, y: corner.1))
            cairo_arc(
                context, center.x, center.y, shape.radius, Double(quarter) * .pi / 2, Double(quarter + 1) * .pi / 2)
        }
        cairo_close_path(context)
    }

    func randomShape(_ random: inout Seeded, margin: Double = 2) -> Layer {
        let isTiny = random.chance(0.2)
        return makeLayer(
            margin + random.real(0...5), margin + random.real(0...5), random.real(isTiny ? 0.2...3 : 3...60),
            random.real(3...40),
            radius: random.chance(0.2) ? 0 : random.real(0...25))
    }

    /// Cairo samples 15 rows to the pixel, so it is itself up to 17 levels from the true area at an edge.
    @Test(arguments: [false, true])
    func roundedRectanglesAndStrokesMatchCairo(isStroke: Bool) throws {
        var random = Seeded(6)
        for _ in 0..<60 {
            let layer = randomShape(&random)
            let width = random.real(0.3...6)
            if isStroke { layer.border = Border(.color(.white), width: width) } else { layer.fill = .color(.white) }
            let reference = cairo(70, 50) {
                let outline = RoundedRect(layer.frame, radius: layer.cornerRadius)
                trace(outline, on: $0)
                if isStroke && !outline.inset(by: width).rect.isEmpty { trace(outline.inset(by: width), on: $0) }
                cairo_set_fill_rule($0, CAIRO_FILL_RULE_EVEN_ODD)
                cairo_fill($0)
            }
            let difference = try Scene(70, 50, layer).picture(at: 0).difference(from: reference)
            #expect(difference.largest <= 20, "\(layer.frame), radius \(layer.cornerRadius)")
            #expect(difference.mean < 0.6, "\(layer.frame), radius \(layer.cornerRadius)")
        }
    }

    @Test func coverageAddsUpToTheTrueArea() throws {
        var random = Seeded(7)
        for _ in 0..<40 {
            let layer = randomShape(&random)
            layer.fill = .color(.white)
            let picture = try Scene(70, 50, layer).picture(at: 0)
            let covered = (0..<50).flatMap { picture.plane.row($0) }.reduce(0.0) { $0 + Double($1 & 0xFF) / 255 }
            let radius = RoundedRect(layer.frame, radius: layer.cornerRadius).radius
            let area = layer.frame.width * layer.frame.height - (4 - .pi) * radius * radius
            #expect(abs(covered - area) < 0.012 * (layer.frame.width + layer.frame.height) + 0.07 * radius)
        }
    }

    /// Ours is dithered by up to one level, and Cairo rounds once more.
    @Test func gradientsAtAnyAngleMatchCairo() throws {
        var random = Seeded(8)
        for round in 0..<48 {
            var gradient = Gradient(colors: [], angle: round < 8 ? Double(round) * 45 : random.real(0...360))
            gradient.stops = (0..<random.int(2...5)).map { _ in random.real(0...1) }.sorted().map {
                Gradient.Stop(random.color(opaque: true), at: $0)
            }
            let layer = makeLayer(0, 0, 70, 50, fill: .gradient(gradient))
            let reference = cairo(70, 50) { context in
                let start = layer.frame.point(at: gradient.start)
                let end = layer.frame.point(at: gradient.end)
                let pattern = cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
                for stop in gradient.stops {
                    cairo_pattern_add_color_stop_rgb(
                        pattern, stop.location, stop.color.red, stop.color.green, stop.color.blue)
                }
                cairo_set_source(context, pattern)
                cairo_paint(context)
                cairo_pattern_destroy(pattern)
            }
            #expect(try Scene(70, 50, layer).picture(at: 0).difference(from: reference).largest <= 2, "round \(round)")
        }
    }

    @Test func darkGradientsShowNoBands() throws {
        let layer = makeLayer(0, 0, 8, 640, fill: Fill([Color(grey: 10.0 / 255), Color(grey: 14.0 / 255)]))
        let picture = try Scene(8, 640, layer).picture(at: 0)
        for top in stride(from: 0, to: 640, by: 8) {
            let mean = (top..<top + 8).flatMap { picture.plane.row($0) }.reduce(0.0) { $0 + Double($1 & 0xFF) / 64 }
            #expect(abs(mean - (10 + 4 * Double(top + 4) / 640)) < 0.04)
        }
    }

    @Test func translucentGradientsNeverOverflow() throws {
        var random = Seeded(9)
        for _ in 0..<30 {
            let colors = (0..<3).map { _ in
                Color(red: 1, green: 1 - random.real(0...0.0001), blue: 1, alpha: random.real(0...1))
            }
            let veil = makeLayer(0, 0, 600, 8, fill: .gradient(Gradient(colors: colors, angle: random.real(0...360))))
            let picture = try Scene(600, 8, makeLayer(0, 0, 600, 8, fill: .color(.white)), veil).picture(at: 0)
            #expect(picture.difference(from: try Image(size: picture.size) { _, _ in .white }).largest <= 1)
        }
    }

    @Test func scaledImagesMatchCairo() throws {
        var random = Seeded(10)
        let image = try Image(size: PixelSize(width: 9, height: 7)) { _, _ in random.color(opaque: true) }
        let reference = cairo(70, 50) { context in
            let bytes = UnsafeMutableRawPointer(image.plane.row(0).baseAddress!).assumingMemoryBound(to: UInt8.self)
            let source = cairo_image_surface_create_for_data(bytes, CAIRO_FORMAT_RGB24, 9, 7, 36)
            cairo_scale(context, 70.0 / 9, 50.0 / 7)
            cairo_set_source_surface(context, source, 0, 0)
            cairo_pattern_set_filter(cairo_get_source(context), CAIRO_FILTER_BILINEAR)
            cairo_pattern_set_extend(cairo_get_source(context), CAIRO_EXTEND_PAD)
            cairo_paint(context)
            cairo_surface_destroy(source)
        }
        #expect(
            try Scene(70, 50, makeLayer(0, 0, 70, 50, fill: .image(image))).picture(at: 0).difference(from: reference)
                .largest <= 5)
    }

    @Test(arguments: [false, true])
    func shadowsAreGaussian(isInner: Bool) throws {
        var random = Seeded(11)
        for _ in 0..<6 {
            let sigma = random.real(1.5...5)
            let frame = Rect(x: 20, y: 20, width: Double(random.int(20...50)), height: Double(random.int(20...30)))
            let radius = Double(random.int(0...10))
            let sharp = makeLayer(0, 0, 0, 0, radius: radius)
            let layer = makeLayer(0, 0, 0, 0, radius: radius)
            sharp.frame = frame
            layer.frame = frame
            sharp.fill = .color(.white)
            if isInner {
                layer.innerShadow = Shadow(.color(.white), radius: sigma)
            } else {
                layer.shadow = Shadow(.color(.white), radius: sigma)
            }

            let coverage = try Scene(90, 70, sharp).picture(at: 0)
            let weights = (-18...18).map {
                exp(-Double($0 * $0) / (2 * sigma * sigma)) / (sigma * (2 * .pi).squareRoot())
            }
            func blur(_ values: [Double]) -> [Double] {
                values.indices.map { index in
                    (-18...18).reduce(0) {
                        $0 + weights[$1 + 18] * values[(index + $1).clamped(to: 0...values.count - 1)]
                    }
                }
            }
            let across = (0..<70).map { blur(coverage.plane.row($0).map { Double($0 & 0xFF) / 255 }) }
            let blurred = (0..<90).map { x in blur(across.map { $0[x] }) }
            let reference = try Image(size: coverage.size) { x, y in
                Color(grey: isInner ? (1 - blurred[x][y]) * Double(coverage[x, y] & 0xFF) / 255 : blurred[x][y])
            }
            #expect(
                try Scene(90, 70, layer).picture(at: 0).difference(from: reference).largest <= 4,
                "sigma \(sigma), radius \(radius)")
        }
    }

    @Test func sixteenBitsKeepTheAverageColour() throws {
        let bar = ProgressBar()
        bar.setValue(0.8, duration: 0)
        let full = try Scene(344, 24, makeLayer(0, 0, 344, 24, fill: Fill(Theme.default.background.colors)), bar)
            .picture(at: 0)
        let reduced = try full.converted(to: .rgb565)
        for block in 0..<43 * 3 {
            let places = (0..<64).map { (block % 43 * 8 + $0 % 8, block / 43 * 8 + $0 / 8) }
            for channel in 0..<3 {
                #expect(
                    abs(
                        places.reduce(0) {
                            $0 + full[$1.0, $1.1].channels[channel] - reduced[$1.0, $1.1].channels[channel]
                        }) <= 2 * 64)
            }
        }
    }

    @Test func coloursParseAndShade() {
        #expect(Color("#0af") == Color(hex: 0x00AAFF))
        #expect(Color("#007AFF80") == Color(hex: 0x007AFF, alpha: 128.0 / 255))
        #expect(["0af", "#0a", "#+12", "#12345g", ""].allSatisfy { Color($0) == nil })
        #expect(Color(red: 0, green: 0.5, blue: 1).lightened(by: 0.25) == Color(red: 0.25, green: 0.75, blue: 1))
        #expect(Color(red: 0, green: 0.5, blue: 1).darkened(by: 0.5) == Color(red: 0, green: 0.25, blue: 0.5))
    }
}
