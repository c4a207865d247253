internal import CSystem
import SheenBase

/// Whole files and directories, by path.
package enum Files {
    package enum Kind {
        case socket, fifo, directory, other
    }

    /// How the name of a file or a folder starts while it is still being written.
    static var draftPrefix: String { ".sheen-draft-" }

    package static func read(_ path: String, limit: Int) throws(SheenError) -> [UInt8] {
        try FileDescriptor.open(path, for: .read).readToEnd(limit: limit)
    }

    /// For a program that must not hang if a FIFO or a device has taken the file's place.
    package static func readWithoutWaiting(_ path: String, limit: Int) throws(SheenError) -> [UInt8] {
        try FileDescriptor.open(path, for: .readWithoutWaiting).readToEnd(limit: limit)
    }

    package static func write(_ bytes: [UInt8], to path: String, mode: UInt32 = 0o666) throws(SheenError) {
        try FileDescriptor.open(path, for: .replace(mode: mode)).write(bytes)
    }

    /// Replaces a file atomically: a reader, or a restart after a crash, finds either the old contents or the new.
    package static func replace(_ path: String, with bytes: [UInt8], mode: UInt32) throws(SheenError) {
        try replace(path) { draft throws(SheenError) in try write(bytes, to: draft, mode: mode) }
    }

    static func replace(_ path: String, byWriting writeDraft: (String) throws(SheenError) -> Void) throws(SheenError) {
        // No file of a user's has this name, and no other process that is running writes it.
        let draft = "\(directory(of: path))/\(draftPrefix)\(ThisProcess.id)"
        // A leftover file of that name may be a FIFO, and opening it would block for ever.
        unlink(draft)
        do {
            try writeDraft(draft)
            try systemCall("cannot replace \(path)") { rename(draft, path) }
        } catch {
            unlink(draft)
            throw error
        }
    }

    /// Writes this process's id, and makes the file's directory if need be.
    package static func writePID(to path: String) throws(SheenError) {
        try makeDirectory(directory(of: path))
        try replace(path, with: Array("\(ThisProcess.id)\n".utf8), mode: 0o644)
    }

    /// Nil if nothing is there. A symbolic link is not followed.
    package static func kind(of path: String) -> Kind? {
        let mode: Int32 = sheen_file_mode(path)
        guard mode >= 0 else { return nil }
        let type: mode_t = mode_t(mode) & mode_t(S_IFMT)
        return type == S_IFSOCK ? .socket : type == S_IFIFO ? .fifo : type == S_IFDIR ? .directory : .other
    }

    /// Nil if nothing is there. A symbolic link is followed.
    package static func identity(of path: String) -> FileDescriptor.Identity? {
        let number = sheen_open(AT_FDCWD, path, sheen_open_path_only | O_CLOEXEC, 0)
        return number < 0 ? nil : FileDescriptor(owning: number, name: path).identity
    }

    /// Nil if nothing is there.
    package static func group(of path: String) -> UInt32? { UInt32(exactly: sheen_file_group(path)) }

    package static func setGroup(_ group: UInt32, of path: String) throws(SheenError) {
        try systemCall("cannot set the group of \(path)") { lchown(path, .max, group) }
    }

    package static func isDirectory(_ path: String) -> Bool { kind(of: path + "/.") == .directory }

    /// Whether a shell would find a program of that name.
    package static func isProgram(_ name: String) -> Bool {
        let directories: [String] = (ThisProcess.environment("PATH") ?? "/usr/bin:/bin").pieces(separatedBy: ":")
        let paths: [String] = name.utf8.contains(UInt8(ascii: "/")) ? [name] : directories.map { $0 + "/" + name }
        return paths.contains { access($0, X_OK) == 0 && !isDirectory($0) }
    }

    /// A path as seen from a directory, which itself may be relative to the current one.
    package static func absolute(_ path: String, from directory: String = ".") -> String {
        guard !path.hasPrefix("/") else { return path }
        guard directory == "." else { return absolute(directory) + "/" + (path.after("./") ?? path) }
        guard let current = getcwd(nil, 0) else { return path }
        defer { free(current) }
        return String(cString: current) + (path == "." ? "" : "/" + (path.after("./") ?? path))
    }

    /// An absolute path that is the same however the path is written, provided that its directory exists.
    package static func canonical(_ path: String) -> String {
        guard let resolved = realpath(directory(of: path), nil) else { return absolute(path) }
        defer { free(resolved) }
        return String(cString: resolved) + "/" + name(of: path)
    }

    package static func remove(_ path: String) throws(SheenError) {
        try systemCall("cannot remove \(path)") { CSystem.remove(path) }
    }

    package static func removeIfPresent(_ path: String) throws(SheenError) {
        do { try remove(path) } catch { if error.code != .notFound { throw error } }
    }

    /// Makes the directory and its parents, as far as they are missing.
    package static func makeDirectory(_ path: String) throws(SheenError) {
        guard kind(of: path) == nil else { return }
        try makeDirectory(directory(of: path))
        do {
            try systemCall("cannot make the directory \(path)") { mkdir(path, 0o755) }
        } catch {
            if error.code != .exists { throw error }
        }
    }

    package static func makeFIFO(_ path: String, mode: UInt32) throws(SheenError) {
        try makeDirectory(directory(of: path))
        try systemCall("cannot make the FIFO \(path)") { mkfifo(path, 0o600) }
        try systemCall("cannot set the mode of \(path)") { chmod(path, mode) }
    }

    /// A new directory that only this user can enter.
    package static func makeTemporaryDirectory() throws(SheenError) -> String {
        var path: [CChar] = Array(((ThisProcess.environment("TMPDIR") ?? "/tmp") + "/sheen-XXXXXX").utf8CString)
        try systemCall("cannot make a temporary directory") { mkdtemp(&path) == nil ? -1 : 0 }
        return String(utf8: path.dropLast().map { UInt8(truncatingIfNeeded: $0) })
    }

    /// The names in a directory, with card2 before card10. None if it cannot be read.
    package static func names(in path: String, anchor: FileDescriptor? = nil) -> [String] {
        let (parent, name) = FileDescriptor.locate(path, from: anchor)
        guard let directory = sheen_opendir(sheen_open(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC, 0)) else {
            return []
        }
        defer { sheen_closedir(directory) }
        var names: [String] = []
        while let entry = sheen_readdir(directory) { names.append(String(cString: entry)) }
        return names.filter { $0 != "." && $0 != ".." }.ordered { ($0.utf8.count, $0) < ($1.utf8.count, $1) }
    }

    package static func name(of path: String) -> String { path.pieces(separatedBy: "/").last ?? path }

    package static func directory(of path: String) -> String {
        guard let slash = path.utf8.lastIndex(of: UInt8(ascii: "/")) else { return "." }
        return slash == path.startIndex ? "/" : String(utf8: path.utf8[..<slash])
    }
}
