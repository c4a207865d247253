import SheenSystem

/// A font file, or one font of a collection.
package struct FontFile: Equatable, Sendable {
    package let file: KeptFile
    let index: Int
    /// What a variable font is set to, since its default may be its thinnest.
    let weight: FontWeight

    /// A path, with `:N` after it for a font of a collection other than its first, which is 0.
    package init(_ name: String, weight: FontWeight = .regular) throws(SheenError) {
        let parts: [String] = name.pieces(separatedBy: ":")
        let index: UInt8? = parts.count > 1 ? UInt8(parts[parts.count - 1]) : nil
        file = try KeptFile(index == nil ? name : parts.dropLast().joined(separator: ":"))
        self.index = Int(index ?? 0)
        self.weight = weight
    }
}

/// The fonts that someone has asked for. The system's stand in for the rest.
package struct FontChoice: Equatable, Sendable {
    package var regular: FontFile?
    package var bold: FontFile?
    package var fallbacks: [FontFile] = []
    /// The bold font of each fallback, as far as there are any.
    package var boldFallbacks: [FontFile] = []

    package init() {}

    package var files: [FontFile] { [regular, bold].compactMap { $0 } + fallbacks + boldFallbacks }
}

/// A font that takes memory only once a text has needed it.
final class FallbackFont {
    let file: FontFile
    private(set) var loaded: Typeface?
    /// Known after a first look, so that it is not read again for what it lacks.
    private var coverage: [ClosedRange<UInt32>]?

    init(_ file: FontFile) { self.file = file }

    func typeface(covering scalars: ArraySlice<Unicode.Scalar>, problems: ProblemLog?) -> Typeface? {
        if let loaded { return loaded.covers(scalars) ? loaded : nil }
        guard scalars.allSatisfy(mayCover) else { return nil }
        var typeface: Typeface?
        do { typeface = try Typeface(file) } catch { problems?.report("a font is passed over: \(error.description)") }
        if let damage = typeface?.damage { problems?.report(damage) }
        if typeface?.covers(scalars) == true { loaded = typeface } else { coverage = typeface?.coverage ?? [] }
        return loaded
    }

    private func mayCover(_ scalar: Unicode.Scalar) -> Bool {
        guard var ranges = coverage?[...] else { return true }
        while ranges.count > 1 {
            let middle: Int = ranges.startIndex + ranges.count / 2
            ranges = scalar.value < ranges[middle].lowerBound ? ranges[..<middle] : ranges[middle...]
        }
        return ranges.first?.contains(scalar.value) == true
    }
}
