import SheenBase
import SheenSystem
import SheenValues

/// The language that the machine is set to.
package enum SystemLocale {
    private static var variables: [String] { ["LC_ALL", "LC_MESSAGES", "LANG"] }

    /// The locale files that exist, out of systemd's and Debian's.
    package static var files: [String] {
        ["/etc/locale.conf", "/etc/default/locale"].filter { Files.kind(of: $0) != nil }
    }

    /// From the environment, or else from the files, since an early service has no locale of its own.
    static var language: Language {
        // A file that cannot be read leaves the splash in English, and the machine's other programs too.
        let entries = files.flatMap { (try? INIFile(path: $0))?.entries ?? [] }
        let inFiles = variables.map { name in entries.first { $0.key == INIFile.name(Array(name.utf8)[...]) }?.value }
        let locales = (variables.map { ThisProcess.environment($0) } + inFiles).compactMap { $0 }
        // systemd gives C.UTF-8 to services when it knows no better.
        return locales.filter { $0 != "C" && !$0.hasPrefix("C.") }.compactMap { Language($0) }.first ?? .english
    }
}
