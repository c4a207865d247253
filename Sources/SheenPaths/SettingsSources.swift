import SheenBase
import SheenSystem

/// Where this machine's settings are kept. The daemon reads them all, and clients read where its socket is.
package enum SettingsSources {
    package static var configPath: String { "/etc/sheen/sheen.conf" }

    /// Where other packages put settings, which the config file overrules.
    private static var defaultsDirectory: String { "/usr/lib/sheen/sheen.conf.d" }

    /// The settings files that exist. A later file overrules an earlier one.
    package static var files: [String] {
        let names = Files.names(in: defaultsDirectory).filter { $0.hasSuffix(".conf") }.ordered(by: <)
        return names.map { defaultsDirectory + "/" + $0 } + (Files.kind(of: configPath) == nil ? [] : [configPath])
    }

    /// Each `sheen.NAME=VALUE` on a kernel command line. These overrule the files.
    package static func arguments(onKernelCommandLine line: String) -> [(name: String, key: String, value: String)] {
        KernelCommandLine(line).words.compactMap { word in
            guard let pieces = word.after("sheen.")?.pieces(separatedBy: "="), pieces.count > 1 else { return nil }
            let key = INIFile.name(Array(pieces[0].utf8)[...])
            let value = pieces.dropFirst().joined(separator: "=")
            return ("sheen." + pieces[0], key, value)
        }
    }
}

extension INIFile.Entry {
    /// Whether it stands where a config file has its settings.
    package var isInSettingsSection: Bool { section == "" || section == "sheen" }
}
