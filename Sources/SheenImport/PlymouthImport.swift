import SheenBase
import SheenSystem

/// A Sheen theme that is made from one of Plymouth's.
package struct PlymouthImport {
    private let draft: ThemeDraft

    /// - Parameter theme: A folder, a .plymouth file, or the name of a theme under /usr/share/plymouth/themes.
    package init(_ theme: String) throws(SheenError) {
        let source = try PlymouthTheme(theme)
        draft = ThemeDraft(source)
        switch source.module {
        case "two-step": TwoStepImport(source, into: draft).convert()
        case "script": try ScriptImport(source, into: draft).convert()
        default:
            throw SheenError(
                "\(source.path) is drawn by Plymouth's module \(source.module.excerpt), "
                    + "and only two-step and script themes can be imported")
        }
        draft.omit("Passwords and questions are asked in Sheen's own dialog, and all text is in Sheen's font.")
        draft.omitUnusedPictures()
    }

    /// One sentence for each thing that did not carry over.
    package var omissions: [String] { draft.omissions }

    /// Writes theme.ini and copies of the pictures into a folder that is new or empty.
    package func write(to directory: String) throws(SheenError) {
        guard !directory.isEmpty, Files.names(in: directory).isEmpty else {
            throw SheenError("the output must be a new or empty folder, which \(directory.excerpt) is not")
        }
        try Files.makeDirectory(directory)
        for copy in draft.copies {
            let path = directory + "/" + copy.name
            try Files.makeDirectory(Files.directory(of: path))
            try Files.write(Files.read(copy.source, limit: 256 << 20), to: path)
        }
        // Last, so that a failure leaves nothing that passes for a theme.
        try Files.write(Array(draft.text.utf8), to: directory + "/theme.ini")
    }
}
