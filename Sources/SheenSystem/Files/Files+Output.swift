internal import CSystem
import SheenBase

extension Files {
    /// Writes the file that a person has named as a tool's output. It appears whole or not at all.
    ///
    /// A link is followed, and a file that is replaced keeps its permissions.
    package static func writeOutput(_ bytes: [UInt8], to path: String) throws(SheenError) {
        let existing = identity(of: path)
        // /dev/stdout may lead to a file that the shell has opened, which must stay that file.
        let isStream =
            existing?.isRegularFile == false || ["/dev/std", "/dev/fd/", "/proc/"].contains(where: path.hasPrefix)
        let isDanglingLink = existing == nil && kind(of: path) != nil
        guard !isStream, !isDanglingLink else { return try write(bytes, to: path) }
        var target = path
        if let resolved = realpath(path, nil) {
            target = String(cString: resolved)
            free(resolved)
            try systemCall("cannot write to \(path)") { access(target, W_OK) }
        }
        let mode = existing == nil ? nil : UInt32(truncatingIfNeeded: sheen_file_mode(target)) & 0o777
        do {
            try replace(target) { draft throws(SheenError) in
                try writeThrough(bytes, to: draft, mode: mode ?? 0o666)
                if let mode { chmod(draft, mode_t(mode)) }
            }
        } catch {
            // In a folder that this user may not change, or for a file that is a mount point, only writing in place
            // works.
            guard existing != nil, error.code == .permissionDenied || error.code == .busy else {
                throw error.code.map { SheenError("cannot write to \(path)", $0) } ?? error
            }
            try write(bytes, to: path)
        }
    }

    /// Returns once the bytes have reached the disk, so that a loss of power after a rename leaves no empty file.
    static func writeThrough(_ bytes: [UInt8], to path: String, mode: UInt32) throws(SheenError) {
        let file = try FileDescriptor.open(path, for: .replace(mode: mode))
        try file.write(bytes)
        file.flush()
    }
}
