import SheenBase
import SheenSystem

/// The file that says how long a boot takes.
package enum BootTiming {
    fileprivate static var path: String { "/var/lib/sheen/boot-timing" }

    /// On a read-only root this fails, and the next boot goes by init's jobs again.
    package static func save(_ timing: [UInt8]) throws(SheenError) {
        try Files.makeDirectory(Files.directory(of: path))
        try Files.replace(path, with: timing, mode: 0o644)
    }

    /// The daemon cannot write to /var, so it leaves the timing beside its socket for ``collect(socket:)``.
    static func leave(_ timing: [UInt8], socket: String) throws(SheenError) {
        try Files.replace(socket + ".timing", with: timing, mode: 0o644)
    }

    /// Saves the timing that a daemon has left, if it has left one.
    package static func collect(socket: String) throws(SheenError) {
        guard let timing = try? Files.readWithoutWaiting(socket + ".timing", limit: 4096) else { return }
        try save(timing)
        try Files.remove(socket + ".timing")
    }
}

extension BootEstimate {
    /// Looks for the saved timing until it has one, since /var may be mounted at any time.
    package mutating func loadIfMissing() {
        if expectedSeconds == nil, let timing = try? Files.readWithoutWaiting(BootTiming.path, limit: 4096) {
            load(timing)
        }
    }
}
