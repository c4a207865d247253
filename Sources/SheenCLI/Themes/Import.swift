import SheenBase
import SheenCommandLine
import SheenImport
import SheenProtocol
import SheenSettings
import SheenThemeTools

/// `sheen import`.
enum Import {
    static func run(_ arguments: Arguments) throws(Exit) {
        let folder = arguments["output"] ?? ""
        let omissions = try Exit.failing { () throws(SheenError) in
            let theme = try PlymouthImport(arguments.positional[0])
            var changes: [String] = []
            try theme.write(to: folder) { text, path throws(SheenError) in
                let legible = try LegibleTheme(text, at: path, fontDirectory: Settings().fontDirectory)
                changes = legible.changes
                return legible.text
            }
            return theme.omissions + changes
        }
        try StandardOutput.write("The theme is in \(folder.printableLine). This did not carry over:")
        for omission in omissions { try StandardOutput.write("- " + omission.printableLine) }
    }
}
