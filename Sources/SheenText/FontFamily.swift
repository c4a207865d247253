import SheenBase
import SheenSystem

/// The fonts that text is set in, with their glyph caches.
///
/// Use each family from a single thread.
public final class FontFamily {
    private typealias Pair = (regular: Typeface, bold: Typeface?)

    private static var usualDirectory: String { "/usr/share/fonts" }

    /// The most fonts to load from the catalogue. Each takes memory, and one text could use every script.
    private static var mostCatalogued: Int { 16 }

    private let regular: Typeface
    private let bold: Typeface
    private let hanForms: HanForms?
    private let system: SystemFonts
    private var fallbacks: [(regular: FallbackFont, bold: FallbackFont?)]
    private var hasSearched: Bool = false
    private var catalogue: FontCatalogue = FontCatalogue()
    /// Whether the catalogue knows of the files that the last search has found.
    private var isCatalogueCurrent: Bool = false
    /// The fonts that the catalogue has found.
    private var catalogued: [FallbackFont] = []
    /// Grows with each fallback font that is added, since texts then have to be laid out anew.
    package var generation: Int { fallbacks.count }
    /// Whether a text has needed a font or a library beyond those that the family was made with.
    package internal(set) var hasLookedElsewhere: Bool = false
    package var allowance: TextBudget = TextBudget()
    /// Told of a font that is damaged, and of a library that a text needs and that is missing.
    package var problems: ProblemLog? {
        didSet { for case let damage? in [regular.damage, bold.damage] { problems?.report(damage) } }
    }

    /// The fixed-pitch font, for tables and for box-drawing characters. Nil if there is no such font.
    private(set) lazy var fixedPitch: Typeface? = {
        if let data = FontData(builtIn: .fixedPitch) { return try? Typeface(data) }
        hasLookedElsewhere = true
        return system.fixedPitch.flatMap { try? Typeface(FontFile($0)) }
    }()

    /// The default font, whose I, l and 0 are borrowed for a font in which those look like other characters.
    private lazy var lender: Pair? = try? Self.defaultPair(from: system, preferringBuiltIn: true)

    /// Opens font files. Without a bold one, the regular one stands in for it, at the bold weight if it is variable.
    ///
    /// The `fallbacks` are tried in order for each character that those two lack.
    /// - Throws: A ``SheenError`` that names a file that is missing or is no font.
    public convenience init(regular: String, bold: String? = nil, fallbacks: [String] = []) throws(SheenError) {
        var choice = FontChoice()
        choice.regular = try FontFile(regular)
        if let bold { choice.bold = try FontFile(bold, weight: .bold) }
        for path in fallbacks { choice.fallbacks.append(try FontFile(path)) }
        try self.init(choice, systemFontsUnder: "")
    }

    /// Inter, else Noto Sans, else DejaVu Sans, from anywhere below a directory, with its fonts for other scripts.
    /// - Throws: A ``SheenError`` that names the packages to install, if none of the three is there.
    public static func system(under directory: String = "/usr/share/fonts") throws(SheenError) -> FontFamily {
        try FontFamily(FontChoice(), systemFontsUnder: directory)
    }

    package init(_ choice: FontChoice, systemFontsUnder directory: String) throws(SheenError) {
        system = SystemFonts(under: directory)
        hanForms = choice.hanForms
        let main: Pair =
            if let file = choice.regular { (try .open(file, for: hanForms), nil) } else {
                try Self.defaultPair(from: system, preferringBuiltIn: Self.isUsual(directory))
            }
        regular = main.regular
        bold =
            if let file = choice.bold { try .open(file, for: hanForms) } else {
                main.bold ?? main.regular.bolder ?? main.regular
            }
        fallbacks = choice.fallbacks.indices.map { index in
            (
                FallbackFont(choice.fallbacks[index], for: choice.hanForms),
                choice.boldFallbacks.dropFirst(index).first.map { FallbackFont($0, for: choice.hanForms) }
            )
        }
        // Most boots never need the system's fonts. Those of a directory that was named are held from the start.
        if !Self.isUsual(directory) { addSystemFallbacks() }
    }

