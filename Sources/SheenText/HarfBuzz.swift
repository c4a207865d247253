import SheenRaster
import SheenSystem

/// The part of HarfBuzz that shapes a run of text. The library is loaded when a text first needs it.
struct HarfBuzz: Sendable {
    /// A font file as HarfBuzz sees it.
    final class Font {
        fileprivate let handle: Handle
        private let data: FontData
        private let destroy: Destroy

        fileprivate init(_ handle: Handle, in data: FontData, destroy: Destroy) {
            self.handle = handle
            self.data = data
            self.destroy = destroy
        }

        deinit { destroy(handle) }
    }

    fileprivate typealias Handle = OpaquePointer?
    fileprivate typealias Destroy = @convention(c) (Handle) -> Void
    /// Gives a list of records, each of five words.
    private typealias List = @convention(c) (Handle, UnsafeMutablePointer<UInt32>) -> UnsafePointer<Int32>?

    static var libraryName: String { "libharfbuzz.so.0" }
    static let shared: Result<HarfBuzz, SheenError> = Result { () throws(SheenError) in try HarfBuzz() }

    private let makeBlob: @convention(c) (UnsafeRawPointer?, UInt32, Int32, Handle, Handle) -> Handle
    private let makeFace: @convention(c) (Handle, UInt32) -> Handle
    private let makeFont: @convention(c) (Handle) -> Handle
    private let setVariation: @convention(c) (Handle, UnsafePointer<Float>, UInt32) -> Void
    private let makeBuffer: @convention(c) () -> Handle
    private let destroy: (blob: Destroy, face: Destroy, font: Destroy, buffer: Destroy)
    private let add: @convention(c) (Handle, UnsafePointer<UInt32>, Int32, UInt32, Int32) -> Void
    private let setDirection: @convention(c) (Handle, Int32) -> Void
    private let setFlags: @convention(c) (Handle, Int32) -> Void
    private let guessScript: @convention(c) (Handle) -> Void
    private let run: @convention(c) (Handle, Handle, Handle, UInt32) -> Void
    private let lists: (glyphs: List, positions: List)
    private let unicode: @convention(c) () -> Handle
    private let scriptOf: @convention(c) (Handle, UInt32) -> UInt32
    private let categoryOf: @convention(c) (Handle, UInt32) -> UInt32

    private init() throws(SheenError) {
        let library = try DynamicLibrary(Self.libraryName)
        func bind<Function>(_ name: String) throws(SheenError) -> Function { try library.unsafeFunction("hb_" + name) }
        makeBlob = try bind("blob_create")
        makeFace = try bind("face_create")
        makeFont = try bind("font_create")
        setVariation = try bind("font_set_var_coords_design")
        makeBuffer = try bind("buffer_create")
        destroy = (
            try bind("blob_destroy"), try bind("face_destroy"), try bind("font_destroy"), try bind("buffer_destroy")
        )
        add = try bind("buffer_add_utf32")
        setDirection = try bind("buffer_set_direction")
        setFlags = try bind("buffer_set_flags")
        guessScript = try bind("buffer_guess_segment_properties")
        run = try bind("shape")
        lists = (try bind("buffer_get_glyph_infos"), try bind("buffer_get_glyph_positions"))
        unicode = try bind("unicode_funcs_get_default")
        scriptOf = try bind("unicode_script")
        categoryOf = try bind("unicode_general_category")
    }

    /// Whether it is in one of Unicode's three categories of marks, which HarfBuzz numbers from 10.
    func isMark(_ scalar: Unicode.Scalar) -> Bool { (10...12).contains(categoryOf(unicode(), scalar.value)) }

    /// Nil for what goes with any script, such as digits and marks.
    func script(of scalar: Unicode.Scalar) -> UInt32? {
        let tag: UInt32 = scriptOf(unicode(), scalar.value)
        return tag >> 24 == UInt8(ascii: "Z") ? nil : tag
    }

    /// The glyphs of a part of a text, in the text's order. The rest of it is the context.
    func shape(_ range: Range<Int>, of text: [UInt32], in typeface: Typeface, level: UInt8) -> [ShapedGlyph] {
        let leftToRight: Int32 = 4
        let rightToLeft: Int32 = 5
        let dropsInvisibles: Int32 = 8
        let buffer: Handle = makeBuffer()
        defer { destroy.buffer(buffer) }
        add(buffer, text, Int32(text.count), UInt32(range.lowerBound), Int32(range.count))
        setDirection(buffer, level & 1 == 0 ? leftToRight : rightToLeft)
        setFlags(buffer, dropsInvisibles)
        guessScript(buffer)
        run(font(for: typeface).handle, buffer, nil, 0)

        var count: UInt32 = 0
        guard let glyphs = lists.glyphs(buffer, &count), let positions = lists.positions(buffer, &count) else {
            return []
        }
        let shaped: [ShapedGlyph] = stride(from: 0, to: 5 * Int(count), by: 5).map { record in
            ShapedGlyph(
                typeface: typeface, advance: Double(positions[record]) / typeface.unitsPerEm,
                index: UInt32(bitPattern: glyphs[record]), cluster: glyphs[record + 2],
                shift: (Int16(clamping: positions[record + 2]), Int16(clamping: positions[record + 3])), level: level)
        }
        return level & 1 == 0 ? shaped : shaped.reversed()
    }

    private func font(for typeface: Typeface) -> Font {
        if let known = typeface.shaper { return known }
        let readOnly: Int32 = 1
        let data = typeface.openType
        let blob: Handle = makeBlob(data.bytes.baseAddress, UInt32(data.bytes.count), readOnly, nil, nil)
        let face: Handle = makeFace(blob, UInt32(data.indexInFile))
        let font = Font(makeFont(face), in: data, destroy: destroy.font)
        if !typeface.variation.isEmpty {
            setVariation(font.handle, typeface.variation, UInt32(typeface.variation.count))
        }
        destroy.face(face)
        destroy.blob(blob)
        typeface.shaper = font
        return font
    }
}
