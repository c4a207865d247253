import SheenBase
import SheenPictures
import SheenSystem
import SheenText
import SheenValues
import SheenWidgets

extension SplashTheme {
    /// What a theme was read from.
    package struct Origin: Equatable, Sendable {
        /// The theme files: the bases first, and the theme's own file last.
        package var files: [String] = []
        /// The name of the built-in theme that the first file builds on.
        package var base: String = "default"
        /// The paths of the pictures, fonts and folders that the files name, whether or not they exist.
        package var mentions: [String] = []
        /// Keys that have no effect, and why.
        package var remarks: [String] = []
        /// A sentence for each file that is not UTF-8 throughout.
        package var encodingProblems: [String] = []
        /// If the first file is a picture, the text of the theme that was generated for it.
        package var pictureKeys: String?
        /// The lengths that depend on the screen.
        var relativeLengths: [INIFile.Entry] = []
        /// A sentence for each picture that shows in the wrong colours for lack of a library.
        var libraryProblems: [String] = []
        package var omissions: [ThemeFileOpener.Omission] = []

        /// What is to be logged when the theme is taken into use.
        package var warnings: [String] {
            let omitted = omissions.map { $0.cause.description + "; going on without that picture" }
            return encodingProblems + libraryProblems + omitted
        }
    }

    private static var mostBases: Int { 8 }

    package init(file path: String, opener: ThemeFileOpener = ThemeFileOpener()) throws(SheenError) {
        let (theme, problems) = try Self.read(at: path, opener: opener)
        if let first = problems.first {
            throw SheenError(first + (problems.count > 1 ? " (and \(problems.count - 1) more; see sheen check)" : ""))
        }
        self = theme
        origin.omissions = opener.omissions
        for index in opener.omittedSlides.reversed() where index < slides.captions.count {
            slides.captions.remove(at: index)
        }
    }

    /// Reads a theme file or a picture. Returns the theme with the valid keys applied, and a message for each mistake.
    /// - Throws: If the file itself cannot be read.
    package static func read(at path: String, opener: ThemeFileOpener = ThemeFileOpener()) throws(SheenError) -> (
        theme: SplashTheme, problems: [String]
    ) {
        var theme = SplashTheme()
        let problems = try theme.read(at: path, for: [], opener: opener)
        return (theme, problems)
    }

    /// Reads a parsed file. Returns the theme with the valid keys applied, and a message for each mistake.
    package static func read(_ file: INIFile, at path: String, opener: ThemeFileOpener = ThemeFileOpener()) -> (
        theme: SplashTheme, problems: [String]
    ) {
        var theme = SplashTheme()
        let problems = theme.read(file, at: path, for: [], opener: opener)
        return (theme, problems)
    }

    package static var keys: [(section: String, key: String)] {
        let reader = ThemeReader(INIFile(bytes: Array("[image]\n[label]\n[spinner]".utf8)), at: "")
        var theme = SplashTheme()
        reader.section = "theme"
        _ = reader.text("base")
        theme.apply(reader)
        return reader.known
    }

    /// Its pictures with frames: the logo, the images and the spinner.
    package var pictures: [Picture] { [logo.picture] + images + (spinner.map { [$0.picture] } ?? []) }

    package var pictureFiles: [KeptFile] {
        var files = (backdrop.image.map { [$0] } ?? []).map { $0.file } + slides.pictures.map { $0.file }
        for picture in pictures { files += picture.frames?.files ?? [] }
        return files
    }

    /// Every file that it was made from.
    package var paths: [String] {
        let opened = pictureFiles + widgets.fonts.files.map { $0.file }
        return origin.files + opened.map { $0.path } + origin.omissions.flatMap { $0.paths }
    }

    /// This theme, with the lengths that were given in percent or pixels converted to points for a screen.
    package func fitted(to screen: Size, scale: Double) -> SplashTheme {
        guard !origin.relativeLengths.isEmpty else { return self }
        let reader = ThemeReader(INIFile(entries: origin.relativeLengths), at: "")
        reader.screen = screen
        reader.scale = scale
        var theme = self
        theme.apply(reader)
        return theme
    }

    private mutating func read(at path: String, for dependents: [String], opener: ThemeFileOpener) throws(SheenError)
        -> [String]
    {
        guard PictureTheme.isMeant(by: path) else {
            return read(try INIFile(path: path), at: path, for: dependents, opener: opener)
        }
        guard let picture = try opener.sequence(at: [path]) else {
            // The picture has no decoder. That is an error if the picture is the whole theme, and not just a base.
            if dependents.isEmpty, let omission = opener.omissions.last { throw omission.cause }
            return []
        }
        let keys = PictureTheme.text(for: picture, on: try opener.backdrop(for: picture))
        let problems = read(INIFile(bytes: Array(keys.utf8)), at: path, for: dependents, opener: opener)
        logo.picture.frames = picture
        origin.pictureKeys = keys
        origin.libraryProblems = libraryProblems
        return problems
    }

    private var libraryProblems: [String] {
        let stills = (backdrop.image.map { [$0] } ?? []) + slides.pictures
        return stills.compactMap { $0.libraryProblem } + pictures.compactMap { $0.frames?.libraryProblem }
    }

    /// Applies the file's bases and then the file itself. Returns a message for each mistake.
    /// - Parameter dependents: The files that build on this one.
    private mutating func read(_ file: INIFile, at path: String, for dependents: [String], opener: ThemeFileOpener)
        -> [String]
    {
        let reader = ThemeReader(file, at: path, opener: opener)
        let chain = dependents + [Files.canonical(path)]
        var problems: [String] = []
        reader.section = "theme"
        reader.load("base") { name throws(SheenError) in
            if let entry = Theme.builtIn.first(where: { $0.name == name.asciiLowercased }) {
                self = SplashTheme(entry.make())
                origin.base = entry.name
            } else if name.asciiLowercased != "auto" {
                let base = try ThemeFolders.base(name, of: path, besides: chain)
                opener.mentions.append(base)
                guard chain.count <= Self.mostBases else {
                    throw SheenError("a theme has at most \(Self.mostBases) bases")
                }
                problems = try read(at: base, for: chain, opener: opener)
            }
        }
        reader.relativeLengths = origin.relativeLengths
        apply(reader)
        origin.relativeLengths = reader.relativeLengths
        origin.remarks += reader.remarks
        origin.encodingProblems += file.encodingProblem(in: path).map { [$0] } ?? []
        origin.libraryProblems = libraryProblems
        origin.files.append(path)
        origin.mentions = opener.mentions
        return problems + reader.report()
    }
}
