internal import CFreeType

/// The characters that a font has.
struct Coverage {
    /// In rising order.
    private(set) var ranges: [ClosedRange<UInt32>] = []

    /// No character at all.
    init() {}

    init(of face: FT_Face) {
        var glyph: FT_UInt = 0
        var code: FT_ULong = FT_Get_First_Char(face, &glyph)
        while glyph != 0 && code <= 0x10_FFFF {
            let value = UInt32(code)
            let continues: Bool = ranges.last.map { $0.upperBound + 1 == value } ?? false
            ranges.append((continues ? ranges.removeLast().lowerBound : value)...value)
            code = FT_Get_Next_Char(face, code, &glyph)
        }
    }

    /// Reads no more of the file than it has to. The coverage is empty for a font that cannot be drawn, such as a
    /// colour font.
    init(ofFileAt path: String) {
        self.init()
        var library: FT_Library?
        guard FT_Init_FreeType(&library) == 0 else { return }
        defer { FT_Done_FreeType(library) }
        var opened: FT_Face?
        guard FT_New_Face(library, path, 0, &opened) == 0, let face = opened else { return }
        let flags = face.pointee.face_flags
        if flags & FT_FACE_FLAG_SCALABLE != 0 && flags & FT_FACE_FLAG_COLOR == 0 { self.init(of: face) }
    }

    func contains(_ scalar: Unicode.Scalar) -> Bool {
        var rest = ranges[...]
        while rest.count > 1 {
            let middle: Int = rest.startIndex + rest.count / 2
            rest = scalar.value < rest[middle].lowerBound ? rest[..<middle] : rest[middle...]
        }
        return rest.first?.contains(scalar.value) == true
    }
}
