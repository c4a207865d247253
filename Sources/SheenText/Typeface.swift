internal import CFreeType
import SheenBase
import SheenKernels
import SheenRaster
import SheenSystem
import SheenValues

/// A glyph's coverage, with a clear border so that it can be resampled, and its place relative to the pen.
package struct Glyph {
    /// In pixels, without the border.
    static var longestSide: Int { 4096 }

    package let bitmap: Bitmap
    package let left: Int
    package let top: Int
}

/// One font file, opened with FreeType. Its measures are in ems.
package final class Typeface {
    /// How many horizontal positions within a pixel a glyph is drawn at.
    static var phases: Int { 4 }
    /// How far slanted letters lean, as a fraction of their height.
    static var slant: Double { 0.2 }
    private static var cacheBytes: Int { 512 * 1024 }

    let data: FontData
    let unitsPerEm: Double
    /// A variable font's place on each of its axes. Empty for a font that is used as it comes.
    private(set) var variation: [Float] = []
    /// The font as HarfBuzz sees it, made when a text first needs shaping.
    var shaper: HarfBuzz.Font?
    /// The other weights of its family that have been looked for.
    var relatives: [(weight: FontWeight, typeface: Typeface?)] = []
    private let library: FT_Library
    private let face: FT_Face

    private var kerningTable: KerningTable?
    private var currentSize: Int = 0
    /// The glyph and the advance of each ASCII character that has been asked for. FreeType is slow to find them.
    private var ascii: [(glyph: UInt32, advance: Double)?] = Array(repeating: nil, count: 128)
    private var glyphs: [UInt64: Glyph?] = [:]
    private var cachedBytes: Int = 0
    private var digitSets: [TabularDigits] = []

    /// A variable font at the bold weight. Nil for any other.
    private(set) lazy var bolder: Typeface? = varied(to: .bold)

    /// The font as a plain OpenType file. A web font is unpacked, since HarfBuzz cannot read it otherwise.
    private(set) lazy var openType: FontData = {
        guard data.isWebFont, let font = Self.table(0, of: face), let memory = try? Mapping(zeroedBytes: font.count)
        else {
            return data
        }
        memory.bytes.copyBytes(from: font)
        return FontData(data, unpacked: memory)
    }()

    /// The font's unambiguous glyphs for I, l and 0, where it has them.
    private lazy var distinctGlyphs: [(scalar: Unicode.Scalar, glyph: UInt32)] = {
        let table = substitutions
        // A slashed zero is a feature of the standard, but each font numbers its other variants as it likes.
        let features: [(Unicode.Scalar, String)] = [("0", "zero")] + (isInter ? [("I", "cv08"), ("l", "cv05")] : [])
        return features.compactMap { scalar, tag in
            table.substitute(for: Int(index(of: scalar)), byFeature: tag).map { (scalar, UInt32($0)) }
        }
    }()

    /// Opens a font. In a collection with a font for each country, it picks the font with those Han forms, or else with
    /// near ones, unless `source` has an index.
    static func open(_ source: FontFile, for hanForms: HanForms?) throws(SheenError) -> Typeface {
        let first = try Typeface(source)
        guard let hanForms, source.index == nil, first.hanForms != nil, first.hanForms != hanForms else { return first }
        var best = first
        var data = first.data
        for index in 1..<Int(first.face.pointee.num_faces).clamped(to: 1...64) {
            data.indexInFile = index
            guard let other = try? Typeface(data), let forms = other.hanForms, hanForms.likeness(of: forms) != .foreign
            else { continue }
            other.vary(to: source.weight)
            best = other
            if forms == hanForms { break }
        }
        return best
    }

    package convenience init(_ source: FontFile) throws(SheenError) {
        try self.init(FontData(source))
        vary(to: source.weight)
    }

    init(_ data: FontData) throws(SheenError) {
        var newLibrary: FT_Library?
        guard FT_Init_FreeType(&newLibrary) == 0, let library = newLibrary else {
            throw SheenError("cannot start FreeType")
        }
        var newFace: FT_Face?
        let bytes = data.bytes.baseAddress?.assumingMemoryBound(to: FT_Byte.self)
        guard FT_New_Memory_Face(library, bytes, FT_Long(data.bytes.count), FT_Long(data.indexInFile), &newFace) == 0,
            let face = newFace,
            face.pointee.units_per_EM > 0
        else {
            FT_Done_FreeType(library)
            throw SheenError(data.name + " " + Self.reasonForRefusing(data))
        }
        self.data = data
        self.library = library
        self.face = face
        unitsPerEm = Double(face.pointee.units_per_EM)
        kerningTable = Self.table(SHEEN_FT_TAG_GPOS, of: face).flatMap { KerningTable(gpos: $0) }
    }

    deinit { FT_Done_FreeType(library) }

    var ascent: Double { Double(face.pointee.ascender) / unitsPerEm }
    var descent: Double { -Double(face.pointee.descender) / unitsPerEm }

    /// How far below the baseline the middle of an underline is, and how thick it is. Absurd values are made usable.
    var underline: (depth: Double, thickness: Double) {
        (
            (-Double(face.pointee.underline_position) / unitsPerEm).clamped(to: 0.1...0.2),
            (Double(face.pointee.underline_thickness) / unitsPerEm).clamped(to: 0.04...0.1)
        )
    }

    /// A copy of its GSUB table.
    var substitutions: LayoutTable { LayoutTable(Self.table(SHEEN_FT_TAG_GSUB, of: face) ?? []) }

    package var hanForms: HanForms? { HanForms(ofFontNamed: familyName) }

    private var familyName: String { face.pointee.family_name.map { String(cString: $0) } ?? "" }
    private var isInter: Bool { familyName == "Inter" || familyName.hasPrefix("Inter ") }

    /// Why some of its letters would not show, from a quick check of the table directory. Nil if that finds nothing.
    package var damage: String? { data.isCutShort ? "\(data.name) is cut short, so some letters do not show" : nil }

    /// Like `damage`, but it also tries to load every glyph.
    package func findDamage() -> String? {
        let broken = (0..<FT_UInt(clamping: face.pointee.num_glyphs)).count {
            FT_Load_Glyph(face, $0, SHEEN_FT_LOAD_NO_SCALE) != 0
        }
        return damage ?? (broken > 0 ? "\(data.name) is damaged: \(broken) of its glyphs do not load" : nil)
    }

    /// Whether its kerning is only in the older `kern` table, and not in GPOS.
    var hasOnlyOldKerning: Bool { kerningTable == nil && face.pointee.face_flags & FT_FACE_FLAG_KERNING != 0 }

    /// 0 if the font lacks the character.
    package func index(of scalar: Unicode.Scalar) -> UInt32 {
        scalar.isASCII ? glyph(for: scalar).glyph : FT_Get_Char_Index(face, FT_ULong(scalar.value))
    }

    /// A character's glyph, and that glyph's advance in ems.
    func glyph(for scalar: Unicode.Scalar) -> (glyph: UInt32, advance: Double) {
        if scalar.isASCII, let known = ascii[Int(scalar.value)] { return known }
        let index = FT_Get_Char_Index(face, FT_ULong(scalar.value))
        let found = (index, advance(of: index))
        if scalar.isASCII { ascii[Int(scalar.value)] = found }
        return found
    }

    func covers(_ scalars: ArraySlice<Unicode.Scalar>) -> Bool { scalars.allSatisfy { index(of: $0) != 0 } }

    var coverage: Coverage { Coverage(of: face) }

    /// A form of I, l or 0 that cannot be taken for another character. Nil if it has none.
    func distinctGlyph(for scalar: Unicode.Scalar) -> UInt32? { distinctGlyphs.first { $0.scalar == scalar }?.glyph }

    /// The digits of the script whose 0 has that code point.
    func tabularDigits(from zero: UInt32) -> TabularDigits {
        if let known = digitSets.first(where: { $0.zero == zero }) { return known }
        let digits = TabularDigits(from: zero, in: self)
        digitSets.append(digits)
        return digits
    }

    /// A variable font at another weight. Nil for any other font.
    func varied(to weight: FontWeight) -> Typeface? {
        // This should not fail, since the same bytes have been opened once already.
        let typeface = variation.isEmpty ? nil : try? Typeface(data)
        typeface?.vary(to: weight)
        return typeface
    }

    package func advance(of glyph: UInt32) -> Double {
        var advance: FT_Fixed = 0
        FT_Get_Advance(face, glyph, SHEEN_FT_LOAD_NO_SCALE, &advance)
        return Double(advance) / unitsPerEm
    }

    package func kerning(_ left: UInt32, _ right: UInt32) -> Double {
        if let units = kerningTable?.adjustment(UInt16(clamping: left), UInt16(clamping: right)) {
            return Double(units) / unitsPerEm
        }
        var vector = FT_Vector()
        FT_Get_Kerning(face, left, right, FT_KERNING_UNSCALED.rawValue, &vector)
        return Double(vector.x) / unitsPerEm
    }

    /// Nil if the glyph has no ink.
    func glyph(_ index: UInt32, pixelSize: Double, phase: Int, isSlanted: Bool, allowance: inout TextBudget) -> Glyph? {
        let size = Int(rounding: pixelSize * 64)
        let key = UInt64(size) << 40 | (isSlanted ? 1 << 39 : 0) | UInt64(phase) << 32 | UInt64(index)
        if let known = glyphs[key] { return known }
        if cachedBytes > Self.cacheBytes {
            // Text on screen keeps its own glyphs alive, so emptying the cache costs little.
            glyphs = [:]
            cachedBytes = 0
        }
        let glyph: Glyph? = render(index, size: size, phase: phase, isSlanted: isSlanted)
        glyphs[key] = .some(glyph)
        let pixels = glyph.map { $0.bitmap.plane.width * $0.bitmap.plane.height } ?? 0
        cachedBytes += 256 + pixels
        allowance.noteGlyph(pixels: pixels)
        return glyph
    }

    private static func reasonForRefusing(_ data: FontData) -> String {
        if data.indexInFile > 0 { return "has no font number \(data.indexInFile)" }
        if data.isCutShort { return "is cut short" }
        if data.isWebFont {
            return "is a damaged web font, or one that this FreeType cannot unpack; sheen pack converts those"
        }
        return "is not a scalable font, such as a .ttf, .otf, .ttc, .woff or .woff2 file"
    }

    /// Sets a variable font's weight axis. A font that is not variable stays as it is.
    private func vary(to weight: FontWeight) {
        var found: UnsafeMutablePointer<FT_MM_Var>?
        guard FT_Get_MM_Var(face, &found) == 0, let font = found else { return }
        defer { FT_Done_MM_Var(library, font) }
        // In FreeType's fixed point, with 16 bits after the point.
        let wanted: FT_Fixed = FT_Fixed(weight.axisValue) << 16
        var coordinates = UnsafeBufferPointer(start: font.pointee.axis, count: Int(font.pointee.num_axis)).map {
            $0.tag == SHEEN_FT_TAG_WEIGHT ? min(max(wanted, $0.minimum), $0.maximum) : $0.def
        }
        guard FT_Set_Var_Design_Coordinates(face, font.pointee.num_axis, &coordinates) == 0 else { return }
        ascii = ascii.map { _ in nil }
        variation = coordinates.map { Float($0) / 65_536 }
    }

    private func render(_ index: UInt32, size: Int, phase: Int, isSlanted: Bool) -> Glyph? {
        if size != currentSize {
            guard FT_Set_Char_Size(face, 0, FT_F26Dot6(size), 72, 72) == 0 else { return nil }
            currentSize = size
        }
        // Light hinting is vertical only, which keeps the spacing that layout worked with.
        guard FT_Load_Glyph(face, index, SHEEN_FT_LOAD_LIGHT) == 0, let slot = face.pointee.glyph else { return nil }
        #if !Lean
            if isSlanted { Self.slant(&slot.pointee.outline, size: size) }
        #endif
        FT_Outline_Translate(&slot.pointee.outline, FT_Pos(phase * 64 / Self.phases), 0)
        guard FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) == 0, let rows = slot.pointee.bitmap.buffer else {
            return nil
        }

        let width = Int(slot.pointee.bitmap.width)
        let height = Int(slot.pointee.bitmap.rows)
        guard max(width, height) <= Glyph.longestSide else { return nil }
        let bitmap = Bitmap(size: PixelSize(width: width + 2, height: height + 2))
        let inside = bitmap.plane.part(x: 1, y: 1, width: width, height: height)
        for y in 0..<height {
            let row = rows + y * Int(slot.pointee.bitmap.pitch)
            inside.setRow(y, to: UnsafeMutableBufferPointer(start: row, count: width))
        }
        return Glyph(bitmap: bitmap, left: Int(slot.pointee.bitmap_left) - 1, top: -Int(slot.pointee.bitmap_top) - 1)
    }

    /// Leans an outline about the middle of a small letter, so that it keeps clear of upright neighbours on both sides.
    private static func slant(_ outline: inout FT_Outline, size: Int) {
        var shear = FT_Matrix(xx: 1 << 16, xy: FT_Fixed(slant * 65_536), yx: 0, yy: 1 << 16)
        FT_Outline_Transform(&outline, &shear)
        FT_Outline_Translate(&outline, -FT_Pos(slant * Double(size) / 4), 0)
    }

    private static func table(_ tag: FT_ULong, of face: FT_Face) -> [UInt8]? {
        var length: FT_ULong = 0
        guard FT_Load_Sfnt_Table(face, tag, 0, nil, &length) == 0, length <= FontData.limit else { return nil }
        var bytes = [UInt8](repeating: 0, count: Int(length))
        return FT_Load_Sfnt_Table(face, tag, 0, &bytes, &length) == 0 ? bytes : nil
    }
}
