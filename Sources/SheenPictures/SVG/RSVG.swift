internal import COnDemand
import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A drawing in librsvg. It is for a process that ends soon, so nothing is freed.
struct RSVG {
    private let library: sheen_rsvg
    private let handle: OpaquePointer?

    /// The drawing is given no address of its own, and librsvg then refuses it every other file and the network.
    init(_ markup: [UInt8]) throws(SheenError) {
        library = try PictureLibrary.rsvg.load().functions(sheen_bind_rsvg)
        var failure: UnsafePointer<sheen_glib_error>?
        handle = library.rsvg_handle_new_from_data(markup, markup.count, &failure)
        try Self.check(failure)
        library.rsvg_handle_set_dpi(handle, 96)
    }

    /// The drawing's size in CSS pixels: its width and height, else its view box.
    func size() throws(SheenError) -> Size {
        var width: Double = 0
        var height: Double = 0
        if library.rsvg_handle_get_intrinsic_size_in_pixels(handle, &width, &height) == 0 {
            var viewBox = sheen_rsvg_rectangle()
            library.rsvg_handle_get_intrinsic_dimensions(handle, nil, nil, nil, nil, nil, &viewBox)
            width = viewBox.width
            height = viewBox.height
        }
        guard min(width, height) > 0, max(width, height).isFinite else {
            throw SheenError("it has neither a width and a height nor a viewBox")
        }
        return Size(width: width, height: height)
    }

    /// Draws over `pixels`, which are premultiplied rows the size of the cutout's area.
    func draw(_ cutout: Cutout, into pixels: UnsafeMutableRawBufferPointer) throws(SheenError) {
        let size = try size()
        let area = cutout.area
        let surface = library.cairo_image_surface_create_for_data(
            pixels.baseAddress, SHEEN_CAIRO_FORMAT_ARGB32, Int32(area.width), Int32(area.height), Int32(4 * area.width))
        let context = library.cairo_create(surface)
        library.cairo_translate(context, Double(-area.minX), Double(-area.minY))
        library.cairo_scale(context, Double(cutout.size.width) / size.width, Double(cutout.size.height) / size.height)
        var failure: UnsafePointer<sheen_glib_error>?
        var viewport = sheen_rsvg_rectangle(x: 0, y: 0, width: size.width, height: size.height)
        _ = library.rsvg_handle_render_document(handle, context, &viewport, &failure)
        try Self.check(failure)
    }

    private static func check(_ failure: UnsafePointer<sheen_glib_error>?) throws(SheenError) {
        if let failure { throw SheenError(String(cString: failure.pointee.message).printableLine.trimmed) }
    }
}
