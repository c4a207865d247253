import SheenBase
import SheenSystem

/// The machine's values for a theme's labels. They are read on each use, since in a boot they become available late.
enum MachineValues {
    /// Empty for any other name, and for what is not known yet.
    static func value(named name: String) -> String {
        switch name {
        case "hostname": ThisProcess.hostname.printableLine
        case "os-version": osVersion.printableLine
        default: ""
        }
    }

    private static var osVersion: String {
        // An initramfs has neither file.
        let entries = ((try? INIFile(path: "/etc/os-release")) ?? (try? INIFile(path: "/usr/lib/os-release")))?.entries
        for key in ["image-version", "version-id", "version", "build-id"] {
            if let entry = entries?.last(where: { $0.key == key }) { return entry.value }
        }
        return ""
    }
}
