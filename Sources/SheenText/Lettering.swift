/// What a text's glyphs are chosen and spaced by. None of it depends on the text's size.
package struct Lettering: Equatable {
    /// The scene's fonts, which also keep the frame's budget and the log of problems.
    package var fonts: FontFamily
    /// The weight, where no span has its own.
    package var weight: FontWeight
    /// Fonts that are tried before the scene's.
    package var ownFonts: FontFamily?
    package var isFixedPitch: Bool = false
    package var hasTabularDigits: Bool = false

    package init(fonts: FontFamily, weight: FontWeight) {
        self.fonts = fonts
        self.weight = weight
    }

    package static func == (a: Lettering, b: Lettering) -> Bool {
        a.fonts === b.fonts && a.weight == b.weight && a.ownFonts === b.ownFonts && a.isFixedPitch == b.isFixedPitch
            && a.hasTabularDigits == b.hasTabularDigits
    }

    /// Whether digits are set in cells. In the lean program this is a constant, so that the code for it is left out.
    var partsDigits: Bool {
        #if Lean
            false
        #else
            hasTabularDigits
        #endif
    }

    /// The font that is tried first, and whose measures place the baselines.
    func typeface(_ weight: FontWeight) -> Typeface { (ownFonts ?? fonts).typeface(weight) }

    /// The first font that has all of the characters.
    @inline(__always)
    func typeface(_ weight: FontWeight, covering scalars: ArraySlice<Unicode.Scalar>) -> Typeface? {
        #if !Lean
            if let ownFonts {
                // The scene's search comes first, since it keeps to the budget and knows the language.
                return ownFonts.typeface(weight, covering: scalars, searches: false)
                    ?? fonts.typeface(weight, covering: scalars) ?? ownFonts.typeface(weight, covering: scalars)
            }
        #endif
        return fonts.typeface(weight, covering: scalars)
    }

    /// The character itself, or a plainer sign if no font has it.
    func shown(for scalar: Unicode.Scalar) -> Unicode.Scalar {
        guard !scalar.isASCII, let standIn = scalar.standIn, typeface(.regular, covering: [scalar]) == nil else {
            return scalar
        }
        return standIn
    }
}
