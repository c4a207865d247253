import SheenSystem

/// The fonts below a directory, known by their files' names.
struct SystemFonts {
    typealias Pair = (regular: String, bold: String?)

    /// Best first, with the Debian packages that have them.
    static var families: [(package: String, name: String)] {
        [("fonts-inter", "Inter"), ("fonts-noto-core", "NotoSans"), ("fonts-dejavu-core", "DejaVuSans")]
    }

    private static var fallbacks: String {
        "Inter NotoSans NotoSansArabic NotoSansHebrew NotoSansThai NotoSansDevanagari NotoSansCJK wqy-microhei"
            + " NanumGothic DroidSansFallbackFull DejaVuSans"
    }

    private var files: [(stem: String, path: String)] = []

    init(under directory: String) { scan(directory, depth: 3) }

    var preferred: Pair? { Self.families.compactMap { pair(named: $0.name) }.first }

    var fallbacks: [Pair] { Self.fallbacks.pieces(separatedBy: " ").compactMap(pair) }

    func pair(named name: String) -> Pair? {
        func path(_ stem: String) -> String? { files.first { $0.stem == stem }?.path }
        return (path(name + "-Regular") ?? path(name)).map { ($0, path(name + "-Bold")) }
    }

    private mutating func scan(_ directory: String, depth: Int) {
        for name in Files.names(in: directory) {
            if name.hasSuffix(".ttf") || name.hasSuffix(".otf") || name.hasSuffix(".ttc") {
                files.append((String(utf8: name.utf8.dropLast(4)), directory + "/" + name))
            } else if depth > 0 && !name.utf8.contains(UInt8(ascii: ".")) {
                scan(directory + "/" + name, depth: depth - 1)
            }
        }
    }
}
