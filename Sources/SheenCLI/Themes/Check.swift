import SheenCommandLine
import SheenDisplay
import SheenProtocol
import SheenSettings
import SheenThemeTools
import SheenThemes
import SheenWidgets

/// `sheen check`.
struct Check {
    private static var usualSizes: [PixelSize] {
        [PixelSize(width: 800, height: 480), PixelSize(width: 480, height: 800)]
    }

    private let path: String
    private let sizes: [PixelSize]

    init(_ arguments: Arguments) throws(Exit) {
        let argument = arguments.positional[0]
        let installed = Files.kind(of: argument) == nil ? ThemeFolders.files(named: argument).first : nil
        path = installed ?? ThemeFolders.file(at: argument)
        sizes = try Exit.misusing { () throws(Refusal) in try arguments.sizes() }
    }

    func run() throws(Exit) {
        let file: INIFile? = try Exit.failing { () throws(SheenError) in
            if PictureTheme.isMeant(by: path) { return nil }
            let isBuiltIn = Files.kind(of: path) == nil && Theme.builtIn.contains { $0.name == path }
            return isBuiltIn ? INIFile(bytes: Array("[theme]\nbase = \(path)".utf8)) : try INIFile(path: path)
        }
        let isConfig = file.map(Self.isConfig) ?? false
        var settings = Settings()
        var theme: SplashTheme = SplashTheme()
        var problems: [String] = []
        if let file, isConfig {
            problems = settings.read(file, at: path)
            do { theme = try settings.themes.load(settings.theme) } catch { problems.append(error.description) }
            problems += theme.origin.omissions.map { $0.cause.description }
            if let problem = settings.languageProblem(with: theme) { problems.append("\(path): \(problem)") }
        } else if let file {
            (theme, problems) = SplashTheme.read(file, at: path)
        } else {
            (theme, problems) = try Exit.failing { () throws(SheenError) in try SplashTheme.read(at: path) }
        }
        refuse(problems)

        let given = (sizes.isEmpty ? Self.usualSizes : sizes).map { Viewport($0, scale: settings.scale) }
        let viewports = sizes.isEmpty && settings.displays.mode != nil ? Viewport.expected(by: settings) : given
        let findings = Findings(
            about: theme, words: ThemeWords(theme, settings: settings), on: viewports,
            fontDirectory: settings.fontDirectory)
        var encodingProblems = theme.origin.encodingProblems
        if isConfig, let problem = file?.encodingProblem(in: path) { encodingProblems.append(problem) }
        complain(encodingProblems.map { "warning: " + $0 } + findings.warnings.map { "\(path): warning: \($0)" })
        refuse(findings.errors.map { "\(path): \($0)" })
        let kind = isConfig ? "config" : "theme"
        let isSound = findings.isSound && encodingProblems.isEmpty
        try StandardOutput.write(
            (path + (isSound ? ": a sound \(kind)" : ": the \(kind) loads, with warnings")).printableLine)
        if !findings.missingCharacters.isEmpty {
            try StandardOutput.write(
                "No font on this machine has: " + findings.missingCharacters.map { String($0) }.joined(separator: " "))
        }
    }

    /// A file is a config if it has an entry in `[sheen]`, or has all its entries outside sections and no `[spinner]`
    /// heading. Any other file is a theme.
    private static func isConfig(_ file: INIFile) -> Bool {
        let hasOnlyKeys = file.entries.allSatisfy { $0.section.isEmpty } && !file.headings.contains("spinner")
        return file.entries.contains { $0.section == "sheen" } || hasOnlyKeys
    }

    private func refuse(_ problems: [String]) {
        complain(problems)
        if !problems.isEmpty { ThisProcess.exit(1) }
    }

    /// Prints to standard error. A failure to write is ignored, since the exit status still gives the result.
    private func complain(_ lines: [String]) {
        for line in lines { try? FileDescriptor.standardError.writeLine(line.printableLine) }
    }
}
