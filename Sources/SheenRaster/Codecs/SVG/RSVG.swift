internal import CPictures
import SheenSystem

/// A drawing in librsvg. It is for a process that ends soon, so nothing is freed.
struct RSVG {
    private typealias Handle = OpaquePointer?
    private typealias Failure = UnsafeMutablePointer<UnsafePointer<sheen_glib_error>?>
    private typealias Numbers = UnsafeMutablePointer<Double>

    private let library: DynamicLibrary
    private let handle: Handle

    /// The drawing is given no address of its own, and librsvg then refuses it every other file and the network.
    init(_ markup: [UInt8]) throws(SheenError) {
        library = try PictureLibrary.rsvg.load()
        let parse: @convention(c) (UnsafeRawPointer?, Int, Failure) -> Handle =
            try library.unsafeFunction("rsvg_handle_new_from_data")
        let setResolution: @convention(c) (Handle, Double) -> Void = try library.unsafeFunction("rsvg_handle_set_dpi")
        var failure: UnsafePointer<sheen_glib_error>?
        handle = parse(markup, markup.count, &failure)
        try Self.check(failure)
        setResolution(handle, 96)
    }

    /// In CSS pixels: its width and height, else its view box.
    func size() throws(SheenError) -> Size {
        let measure: @convention(c) (Handle, Numbers, Numbers) -> Int32 =
            try library.unsafeFunction("rsvg_handle_get_intrinsic_size_in_pixels")
        let describe: @convention(c) (Handle, Handle, Handle, Handle, Handle, Handle, Numbers) -> Void =
            try library.unsafeFunction("rsvg_handle_get_intrinsic_dimensions")
        var width: Double = 0
        var height: Double = 0
        if measure(handle, &width, &height) == 0 {
            var viewBox: [Double] = [0, 0, 0, 0]
            describe(handle, nil, nil, nil, nil, nil, &viewBox)
            width = viewBox[2]
            height = viewBox[3]
        }
        guard min(width, height) > 0, max(width, height).isFinite else {
            throw SheenError("it has neither a width and a height nor a viewBox")
        }
        return Size(width: width, height: height)
    }

    /// Over premultiplied rows of the cutout's area.
    func draw(_ cutout: Cutout, into pixels: UnsafeMutableRawBufferPointer) throws(SheenError) {
        typealias Move = @convention(c) (Handle, Double, Double) -> Void
        // Cairo comes with librsvg.
        let makeSurface: @convention(c) (UnsafeMutableRawPointer?, Int32, Int32, Int32, Int32) -> Handle =
            try library.unsafeFunction("cairo_image_surface_create_for_data")
        let makeContext: @convention(c) (Handle) -> Handle = try library.unsafeFunction("cairo_create")
        let translate: Move = try library.unsafeFunction("cairo_translate")
        let scale: Move = try library.unsafeFunction("cairo_scale")
        let render: @convention(c) (Handle, Handle, UnsafePointer<Double>, Failure) -> Int32 =
            try library.unsafeFunction("rsvg_handle_render_document")

        let argb32: Int32 = 0
        let size = try size()
        let area = cutout.area
        let surface = makeSurface(
            pixels.baseAddress, argb32, Int32(area.width), Int32(area.height), Int32(4 * area.width))
        let context = makeContext(surface)
        translate(context, Double(-area.minX), Double(-area.minY))
        scale(context, Double(cutout.size.width) / size.width, Double(cutout.size.height) / size.height)
        var failure: UnsafePointer<sheen_glib_error>?
        _ = render(handle, context, [0, 0, size.width, size.height], &failure)
        try Self.check(failure)
    }

    private static func check(_ failure: UnsafePointer<sheen_glib_error>?) throws(SheenError) {
        if let failure { throw SheenError(String(cString: failure.pointee.message).printableLine.trimmed) }
    }
}
