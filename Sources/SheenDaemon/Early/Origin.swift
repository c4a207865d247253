import SheenBase
import SheenModel
import SheenSettings
import SheenSystem
import SheenValues

/// What an initramfs was made from. While none of that has changed, its daemon shows what a new one would.
package struct Origin: Equatable {
    /// Where the hooks list the program and the files of the settings and the theme. Each line has a file's size, the
    /// time of its last change and its path, as `stat -c '%s %Y %n'` prints them.
    private static var listPath: String { "/usr/share/sheen/sources" }

    private let files: [String]
    /// Tells of a settings file that has been added.
    private let settingsFiles: [String]
    /// The language may also come from the environment.
    private let language: String

    /// Nil if the initramfs has no such list.
    init?(ofInitramfsWith settings: Settings) {
        guard let list = try? Files.read(Self.listPath, limit: Limit.fileBytes) else { return nil }
        self.init(files: String(utf8: list).trimmed.pieces(separatedBy: "\n"), settings: settings)
    }

    package init(files: [String], settings: Settings) {
        self.files = files
        settingsFiles = settings.files
        language = settings.configuration.language.code
    }

    init(_ json: JSON) {
        files = json["files"].elements.compactMap { $0.string }
        settingsFiles = json["settings"].elements.compactMap { $0.string }
        language = json["language"].string ?? ""
    }

    var json: JSON {
        JSON([
            "files": .array(files.map { JSON($0) }), "settings": .array(settingsFiles.map { JSON($0) }),
            "language": JSON(language),
        ])
    }

    /// What is no longer as it was, going by the real root and its settings. Nil if all is.
    package func change(given settings: Settings) -> String? {
        let present = Origin(files: files, settings: settings)
        guard present == self, !files.isEmpty else { return "the settings" }
        for line in files {
            guard let path = line.split(before: " /")?.tail.trimmed else { return line }
            let stamp = FileStamp(of: path)
            if line != "\(stamp.size) \(stamp.modified) \(path)" { return path }
        }
        return nil
    }
}
