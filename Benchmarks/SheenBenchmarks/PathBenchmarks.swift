import CCairo
import Sheen
import SheenKernels

/// Paths, radial gradients and turned pictures beside Cairo. Both start from the path each time, and keep nothing.
final class PathBenchmarks {
    private let frame: Frame
    private let band: Band
    private let rasterizer: PathRasterizer = PathRasterizer()
    private let context: OpaquePointer?
    private let center: Point = Point(x: 960.3, y: 540.6)
    private let blue: Color = Color(hex: 0x2898FF)

    init(_ frame: Frame) {
        self.frame = frame
        band = Band(frame.target, at: PixelRect(size: frame.size), scratch: Band.Scratch(), kernels: .best)
        context = cairo_create(cairoSurface(over: frame.target))
    }

    func run() throws(SheenError) {
        Report.row("\ndrawn afresh", " Sheen", " Cairo", " vs Cairo")
        try compareRing("a spinner's arc, 64 across", radius: 28, width: 7, fill: .color(blue))
        try compareRing("a gauge's arc, 500 across", radius: 228, width: 44, fill: .color(blue))
        try compareRing("the same with a gradient", radius: 228, width: 44, fill: Fill([blue, .white], angle: 135))
        try compareLine("a tick, 200 across", through: tick, width: 24)
        try compareLine("a chart of 300 points", through: chart, width: 4)
        try compareFlower("a flower of curves, 400 across", radius: 200, rule: .nonZero, color: blue)
        try compareFlower("the same even-odd, translucent", radius: 200, rule: .evenOdd, color: blue.withAlpha(0.6))
        try compareFlower("the first, 1000 across", radius: 500, rule: .nonZero, color: blue)
        try compareRadial()
        try compareTurnedPicture()
    }

    private var tick: [Point] {
        [Point(x: -88, y: 10), Point(x: -30, y: 68), Point(x: 88, y: -68)].map { center + $0 }
    }

    private var chart: [Point] {
        (0..<300).map(Double.init).map {
            Point(x: 60 + 6 * $0, y: 540 + 200 * Point(heading: 5 * $0).x + 30 * Point(heading: 47 * $0).x)
        }
    }

    private func compareRing(_ name: String, radius: Double, width: Double, fill: Fill) throws(SheenError) {
        let path = Path(circleAt: center, radius: radius)
        let style = Figure.Style.stroke(Figure.Pen(Stroke(fill, width: width, cap: .round)), from: 0, to: 0.75)
        try compare(name, sheen: drawing(path, style, fill)) { [self] in
            setSource(fill, over: path.bounds.inset(by: -width / 2))
            cairo_arc(context, center.x, center.y, radius, -.pi / 2, .pi)
            stroke(width: width)
        }
    }

    private func compareLine(_ name: String, through points: [Point], width: Double) throws(SheenError) {
        let path = Path(through: points)
        let pen = Figure.Pen(Stroke(.color(blue), width: width, cap: .round, join: .round))
        try compare(name, sheen: drawing(path, .stroke(pen, from: 0, to: 1), .color(blue))) { [self] in
            setSource(.color(blue), over: path.bounds)
            for point in points { cairo_line_to(context, point.x, point.y) }
            stroke(width: width)
        }
    }

    /// Seven petals that overlap.
    private func compareFlower(_ name: String, radius: Double, rule: FillRule, color: Color) throws(SheenError) {
        let petals = (0..<7).map { index in
            [-40, 40].map { center + Point(heading: Double(index) * 360 / 7 + $0) * (1.74 * radius) }
        }
        var path = Path(through: [center])
        for petal in petals { path.curve(to: center, control1: petal[0], control2: petal[1]) }
        try compare(name, sheen: drawing(path, .fill(rule), .color(color))) { [self] in
            setSource(.color(color), over: path.bounds)
            cairo_move_to(context, center.x, center.y)
            for petal in petals {
                cairo_curve_to(context, petal[0].x, petal[0].y, petal[1].x, petal[1].y, center.x, center.y)
            }
            cairo_set_fill_rule(context, rule == .evenOdd ? CAIRO_FILL_RULE_EVEN_ODD : CAIRO_FILL_RULE_WINDING)
            cairo_fill(context)
        }
    }