    /// The files of the system font that the built-in font is used in place of. They may have more characters.
    package var pathsReplacedByBuiltIn: [String] {
        let replaced = regular.data.path == nil ? system.preferred : nil
        return [replaced?.regular, replaced?.bold].compactMap { $0 }
    }

    /// The files of the fonts that have been needed so far.
    package var pathsInUse: [String] {
        let loaded: [Typeface?] = fallbacks.flatMap { [$0.regular.loaded, $0.bold?.loaded] }
        return ([regular, bold] + loaded + catalogued.map { $0.loaded }).compactMap { $0?.data.path }
    }

    /// The fonts that have been needed so far, apart from the built-in ones, in the order in which they are tried.
    package var typefacesInUse: (regular: Typeface?, bold: Typeface?, fallbacks: [(regular: Typeface, bold: Typeface?)])
    {
        func ownFile(_ typeface: Typeface?, besides other: Typeface? = nil) -> Typeface? {
            guard let data = typeface?.data, data.path != nil else { return nil }
            return data.path == other?.data.path && data.indexInFile == other?.data.indexInFile ? nil : typeface
        }
        var pairs: [Pair] = []
        for pair in fallbacks {
            guard let first = pair.regular.loaded ?? pair.bold?.loaded else { continue }
            pairs.append((first, ownFile(pair.bold?.loaded, besides: first)))
        }
        for case let typeface? in catalogued.map({ $0.loaded }) { pairs.append((typeface, nil)) }
        return (ownFile(regular), ownFile(bold, besides: regular), pairs)
    }

    /// Makes the next missing character start a new search for fonts, since a file system may have been mounted.
    package func expectNewFonts() { hasSearched = false }

    /// The distinct characters of a text that no font has, up to `limit` of them.
    package func missingCharacters(in text: String, limit: Int = 64) -> [Unicode.Scalar] {
        // Lift the frame's work budget, since the answer cannot wait for later frames.
        let ofThisFrame = allowance
        allowance = TextBudget()
        defer { allowance = ofThisFrame }
        var missing: [Unicode.Scalar] = []
        // A long text repeats its characters, and most are in the same font as the character before.
        var isChecked = [Bool](repeating: false, count: 0x1_0000)
        var likely = regular
        let lettering = Lettering(fonts: self, weight: .regular)
        for scalar in text.unicodeScalars where missing.count < limit {
            if scalar.value < isChecked.count {
                guard !isChecked[Int(scalar.value)] else { continue }
                isChecked[Int(scalar.value)] = true
            }
            guard !scalar.isControl, !scalar.isInvisible, likely.index(of: scalar) == 0, !missing.contains(scalar)
            else { continue }
            if let found = typeface(.regular, covering: [lettering.shown(for: scalar)]) {
                likely = found
            } else {
                missing.append(scalar)
            }
        }
        return missing
    }

    func typeface(_ weight: FontWeight) -> Typeface {
        #if !Lean
            if weight != weight.basic, let own = regular.relative(weight, installedPath: system.builtInFamily?.regular)
            {
                return own
            }
        #endif
        return weight.basic == .bold ? bold : regular
    }

    /// A form of I, l or 0 that cannot be taken for another character: a font's own, or else Inter's.
    func distinctGlyph(for scalar: Unicode.Scalar, in own: Typeface, weight: FontWeight) -> (Typeface, UInt32)? {
        if let glyph = own.distinctGlyph(for: scalar) { return (own, glyph) }
        guard let other = (weight.basic == .bold ? lender?.bold : nil) ?? lender?.regular else { return nil }
        return other.distinctGlyph(for: scalar).map { (other, $0) }
    }

