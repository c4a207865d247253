import CCairo
import Sheen
import SheenKernels
import SheenSplash

/// The bar's moving layers, drawn by Cairo over a cached picture of the background and the empty track.
///
/// Cairo cannot blur, so it is spared the shimmer's glow. It is spared the percentage too.
final class CairoBar {
    static var framesInASweep: Int { 84 }

    private let track: Image
    private let bar: Rect
    private let scale: Double
    private let context: OpaquePointer?
    private let cached: OpaquePointer?

    /// The screen must show the splash at 62%, between two sweeps. Throws unless Cairo draws the same.
    init(like screen: Screen, on frame: Frame) throws(SheenError) {
        guard let page = screen.content.sublayers.first as? SplashLayer else {
            throw SheenError("the screen shows no splash")
        }
        let expected: Image = try screen.picture()
        page.bar.setValue(0, duration: 0)
        track = try screen.picture()
        scale = screen.scale
        bar = Rect(
            x: page.bar.frame.x * scale, y: page.bar.frame.y * scale, width: page.bar.frame.width * scale,
            height: page.bar.frame.height * scale)
        context = cairo_create(cairoSurface(over: frame.target))
        cached = cairoSurface(over: track.plane)
        Kernels.best.run(Blend(.image(track.plane), into: frame.target, .inside))
        draw(progress: 0.62, sweep: 0)
        let inside: PixelRect = bar.inset(by: 0.01).pixels
        try expected.cropped(to: inside).check(
            against: frame.picture().cropped(to: inside), tolerance: 1, in: "the bar")
    }

    func drawSweep() {
        for index in 1...Self.framesInASweep {
            let share = Double(index) / Double(Self.framesInASweep)
            draw(progress: 0.1 + 0.9 * share, sweep: share)
        }
    }

    private func draw(progress: Double, sweep: Double) {
        let inset = scale.rounded()
        let length = bar.width * progress
        cairo_save(context)
        cairo_rectangle(context, bar.x.rounded(), bar.y.rounded(), (length + 1).rounded(), bar.height.rounded())
        cairo_set_source_surface(context, cached, 0, 0)
        cairo_fill(context)

        trace(
            RoundedRect(
                Rect(x: bar.x, y: bar.y, width: length, height: bar.height).inset(by: inset), radius: bar.height))
        let blue: Color = Theme.default.bar.color
        use(
            [blue.lightened(by: 0.3), blue, blue.darkened(by: 0.5)], from: bar.origin, to: Point(x: bar.x, y: bar.maxY))
        cairo_fill_preserve(context)
        cairo_clip(context)

        let glare = Rect(
            x: bar.x + inset + 1.5 * scale, y: bar.y, width: length - 2 * inset - 3 * scale,
            height: (bar.height / 2).rounded())
        trace(RoundedRect(glare, radius: bar.height / 4))
        use(
            [0, 0.7, 0].map { Color(grey: 1, alpha: $0) }, from: glare.point(at: Point(x: 2 * sweep - 1, y: 0)),
            to: glare.point(at: Point(x: 2 * sweep, y: 0)))
        cairo_fill_preserve(context)
        cairo_set_source_rgba(context, 1, 1, 1, 0.3)
        cairo_fill(context)
        cairo_restore(context)
    }

    private func use(_ colors: [Color], from: Point, to: Point) {
        let pattern: OpaquePointer? = cairo_pattern_create_linear(from.x, from.y, to.x, to.y)
        for (index, color) in colors.enumerated() {
            cairo_pattern_add_color_stop_rgba(
                pattern, Double(index) / 2, color.red, color.green, color.blue, color.alpha)
        }
        cairo_set_source(context, pattern)
        cairo_pattern_destroy(pattern)
    }

    private func trace(_ shape: RoundedRect) {
        for (quarter, corner) in [Point(x: 1, y: 1), Point(x: 0, y: 1), .zero, Point(x: 1, y: 0)].enumerated() {
            let center: Point = shape.rect.inset(by: shape.radius).point(at: corner)
            cairo_arc(
                context, center.x, center.y, shape.radius, Double(quarter) * .pi / 2, Double(quarter + 1) * .pi / 2)
        }
        cairo_close_path(context)
    }
}
