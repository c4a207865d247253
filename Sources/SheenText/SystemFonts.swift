import SheenBase
import SheenSystem

/// The fonts below a directory, known by their files' names. The directory is searched when a font is first asked for.
final class SystemFonts {
    /// One family's files. For a variable font, both are the same file.
    struct Pair {
        let regular: String
        let bold: String?
    }

    /// Best first, with the Debian packages that have them.
    static var families: [(package: String, name: String)] {
        [("fonts-inter", "Inter"), ("fonts-noto-core", "NotoSans"), ("fonts-dejavu-core", "DejaVuSans")]
    }

    /// In the order in which they are tried.
    private static var fallbackNames: [String] {
        let alphabets = "Inter NotoSans NotoSansArabic NotoSansHebrew NotoSansThai NotoSansDevanagari"
        let ofOneCountry = "NotoSansSC NotoSansTC NotoSansHK NotoSansJP NotoSansKR"
        let ideographs = "NotoSansCJK \(ofOneCountry) wqy-microhei NanumGothic DroidSansFallbackFull"
        let inYoctoAndAlpine =
            "SourceHanSansCN SourceHanSansJP SourceHanSansTW SourceHanSansHK SourceHanSansKR wqy-zenhei DroidSansFallback TakaoPGothic"
        let lastResorts = "DejaVuSans LiberationSans"
        return [alphabets, ideographs, inYoctoAndAlpine, lastResorts].flatMap { $0.pieces(separatedBy: " ") }
    }

    private static var fixedPitchNames: [String] { ["DejaVuSansMono", "NotoSansMono", "LiberationMono"] }

    /// What follows the family's name in the name of a variable font, such as NotoSans[wght].ttf on Fedora.
    private static var variableEndings: [String] {
        ["[wght]", "[wdth,wght]", "[opsz,wght]", "-VF", "Variable", ".var"]
    }

    let directory: String
    private var knownFiles: [(stem: String, path: String)]?

    init(under directory: String) { self.directory = directory }

    var preferred: Pair? { Self.families.compactMap { pair(named: $0.name) }.first }

    /// The installed files of the family that the built-in font is cut from.
    var builtInFamily: Pair? { pair(named: "Inter") }

    var fallbacks: [Pair] { Self.fallbackNames.compactMap(pair) }

    var fixedPitch: String? { Self.fixedPitchNames.lazy.compactMap(pair).first?.regular }

    /// The upright, regular font of every family: first symbol fonts, then sans-serif fonts, then the rest.
    var allRegular: [String] {
        let styles = ["Bold", "Italic", "Oblique", "Light", "Thin", "Medium", "Black", "Condensed"]
        var ranks: [[String]] = [[], [], []]
        for (stem, path) in files where stem.hasSuffix("-Regular") || !styles.contains(where: stem.includes) {
            ranks[stem.includes("Symbol") ? 0 : stem.includes("Sans") ? 1 : 2].append(path)
        }
        return ranks.flatMap { $0 }
    }

    private var files: [(stem: String, path: String)] {
        let files = knownFiles ?? Self.files(in: directory, depth: 3)
        knownFiles = files
        return files
    }

    func forgetFiles() { knownFiles = nil }

    func pair(named name: String) -> Pair? {
        func path(_ ending: String) -> String? {
            let stem = name + ending
            return files.first { $0.stem == stem }?.path
        }
        if let regular = path("-Regular") ?? path("") { return Pair(regular: regular, bold: path("-Bold")) }
        return Self.variableEndings.compactMap(path).first.map { Pair(regular: $0, bold: $0) }
    }

    private static func files(in directory: String, depth: Int) -> [(stem: String, path: String)] {
        Files.names(in: directory).flatMap { name -> [(stem: String, path: String)] in
            let path = directory + "/" + name
            let isFont = name.hasSuffix(".ttf") || name.hasSuffix(".otf") || name.hasSuffix(".ttc")
            if isFont { return [(String(utf8: name.utf8.dropLast(4)), path)] }
            return depth > 0 && !name.hasPrefix(".") ? files(in: path, depth: depth - 1) : []
        }
    }
}
