internal import COnDemand
import SheenBase
import SheenSystem

/// The part of HarfBuzz that shapes a run of text. The library is loaded when a text first needs it.
struct HarfBuzz: Sendable {
    /// A font file as HarfBuzz sees it.
    final class Font {
        fileprivate let handle: OpaquePointer?
        private let data: FontData
        private let library: sheen_harfbuzz

        fileprivate init(_ handle: OpaquePointer?, in data: FontData, of library: sheen_harfbuzz) {
            self.handle = handle
            self.data = data
            self.library = library
        }

        deinit { library.hb_font_destroy(handle) }
    }

    static var libraryName: String { "libharfbuzz.so.0" }
    static let shared: Result<HarfBuzz, SheenError> = Result { () throws(SheenError) in try HarfBuzz() }

    private let library: sheen_harfbuzz

    private init() throws(SheenError) { library = try DynamicLibrary(Self.libraryName).functions(sheen_bind_harfbuzz) }

    func isMark(_ scalar: Unicode.Scalar) -> Bool {
        switch library.hb_unicode_general_category(library.hb_unicode_funcs_get_default(), scalar.value) {
        case SHEEN_HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK, SHEEN_HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK,
            SHEEN_HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK:
            true
        default: false
        }
    }

    /// A character's ISO 15924 script tag. Nil for characters that go with any script, such as digits and marks.
    func script(of scalar: Unicode.Scalar) -> UInt32? {
        let tag: UInt32 = library.hb_unicode_script(library.hb_unicode_funcs_get_default(), scalar.value)
        return tag >> 24 == UInt8(ascii: "Z") ? nil : tag
    }

    /// The glyphs of a range of a text, in logical order. The rest of the text is passed to HarfBuzz as context.
    func shape(_ range: Range<Int>, of text: [UInt32], in typeface: Typeface, level: UInt8) -> [ShapedGlyph] {
        let buffer = library.hb_buffer_create()
        defer { library.hb_buffer_destroy(buffer) }
        library.hb_buffer_add_utf32(buffer, text, Int32(text.count), UInt32(range.lowerBound), Int32(range.count))
        library.hb_buffer_set_direction(buffer, level & 1 == 0 ? SHEEN_HB_DIRECTION_LTR : SHEEN_HB_DIRECTION_RTL)
        library.hb_buffer_set_flags(buffer, SHEEN_HB_BUFFER_FLAG_REMOVE_DEFAULT_IGNORABLES)
        library.hb_buffer_guess_segment_properties(buffer)
        library.hb_shape(font(for: typeface).handle, buffer, nil, 0)

        var count: UInt32 = 0
        guard let glyphs = library.hb_buffer_get_glyph_infos(buffer, &count),
            let positions = library.hb_buffer_get_glyph_positions(buffer, &count)
        else {
            return []
        }
        let shaped: [ShapedGlyph] = (0..<Int(count)).map { index in
            let (glyph, position) = (glyphs[index], positions[index])
            return ShapedGlyph(
                typeface: typeface, advance: Double(position.x_advance) / typeface.unitsPerEm, index: glyph.glyph,
                cluster: Int32(bitPattern: glyph.cluster),
                shift: (Int16(clamping: position.x_offset), Int16(clamping: position.y_offset)), level: level)
        }
        return level & 1 == 0 ? shaped : shaped.reversed()
    }

    private func font(for typeface: Typeface) -> Font {
        if let known = typeface.shaper { return known }
        let data = typeface.openType
        let blob = library.hb_blob_create(
            data.bytes.baseAddress, UInt32(data.bytes.count), SHEEN_HB_MEMORY_MODE_READONLY, nil, nil)
        let face = library.hb_face_create(blob, UInt32(data.indexInFile))
        let font = Font(library.hb_font_create(face), in: data, of: library)
        if !typeface.variation.isEmpty {
            library.hb_font_set_var_coords_design(font.handle, typeface.variation, UInt32(typeface.variation.count))
        }
        library.hb_face_destroy(face)
        library.hb_blob_destroy(blob)
        typeface.shaper = font
        return font
    }
}
