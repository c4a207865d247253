import SheenClient
import SheenValues

/// Finds the script that has called this program, so that the daemon can tell when nobody is left to end an update.
package enum Caller {
    /// That script's process. It is this one itself if there is no script, as at a prompt or in a unit's `ExecStart=`.
    static func find() -> Int32 {
        // A shell gives each typed command a process group of its own, and so do sshd and systemd.
        guard !ThisProcess.leadsProcessGroup, ProcessStatus.isAvailable else { return ThisProcess.id }
        let ownWords = Array(ThisProcess.rawArguments.dropFirst().joined(separator: [0])) + [0]
        var child = ThisProcess.id
        var parent = ThisProcess.parent
        // sudo, timeout and their like end as soon as this program does, and have its words as the last of their own.
        while parent > 1, let status = ProcessStatus(of: parent),
            words(of: parent).suffix(ownWords.count) == ownWords[...]
        {
            (child, parent) = (parent, status.parent)
        }
        return parent > 1 && !ThisProcess.wasTyped(atShell: parent) ? parent : child
    }

    /// For an update that has just begun.
    package static func introduce(to daemon: DaemonConnection) {
        // The screen is up in any case, also with a daemon from an earlier release's initramfs, which refuses this.
        _ = try? daemon.perform(.job(name: nil, caller: find()))
    }

    private static func words(of process: Int32) -> [UInt8] {
        // A process that has gone, or is hidden, is taken for a script.
        (try? Files.read("/proc/\(process)/cmdline", limit: 4 * Limit.fileBytes)) ?? []
    }
}
