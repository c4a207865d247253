import CCairo
import Sheen
import SheenKernels

/// An alert's frame by Cairo, from two cached pictures: the whole splash, and the card with its shadow.
///
/// It is spared the shimmer, and moves the card by whole pixels.
final class CairoAlert {
    private let page: Surface
    private let target: Surface
    private let card: Image
    private let place: PixelRect
    private let context: OpaquePointer?
    private let surfaces: (page: OpaquePointer?, card: OpaquePointer?)

    /// Throws unless Cairo draws the same as `expected`, which is `page` under the alert that `makeAlert` makes.
    init(over page: Image, like expected: Image, format: PixelFormat, makeAlert: (Theme) -> Alert)
        throws(SheenError)
    {
        var theme: Theme = .default
        theme.dialog.scrimColor = .clear
        let display = try MemoryDisplay(width: page.size.width, height: page.size.height)
        let application = try Application(Application.Options(displays: .only(display)), clock: .manual)
        application.run(for: 0)
        application.screens[0].present(makeAlert(theme))
        let pictures: [Image] = [Color.black, .white].map { color in
            application.screens[0].content.fill = .color(color)
            application.run(for: 2)
            return display.picture()
        }
        // The difference between the two is what shows through.
        var place: PixelRect = .empty
        let whole = Image(validSize: page.size) { plane in
            for y in 0..<plane.height {
                for x in 0..<plane.width {
                    plane[x, y] =
                        (255 - (pictures[1][x, y] & 0xFF) + (pictures[0][x, y] & 0xFF)) << 24 | pictures[0][x, y]
                        & 0xFF_FFFF
                    if plane[x, y] != 0 { place = place.union(PixelRect(x: x, y: y, width: 1, height: 1)) }
                }
            }
        }
        self.page = try Surface(size: page.size, format: format)
        self.page.draw(page)
        target = try Surface(size: page.size, format: format)
        self.place = place
        card = whole.cropped(to: place)
        context = cairo_create(cairoSurface(over: target))
        surfaces = (cairoSurface(over: self.page), cairoSurface(over: card.plane, format: CAIRO_FORMAT_ARGB32))
        draw()
        // Cairo does not dither.
        try expected.check(against: target.picture(), tolerance: format == .rgb565 ? 5 : 0.5, in: "the alert")
    }

    func draw() {
        cairo_set_source_surface(context, surfaces.page, 0, 0)
        cairo_paint(context)
        cairo_set_source_rgba(context, 0, 0, 0, Theme.default.dialog.scrimColor.alpha)
        cairo_paint(context)
        cairo_set_source_surface(context, surfaces.card, Double(place.minX), Double(place.minY))
        cairo_paint(context)
    }
}

func cairoSurface(over plane: Plane<UInt32>, format: cairo_format_t = CAIRO_FORMAT_RGB24) -> OpaquePointer? {
    let bytes: UnsafeMutablePointer<UInt8>? = UnsafeMutableRawPointer(plane.row(0).baseAddress)?.assumingMemoryBound(
        to: UInt8.self)
    return cairo_image_surface_create_for_data(
        bytes, format, Int32(plane.width), Int32(plane.height), Int32(4 * plane.stride))
}

func cairoSurface(over surface: Surface) -> OpaquePointer? {
    surface.withUnsafeMutableBytes {
        cairo_image_surface_create_for_data(
            $0.baseAddress?.assumingMemoryBound(to: UInt8.self),
            surface.format == .rgb565 ? CAIRO_FORMAT_RGB16_565 : CAIRO_FORMAT_RGB24, Int32(surface.size.width),
            Int32(surface.size.height), Int32(surface.pitch))
    }
}
