import SheenBase
import SheenCommandLine
import SheenProtocol
import SheenSettings
import SheenSystem
import SheenThemeTools
import SheenValues

/// `sheen pack`.
struct Pack {
    private let settings: Settings
    private let choice: String
    private let output: String
    private let viewports: [Viewport]
    private var languages: [Language] = []

    init(_ arguments: Arguments, settings: Settings) throws(Exit) {
        self.settings = settings
        choice = arguments.positional.first.map(ThemeLibrary.choice) ?? settings.theme
        output = arguments["output"] ?? ""
        let sizes = try Exit.misusing { () throws(Refusal) in try arguments.sizes() }
        viewports = sizes.isEmpty ? Viewport.expected(by: settings) : sizes.map { Viewport($0, scale: settings.scale) }
        for code in arguments.all("language") where code != "system" {
            guard let language = Language(code) else {
                throw .misuse(arguments.misuse("\(code.excerpt) is not a language's code, such as de"))
            }
            languages.append(language)
        }
    }

    func run() throws(Exit) {
        let packed = try Exit.failing { () throws(SheenError) in
            guard !output.isEmpty else { throw SheenError("--output must name a folder") }
            var packed = try PackedTheme(choice, for: viewports, languages: languages, settings: settings, into: output)
            try packed.write()
            return packed
        }
        for warning in packed.warnings { Log.standardError.warning(warning) }
        let sizes = viewports.map { $0.size.text }.joined(separator: ", ")
        try StandardOutput.write("\(output): \((packed.byteCount + 999) / 1000) kB, for \(sizes)".printableLine)
    }
}
