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
    /// - Parameter revise: Gets the theme's text and a path beside its pictures, and gives the text to write.
    package func write(
        to directory: String,
        revise: (_ text: String, _ path: String) throws(SheenError) -> String = { text, _ in text }
    ) throws(SheenError) {
        guard !directory.isEmpty, OutputFolder.names(in: directory).isEmpty else {
            throw SheenError("the output must be a new or empty folder, which \(directory.excerpt) is not")
        }
        let folder = try OutputFolder(directory)
        for copy in draft.copies { try folder.add(PlymouthTheme.picture(at: copy.source), as: copy.name) }
        try folder.add(Array(revise(draft.text, folder.draft + "/theme.ini").utf8), as: "theme.ini")
        try folder.finish()
    }
}
