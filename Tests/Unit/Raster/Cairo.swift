import CCairo
import Sheen

/// What Cairo draws on black, in white unless told otherwise.
func cairo(_ width: Int, _ height: Int, draw: (OpaquePointer) -> Void) -> Image {
    let surface = cairo_image_surface_create(CAIRO_FORMAT_RGB24, Int32(width), Int32(height))
    let context = cairo_create(surface)!
    defer {
        cairo_destroy(context)
        cairo_surface_destroy(surface)
    }
    cairo_set_tolerance(context, 0.005)
    cairo_set_source_rgb(context, 1, 1, 1)
    draw(context)
    cairo_surface_flush(surface)
    let pixels = UnsafeRawPointer(cairo_image_surface_get_data(surface)!).assumingMemoryBound(to: UInt32.self)
    return Image(validSize: PixelSize(width: width, height: height)) { plane in
        for y in 0..<height { for x in 0..<width { plane[x, y] = pixels[y * width + x] | 0xFF00_0000 } }
    }
}

/// The same path, for Sheen and for Cairo.
struct TwinPath {
    private(set) var path = Path()
    private var steps: [(OpaquePointer) -> Void] = []

    func trace(on context: OpaquePointer) { for step in steps { step(context) } }

    mutating func move(to point: Point) {
        path.move(to: point)
        steps.append { cairo_move_to($0, point.x, point.y) }
    }

    mutating func line(to point: Point) {
        path.line(to: point)
        steps.append { cairo_line_to($0, point.x, point.y) }
    }

    mutating func curve(_ a: Point, _ b: Point, to end: Point) {
        path.curve(to: end, control1: a, control2: b)
        steps.append { cairo_curve_to($0, a.x, a.y, b.x, b.y, end.x, end.y) }
    }

    mutating func arc(center: Point, radius: Double, from start: Double, to end: Double) {
        path.arc(center: center, radius: radius, from: start, to: end)
        let draw = end < start ? cairo_arc_negative : cairo_arc
        steps.append { draw($0, center.x, center.y, radius, (start - 90) * .pi / 180, (end - 90) * .pi / 180) }
    }

    mutating func close() {
        path.close()
        steps.append { cairo_close_path($0) }
    }
}

func setPen(_ stroke: Stroke, on context: OpaquePointer) {
    cairo_set_line_width(context, stroke.width)
    cairo_set_miter_limit(context, stroke.miterLimit)
    cairo_set_line_cap(
        context,
        [.butt: CAIRO_LINE_CAP_BUTT, .round: CAIRO_LINE_CAP_ROUND, .square: CAIRO_LINE_CAP_SQUARE][stroke.cap]!)
    cairo_set_line_join(
        context,
        [.miter: CAIRO_LINE_JOIN_MITER, .round: CAIRO_LINE_JOIN_ROUND, .bevel: CAIRO_LINE_JOIN_BEVEL][stroke.join]!)
}

/// Takes the pattern over.
func setSource(_ pattern: OpaquePointer, with stops: [Gradient.Stop], on context: OpaquePointer) {
    for stop in stops {
        let color = stop.color
        cairo_pattern_add_color_stop_rgba(pattern, stop.location, color.red, color.green, color.blue, color.alpha)
    }
    cairo_set_source(context, pattern)
    cairo_pattern_destroy(pattern)
}
