import SheenBase
import SheenSystem
import SheenValues

/// The machine's groups. Their file is read directly, as a static program has no name service.
package enum Groups {
    /// From a name or a number. Nil if there is no such group.
    package static func id(of name: String) -> UInt32? {
        if let number = UInt32(name) { return number }
        // An initramfs has no such file, and no user but root.
        guard let file = try? Files.read("/etc/group", limit: Limit.fileBytes) else { return nil }
        let entries = String(utf8: file).pieces(separatedBy: "\n").map { $0.pieces(separatedBy: ":") }
        return entries.first { $0.count > 2 && $0[0] == name }.flatMap { UInt32($0[2]) }
    }
}
