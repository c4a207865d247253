import SheenClient
import SheenValues

/// Finds the script that has called this program, so that the daemon can tell when nobody is left to end an update.
package enum Caller {
    /// The script's process id. It is this process's own id if there is no script, as at a prompt or in a unit's
    /// `ExecStart=`.
    static func find() -> Int32 {
        // A shell gives each typed command a process group of its own, and so do sshd and systemd.
        guard !ThisProcess.leadsProcessGroup, ProcessStatus.isAvailable else { return ThisProcess.id }
        let ownWords = Array(ThisProcess.rawArguments.dropFirst().joined(separator: [0])) + [0]
        var child = ThisProcess.id
        var parent = ThisProcess.parent
        // Skips sudo, timeout and their like, which end as soon as this program does. Their command lines end with this
        // program's arguments.
        while parent > 1, let status = ProcessStatus(of: parent),
            words(of: parent).suffix(ownWords.count) == ownWords[...]
        {
            (child, parent) = (parent, status.parent)
        }
        return parent > 1 && !ThisProcess.wasTyped(atShell: parent) ? parent : child
    }

    /// Tells the daemon which process is the caller of an update that has just begun.
    package static func introduce(to daemon: DaemonConnection) {
        // A refusal is ignored, since the screen is up anyway. A daemon from an earlier release's initramfs refuses
        // this.
        _ = try? daemon.perform(.job(name: nil, caller: find()))
    }

    private static func words(of process: Int32) -> [UInt8] {
        // A process that has gone, or is hidden, is taken for a script.
        (try? Files.read("/proc/\(process)/cmdline", limit: 4 * Limit.fileBytes)) ?? []
    }
}
