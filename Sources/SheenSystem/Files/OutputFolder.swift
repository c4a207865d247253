internal import CSystem
import SheenBase

/// A tool's output of several files, which appears whole or not at all.
///
/// The files are first written to a hidden folder within it. They are then moved into place, which needs no more room.
package final class OutputFolder {
    /// The hidden folder that holds the files until ``finish()``.
    package let draft: String
    private let path: String
    /// The folders that were missing, the outermost first.
    private var made: [String] = []
    /// The paths within ``draft``, each folder before what it holds.
    private var names: [String] = []

    package init(_ path: String) throws(SheenError) {
        self.path = path
        draft = "\(path)/\(Files.draftPrefix)\(ThisProcess.id)"
        var missing = path
        while Files.kind(of: missing) == nil && !made.contains(missing) {
            made.insert(missing, at: 0)
            missing = Files.directory(of: missing)
        }
        try Files.makeDirectory(draft)
    }

    /// Removes the draft, and unless ``finish()`` has succeeded, the folders that were made for it.
    deinit {
        // A folder that holds anything else is not removed.
        for name in names.reversed() { try? Files.remove(draft + "/" + name) }
        for folder in [draft] + made.reversed() { rmdir(folder) }
    }

    /// The names in a folder, except for drafts that a killed tool has left there.
    package static func names(in path: String) -> [String] {
        Files.names(in: path).filter { !$0.hasPrefix(Files.draftPrefix) }
    }

    /// - Parameter name: A file's name, or `folder/file`.
    package func add(_ bytes: [UInt8], as name: String) throws(SheenError) {
        let folder = Files.directory(of: name)
        if folder != "." && !names.contains(folder) {
            names.append(folder)
            try Files.makeDirectory(draft + "/" + folder)
        }
        names.append(name)
        try Files.writeThrough(bytes, to: draft + "/" + name, mode: 0o666)
    }

    /// Moves the files into place in the order in which they were added, so add a file that refers to the others last.
    package func finish() throws(SheenError) {
        for name in names where Files.directory(of: name) == "." {
            try systemCall("cannot write \(path)/\(name)") { rename(draft + "/" + name, path + "/" + name) }
        }
        names = []
        made = []
    }
}