    private func compareRadial() throws(SheenError) {
        let path = Path(circleAt: center, radius: 250)
        let fill = Fill.gradient(Gradient(radial: [.white, blue, .black]))
        try compare("a radial gradient, 500 across", sheen: drawing(path, .fill(.nonZero), fill)) { [self] in
            setSource(fill, over: path.bounds)
            cairo_arc(context, center.x, center.y, 250, 0, 2 * .pi)
            cairo_fill(context)
        }
    }

    private func compareTurnedPicture() throws(SheenError) {
        let size = PixelSize(width: 500, height: 300)
        let image = Image(validSize: size) { plane in
            for y in 0..<size.height {
                for x in 0..<size.width {
                    let isBorder = min(x, y) == 0 || x == size.width - 1 || y == size.height - 1
                    plane[x, y] = isBorder ? 0 : frame.source[x, y]
                }
            }
        }
        let shift = Matrix(xAxis: Point(x: 1, y: 0), yAxis: Point(x: 0, y: 1), offset: center - Point(x: 250, y: 150))
        let matrix = Matrix(turning: 30, about: center).after(shift)
        let area = matrix.bounds(of: PixelRect(size: size).rect).pixels
        let surface = cairoSurface(over: image.plane, format: CAIRO_FORMAT_ARGB32)
        func drawInStrips() {
            let shader = Shader.turnedImage(TurnedImage(image, matrix: matrix))
            for y in stride(from: area.minY, to: area.maxY, by: 32) {
                band.fill(
                    PixelRect(x: area.minX, y: y, width: area.width, height: 32).intersection(area), with: shader,
                    through: nil)
            }
        }
        try compare("a picture of 500x300, turned", sheen: drawInStrips) { [self] in
            cairo_save(context)
            cairo_translate(context, center.x, center.y)
            cairo_rotate(context, .pi / 6)
            cairo_set_source_surface(context, surface, -250, -150)
            cairo_pattern_set_filter(cairo_get_source(context), CAIRO_FILTER_BILINEAR)
            cairo_paint(context)
            cairo_restore(context)
        }
    }

    private func compare(_ name: String, sheen: @escaping () -> Void, cairo: @escaping () -> Void) throws(SheenError) {
        let pictures = [{}, sheen, cairo].map { draw in
            frame.clear()
            draw()
            return frame.picture()
        }
        // Most of the frame is untouched, so the two are compared by how far each is from the empty one.
        try pictures[1].check(
            against: pictures[2], tolerance: 0.03 * pictures[0].meanDifference(from: pictures[2]), in: name)
        let times = race(rounds: 100, [sheen, cairo])
        Report.row(name, Report.milliseconds(times[0]), Report.milliseconds(times[1]), Report.ratio(times[1], times[0]))
    }

    private func drawing(_ path: Path, _ style: Figure.Style, _ fill: Fill) -> () -> Void {
        { [band, rasterizer] in
            let figure = Figure(path, style, matrix: .identity, clip: band.bounds)
            guard let coverage = rasterizer.coverage(of: figure) else { return }
            band.fill(coverage.bounds, with: fill.shader(over: figure.paintedArea), through: coverage)
        }
    }

    private func stroke(width: Double) {
        cairo_set_line_width(context, width)
        cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND)
        cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
        cairo_stroke(context)
    }

    private func setSource(_ fill: Fill, over area: Rect) {
        if case .color(let color) = fill {
            cairo_set_source_rgba(context, color.red, color.green, color.blue, color.alpha)
        }
        guard case .gradient(let gradient) = fill else { return }
        let start = area.point(at: gradient.start)
        let end = area.point(at: gradient.end)
        let pattern =
            gradient.isRadial
            ? cairo_pattern_create_radial(start.x, start.y, 0, start.x, start.y, (end - start).length)
            : cairo_pattern_create_linear(start.x, start.y, end.x, end.y)
        for stop in gradient.stops {
            cairo_pattern_add_color_stop_rgb(pattern, stop.location, stop.color.red, stop.color.green, stop.color.blue)
        }
        cairo_set_source(context, pattern)
        cairo_pattern_destroy(pattern)
    }
}
