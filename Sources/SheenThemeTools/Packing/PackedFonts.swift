import SheenBase
import SheenSystem
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

/// The theme's and the system's fonts that the splash's words need, subset to those words and the common alphabets.
struct PackedFonts {
    /// Latin with its accents, Greek, Cyrillic, punctuation, and the usual signs.
    private static var alphabets: [ClosedRange<UInt32>] {
        [
            0x20...0x36F, 0x384...0x3CE, 0x400...0x4FF, 0x1E00...0x1EFF, 0x2000...0x20BF, 0x2116...0x2122,
            0x2190...0x2193, 0x2212...0x2265, 0x25CC...0x25CF, 0x26A0...0x26A0, 0x2713...0x2717,
        ]
    }
    /// Characters that cause fallback fonts for those alphabets to be loaded, where the theme's own font lacks one.
    private static var alphabetSample: String { "aéłΩЖ…•" }
    /// The alphabets from Armenian to Khmer. Each has a block or two, which are kept whole if the words use them.
    private static var smallScripts: ClosedRange<UInt32> { 0x530...0x17FF }
    private static var blockSize: UInt32 { 128 }
    // FreeType hints a glyph by its script. It knows a joined letter's from its presentation form, and the heights of
    // ideographs from a sample. Without those, the strokes would move by parts of a pixel.
    private static var presentationForms: ClosedRange<UInt32> { 0xFB00...0xFEFF }
    private static var ideographSample: String {
        "个为主些人他以们你來個們军到同和囗因地大它对對就已席想意愿我既时星是時景會有来民"
            + "為照现現理生用田當看着置者能自舰著裡要說说軍过还这进這進過道還那配里開雷露面顾齊"
    }

    private var count: Int = 0
    /// The lines of the `[text]` section that names the packed fonts.
    private(set) var lines: [String] = ["[text]"]
    private(set) var warnings: [String] = []

    private var characters: [ClosedRange<UInt32>] = alphabets

    init(
        of theme: SplashTheme, for themeWords: ThemeWords, systemFontsUnder directory: String,
        into folder: inout PackFolder
    )
        throws(SheenError)
    {
        let words = themeWords.text + theme.widgets.words.themed
        let families = try themeWords.families(of: theme, for: words + Self.alphabetSample, systemFontsUnder: directory)
        let missing = families[0].missingCharacters(in: words)
        if !missing.isEmpty {
            warnings.append("no font on this machine has: " + missing.map { String($0) }.joined(separator: " "))
        }
        if words.unicodeScalars.contains(where: { Self.smallScripts.contains($0.value) }) {
            characters.append(Self.presentationForms)
        }
        for scalar in (words + Self.ideographSample).unicodeScalars {
            let block = scalar.value - scalar.value % Self.blockSize
            characters.append(
                Self.smallScripts.contains(scalar.value)
                    ? block...block + Self.blockSize - 1 : scalar.value...scalar.value)
        }

        let used = families[0].typefacesInUse
        if let regular = used.regular { lines.append("font = " + (try add(regular, to: &folder))) }
        if let bold = used.bold { lines.append("bold-font = " + (try add(bold, to: &folder))) }
        var regulars: [String] = []
        var bolds: [String] = []
        var added: [String] = []
        for pair in families.flatMap({ $0.typefacesInUse.fallbacks }) where !added.contains(pair.regular.identity) {
            added.append(pair.regular.identity)
            regulars.append(try add(pair.regular, to: &folder))
            if let bold = pair.bold { bolds.append(try add(bold, to: &folder)) } else { bolds += regulars.suffix(1) }
        }
        guard !regulars.isEmpty else { return }
        lines.append("fallback-fonts = " + regulars.joined(separator: ", "))
        lines.append("bold-fallback-fonts = " + bolds.joined(separator: ", "))
    }

    /// Adds a subset of a font to the folder, and returns the name by which a theme refers to it.
    private mutating func add(_ typeface: Typeface, to folder: inout PackFolder) throws(SheenError) -> String {
        if let damage = typeface.damage { throw SheenError(damage) }
        count += 1
        // The name tells which language a font of Chinese characters is for.
        let stem = "packed-font-\(count)" + (typeface.hanForms.map { "-" + $0.rawValue } ?? "")
        do {
            return folder.add(try FontSubsetter().subset(of: typeface, to: characters), stem: stem, ending: "otf")
        } catch {
            let isMissing = error.description.includes(FontSubsetter.libraryName) && DynamicLibrary.isMissing(error)
            let remedy = isMissing ? "; install libharfbuzz-subset0" : ""
            warnings.append("\(typeface.name) is kept whole: \(error.description)\(remedy)")
            let whole = typeface.openTypeFile
            let name = folder.add(whole.bytes, stem: stem, ending: "otf")
            return whole.index == 0 ? name : "\(name):\(whole.index)"
        }
    }
}
