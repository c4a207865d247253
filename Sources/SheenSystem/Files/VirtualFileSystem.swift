internal import CSystem
import SheenBase

/// A virtual file system of the kernel, with its standard mount point.
package struct VirtualFileSystem {
    package static var processes: VirtualFileSystem { VirtualFileSystem(type: "proc", path: "/proc") }
    package static var system: VirtualFileSystem { VirtualFileSystem(type: "sysfs", path: "/sys") }
    package static var devices: VirtualFileSystem { VirtualFileSystem(type: "devtmpfs", path: "/dev") }
    /// /run, with the options that systemd uses, since an init keeps a mount that it finds there.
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

    /// Unmounts the file system lazily. It goes on working for a process that has its directory open.
    package func detach() throws(SheenError) {
        try systemCall("cannot unmount \(path)") { umount2(path, Int32(MNT_DETACH)) }
    }
}
