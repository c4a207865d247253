internal import CLinux
internal import CSystem
import SheenBase

/// The sandbox of the daemon as a service. The daemon enters it by itself, because systemd cannot put one round a
/// process that is already running, and takes several times as long to set one up.
package enum Confinement {
    /// They are for DRM master, the terminal, a terminal that belongs to a user, locking pages, ending a hung predecessor,
    /// giving a socket to the group, and, before Linux 6.6, hearing a script's exit status.
    private static var capabilities: [Int32] {
        [CAP_SYS_ADMIN, CAP_SYS_TTY_CONFIG, CAP_DAC_OVERRIDE, CAP_IPC_LOCK, CAP_KILL, CAP_CHOWN, CAP_NET_ADMIN]
    }
    /// Backlights and fbcon are set under this folder.
    private static var attributes: String { "/sys/devices" }
    /// All the CLONE_NEW flags but that of time, whose bit `clone` takes for part of a signal.
    private static var namespaceFlags: Int32 { 0x7E02_0000 }

    /// Confines the calling thread, and all that it starts. A step that fails does not keep the others from being taken.
    /// - Returns: The failures.
    package static func enter() -> [SheenError] {
        var failures: [SheenError] = []
        do { try protectFiles { failures.append($0) } } catch { failures.append(error) }
        do { try limitPrivileges() } catch { failures.append(error) }
        do { try callFilter.install() } catch { failures.append(error) }
        return failures
    }

    /// Makes all file systems read-only for this process, but for /run, /dev and ``attributes``.
    /// - Parameter noteFailure: Gets the failures that concern only one mount.
    private static func protectFiles(noteFailure: (SheenError) -> Void) throws(SheenError) {
        // A filter from a drop-in may kill the process at its first `mount`.
        guard ProcessStatus(of: ThisProcess.id)?.isFiltered != true else {
            throw SheenError("its unit filters system calls, so set ProtectSystem=strict there too")
        }
        try systemCall("cannot make a mount namespace") { sheen_unshare_mounts() }
        // Later mounts of the system's still arrive, and none of these changes goes back.
        try systemCall("cannot make mounts private") { mount(nil, "/", nil, UInt(MS_REC | MS_SLAVE), nil) }
        func change(_ path: String, from source: String?, flags: Int) {
            guard mount(source, path, nil, UInt(MS_BIND | flags), nil) < 0 else { return }
            let code = Errno.last
            // What is missing, or is covered by another mount, cannot be reached.
            if code != .notFound && code != .invalidArgument { noteFailure(SheenError("cannot mount \(path)", code)) }
        }
        change(attributes, from: attributes, flags: 0)
        for (path, flags) in try mounts() where !isWritable(path) {
            change(path, from: nil, flags: MS_REMOUNT | MS_RDONLY | flags)
        }
    }

    private static func isWritable(_ path: String) -> Bool {
        func isWithin(_ folder: String) -> Bool { (path + "/").hasPrefix(folder + "/") }
        return ["/run", "/dev", attributes].contains(where: isWithin) && !isWithin("/run/user")
    }

    /// The mounts, with those of their flags that a remount would clear.
    private static func mounts() throws(SheenError) -> [(path: String, flags: Int)] {
        guard let table = setmntent("/proc/self/mounts", "re") else { throw SheenError("cannot list mounts", .last) }
        defer { endmntent(table) }
        var found: [(path: String, flags: Int)] = []
        while let entry = getmntent(table) {
            // Looking at an automount would have systemd mount it.
            guard String(cString: entry.pointee.mnt_type) != "autofs" else { continue }
            let kept = [("nosuid", MS_NOSUID), ("nodev", MS_NODEV), ("noexec", MS_NOEXEC)]
            let flags = kept.reduce(0) { hasmntopt(entry, $1.0) == nil ? $0 : $0 | $1.1 }
            found.append((String(cString: entry.pointee.mnt_dir), flags))
        }
        return found
    }

    private static func limitPrivileges() throws(SheenError) {
        try systemCall("cannot give up new privileges") { sheen_prctl(PR_SET_NO_NEW_PRIVS, 1) }
        for capability: Int32 in 0..<64
        where !capabilities.contains(capability) && sheen_prctl(PR_CAPBSET_READ, UInt(capability)) == 1 {
            try systemCall("cannot drop capabilities") { sheen_prctl(PR_CAPBSET_DROP, UInt(capability)) }
        }
        let kept = capabilities.filter { sheen_prctl(PR_CAPBSET_READ, UInt($0)) == 1 }
        try systemCall("cannot drop capabilities") { sheen_set_capabilities(kept.reduce(0) { $0 | 1 << $1 }) }
    }

    static var callFilter: CallFilter {
        var filter = CallFilter()
        filter.refuse([sheen_call_init_module, sheen_call_finit_module, sheen_call_delete_module])
        filter.refuse([sheen_call_personality])
        filter.refuse(
            [sheen_call_socket], if: .isNoneOf(values: [AF_UNIX, AF_NETLINK], inArgument: 0), with: EAFNOSUPPORT)
        // A filter cannot read the arguments of these. The C library falls back on the older calls.
        filter.refuse([sheen_call_clone3, sheen_call_openat2], with: ENOSYS)

        filter.refuse([sheen_call_setns, sheen_call_unshare])
        filter.refuse([sheen_call_clone], if: .hasAnyOf(bits: namespaceFlags, inArgument: 0))

        filter.refuse([sheen_call_sched_setattr])
        filter.refuse([sheen_call_sched_setscheduler], if: .isNoneOf(values: [SCHED_OTHER], inArgument: 1))

        let shmExecute: Int32 = 0o100_000
        filter.refuse([sheen_call_mmap], if: .hasAllOf(bits: PROT_WRITE | PROT_EXEC, inArgument: 2))
        filter.refuse([sheen_call_mprotect, sheen_call_pkey_mprotect], if: .hasAnyOf(bits: PROT_EXEC, inArgument: 2))
        filter.refuse([sheen_call_shmat], if: .hasAnyOf(bits: shmExecute, inArgument: 2))

        let setsID = Int32(S_ISUID | S_ISGID)
        filter.refuse(
            [sheen_call_chmod, sheen_call_fchmod, sheen_call_creat, sheen_call_mkdir, sheen_call_mknod],
            if: .hasAnyOf(bits: setsID, inArgument: 1))
        filter.refuse(
            [sheen_call_fchmodat, sheen_call_fchmodat2, sheen_call_open, sheen_call_mkdirat, sheen_call_mknodat],
            if: .hasAnyOf(bits: setsID, inArgument: 2))
        filter.refuse([sheen_call_openat], if: .hasAnyOf(bits: setsID, inArgument: 3))
        return filter
    }
}
