import SheenSystem

/// How heavy text is.
public enum FontWeight: Sendable {
    case regular, bold
}

/// The regular and bold fonts that text is set in, with their glyph caches. Use one from one thread only.
public final class FontFamily {
    private let regular: Typeface
    private let bold: Typeface

    /// The families that ``system(under:)`` looks for, best first, and the Debian packages that have them.
    package static var systemChoices: [(package: String, regular: String, bold: String)] {
        [
            ("fonts-inter", "Inter-Regular", "Inter-Bold"),
            ("fonts-noto-core", "NotoSans-Regular", "NotoSans-Bold"),
            ("fonts-dejavu-core", "DejaVuSans", "DejaVuSans-Bold"),
        ]
    }

    /// Opens font files. Without a bold one, the regular one stands in for it.
    public init(regular: String, bold: String? = nil) throws(SheenError) {
        self.regular = try Typeface(path: regular)
        self.bold = if let bold { try Typeface(path: bold) } else { self.regular }
    }

    /// Inter, else Noto Sans, else DejaVu Sans, from anywhere below a directory.
    public static func system(under directory: String = "/usr/share/fonts") throws(SheenError) -> FontFamily {
        var problem: String = "no font in \(directory)"
        let files: [String] = fontFiles(under: directory, depth: 3)
        func path(_ name: String) -> String? {
            files.first { $0.hasSuffix("/\(name).otf") || $0.hasSuffix("/\(name).ttf") }
        }
        for choice in systemChoices {
            guard let regular = path(choice.regular) else { continue }
            do {
                return try FontFamily(regular: regular, bold: path(choice.bold))
            } catch {
                problem = error.description
            }
        }
        throw SheenError("\(problem): install \(systemChoices.map { $0.package }.alternatives)")
    }

    package func typeface(_ weight: FontWeight) -> Typeface { weight == .bold ? bold : regular }

    private static func fontFiles(under directory: String, depth: Int) -> [String] {
        Files.names(in: directory).flatMap { name -> [String] in
            let path: String = directory + "/" + name
            if name.hasSuffix(".otf") || name.hasSuffix(".ttf") { return [path] }
            return depth > 0 ? fontFiles(under: path, depth: depth - 1) : []
        }
    }
}
