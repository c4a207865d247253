internal import CSystem
import SheenBase

/// A file system that the kernel makes up, with the place where every Linux has it.
package struct VirtualFileSystem {
    package static var processes: VirtualFileSystem { VirtualFileSystem(type: "proc", path: "/proc") }
    package static var system: VirtualFileSystem { VirtualFileSystem(type: "sysfs", path: "/sys") }
    package static var devices: VirtualFileSystem { VirtualFileSystem(type: "devtmpfs", path: "/dev") }
    /// As systemd mounts it, since an init keeps the one that it finds.
    package static var runtime: VirtualFileSystem {
        VirtualFileSystem(type: "tmpfs", path: "/run", flags: MS_NOSUID | MS_NODEV, options: "mode=755,size=20%")
    }

    private let type: String
    private let path: String
    private var flags: Int = 0
    private var options: String = ""

    /// False if something is mounted there already, which is left as it is.
    package func mountIfMissing() throws(SheenError) -> Bool {
        try Files.makeDirectory(path)
        guard Files.identity(of: path)?.device == Files.identity(of: "/")?.device else { return false }
        try systemCall("cannot mount \(path)") { mount(type, path, type, UInt(flags), options) }
        return true
    }

    /// Takes it out of sight. It goes on working for a process that has its directory open.
    package func detach() throws(SheenError) {
        try systemCall("cannot unmount \(path)") { umount2(path, Int32(MNT_DETACH)) }
    }
}
