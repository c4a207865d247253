import SheenBase
import SheenSystem

/// A font file, or one font of a collection.
package struct FontFile: Equatable, Sendable {
    package let file: KeptFile
    /// The font's index in a collection. Nil if none was named, which leaves the choice to the language.
    let index: Int?
    /// The weight that a variable font is set to, since its default may be its thinnest.
    let weight: FontWeight

    /// A path, with `:N` after it for a font of a collection other than its first, which is 0.
    package init(_ name: String, weight: FontWeight = .regular) throws(SheenError) {
        let parts: [String] = name.pieces(separatedBy: ":")
        let index: UInt8? = parts.count > 1 ? UInt8(parts[parts.count - 1]) : nil
        file = try KeptFile(index == nil ? name : parts.dropLast().joined(separator: ":"))
        self.index = index.map { Int($0) }
        self.weight = weight
    }
}

/// The fonts that a theme or a program has named. The system's fonts stand in for the rest.
package struct FontChoice: Equatable, Sendable {
    package var regular: FontFile?
    package var bold: FontFile?
    package var fallbacks: [FontFile] = []
    /// The bold font of each fallback, as far as there are any.
    package var boldFallbacks: [FontFile] = []
    /// The language's forms of Chinese characters. A font that has them is tried before a font with another country's.
    package var hanForms: HanForms?

    package init() {}

    package var files: [FontFile] { [regular, bold].compactMap { $0 } + fallbacks + boldFallbacks }
}

/// A font that takes memory only once a text has needed it.
final class FallbackFont {
    let file: FontFile
    private(set) var loaded: Typeface?
    /// How close its forms of Chinese characters are to the wanted forms, as far as its file's name tells.
    let likeness: HanForms.Likeness
    private let hanForms: HanForms?
    /// The font's characters, cached after a miss so that the file is not read again for a character that it lacks.
    private var coverage: Coverage?

    init(_ file: FontFile, for hanForms: HanForms?) {
        self.file = file
        self.hanForms = hanForms
        let own = HanForms(ofFontNamed: file.file.path.pieces(separatedBy: "/").last ?? "")
        likeness = own.flatMap { hanForms?.likeness(of: $0) } ?? .same
    }

    func typeface(covering scalars: ArraySlice<Unicode.Scalar>, problems: ProblemLog?) -> Typeface? {
        if let loaded { return loaded.covers(scalars) ? loaded : nil }
        guard scalars.allSatisfy({ coverage?.contains($0) != false }) else { return nil }
        var typeface: Typeface?
        do { typeface = try .open(file, for: hanForms) } catch {
            problems?.report("a font is passed over: \(error.description)")
        }
        if let damage = typeface?.damage { problems?.report(damage) }
        if typeface?.covers(scalars) == true { loaded = typeface } else { coverage = typeface?.coverage ?? Coverage() }
        return loaded
    }
}