    /// The first font in the fallback chain that has all of the characters.
    /// - Parameter searches: Whether to look beyond the fonts that the family knows of already.
    func typeface(_ weight: FontWeight, covering scalars: ArraySlice<Unicode.Scalar>, searches: Bool = true)
        -> Typeface?
    {
        let main = typeface(weight)
        if main.covers(scalars) { return main }
        #if !Lean
            if weight != weight.basic {
                let near = typeface(weight.basic, covering: scalars, searches: searches)
                return near?.relative(weight).flatMap { $0.covers(scalars) ? $0 : nil } ?? near
            }
        #endif
        if regular.covers(scalars) { return regular }
        // Chinese fonts have box-drawing characters too, but twice as wide, and those fonts take long to load.
        if scalars.first?.isBoxDrawing == true, let fixedPitch, fixedPitch.covers(scalars) { return fixedPitch }
        if let found = fallback(weight, covering: scalars, likeness: .same) { return found }
        guard searches else { return nil }
        hasLookedElsewhere = true
        if !hasSearched {
            addSystemFallbacks()
            if let found = fallback(weight, covering: scalars, likeness: .same) { return found }
        }
        if let found = fallback(weight, covering: scalars, likeness: .near) { return found }
        if let found = fallback(weight, covering: scalars, likeness: .foreign) { return found }
        if let fixedPitch, fixedPitch.covers(scalars) { return fixedPitch }
        return scalars.count == 1 ? scalars.first.flatMap(anyInstalledFont) : nil
    }

    private func anyInstalledFont(with scalar: Unicode.Scalar) -> Typeface? {
        for font in catalogued {
            if let found = font.typeface(covering: [scalar], problems: problems) { return found }
        }
        guard catalogued.count < Self.mostCatalogued else { return nil }
        if !isCatalogueCurrent { catalogue.consider(system.allRegular) }
        isCatalogueCurrent = true
        guard let path = catalogue.pathOfFont(with: scalar, allowance: &allowance), let file = try? FontFile(path),
            !catalogued.contains(where: { $0.file.file.path == path })
        else { return nil }
        let font = FallbackFont(file, for: hanForms)
        catalogued.append(font)
        return font.typeface(covering: [scalar], problems: problems)
    }

    private func fallback(
        _ weight: FontWeight, covering scalars: ArraySlice<Unicode.Scalar>, likeness: HanForms.Likeness
    )
        -> Typeface?
    {
        for (regular, bold) in fallbacks where regular.likeness == likeness {
            let heavy: Typeface? = weight == .bold ? bold?.typeface(covering: scalars, problems: problems) : nil
            if let heavy { return heavy }
            guard let found = regular.typeface(covering: scalars, problems: problems) else { continue }
            return weight == .bold ? found.bolder ?? found : found
        }
        return nil
    }

    private func addSystemFallbacks() {
        hasSearched = true
        isCatalogueCurrent = false
        system.forgetFiles()
        // A system font that cannot be opened is as good as not installed, and `status` lists what is then missing.
        func open(_ path: String?, _ weight: FontWeight) -> FallbackFont? {
            path.flatMap { try? FontFile($0, weight: weight) }.map { FallbackFont($0, for: hanForms) }
        }
        for pair in system.fallbacks where pair.regular != regular.data.path {
            guard !fallbacks.contains(where: { $0.regular.file.file.path == pair.regular }) else { continue }
            if let font = open(pair.regular, .regular) { fallbacks.append((font, open(pair.bold, .bold))) }
        }
    }

    private static func isUsual(_ directory: String) -> Bool {
        directory == usualDirectory || Files.canonical(directory + "/.") == Files.canonical(usualDirectory + "/.")
    }

    /// The built-in font or the best installed font. Whoever names another font directory wants its fonts, so
    /// `preferringBuiltIn` is then false.
    private static func defaultPair(from system: SystemFonts, preferringBuiltIn: Bool) throws(SheenError) -> Pair {
        guard let regular = FontData(builtIn: .regular), let bold = FontData(builtIn: .bold) else {
            return try best(of: system)
        }
        if !preferringBuiltIn, let installed = try? best(of: system) { return installed }
        return (try Typeface(regular), try Typeface(bold))
    }

    private static func best(of system: SystemFonts) throws(SheenError) -> Pair {
        var problem = "no font in \(system.directory)"
        for family in SystemFonts.families {
            guard let pair = system.pair(named: family.name) else { continue }
            do {
                // The regular face stands in for a bold one that cannot be read.
                let bold = pair.bold.flatMap { try? Typeface(FontFile($0, weight: .bold)) }
                return (try Typeface(FontFile(pair.regular, weight: .regular)), bold)
            } catch {
                problem = error.description
            }
        }
        throw SheenError("\(problem): install \(SystemFonts.families.map { $0.package }.alternatives)")
    }
}
