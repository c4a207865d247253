import CLinux
import Sheen

final class FakeTerminal: FakeNode {
    /// What all terminals share.
    final class Group {
        var active = 1 { didSet { noteText() } }
        var inGraphicsMode: Set<Int> = [] { didSet { noteText() } }
        /// Whether fbcon is attached.
        var hasRenderer = true { didSet { noteText() } }
        var switching: [Int: vt_mode] = [:]
        /// Each table's entries. With none, the keymap cannot be read.
        var keymap: [Int: [UInt16]] = [:]
        /// Whether the console's text could have been seen since a test last cleared this.
        var hasShownText = false

        /// Whether the active terminal is in graphics mode.
        var isGraphics: Bool { inGraphicsMode.contains(active) }
        var showsText: Bool { !isGraphics && hasRenderer }

        /// Loads the keymap that a shell command prints, as `loadkeys` compiles it.
        func loadKeymap(printedBy command: String) throws {
            let result = try Program(["sh", "-c", command + " | loadkeys --unicode --bkeymap -"]).finish()
            // A name, a flag for each of 256 tables, and then 128 entries for each table that there is.
            let flags = result.bytes.dropFirst(7).prefix(256)
            guard result.status == 0, flags.contains(1) else { throw Failure("no keymap: \(result.errors)") }
            let entries = result.bytes.dropFirst(7 + 256).withUnsafeBytes { bytes in
                stride(from: 0, to: bytes.count, by: 2).map { bytes.loadUnaligned(fromByteOffset: $0, as: UInt16.self) }
            }
            keymap = [:]
            for (table, flag) in flags.enumerated() where flag == 1 {
                keymap[table] = Array(entries.dropFirst(128 * keymap.count).prefix(128))
            }
        }

        /// As a compositor does.
        func takeOver(_ number: Int) {
            inGraphicsMode.insert(number)
            switching[number] = vt_mode(mode: CChar(VT_PROCESS), waitv: 0, relsig: 10, acqsig: 10, frsig: 0)
        }

        /// As systemd and logind do.
        func reset(_ number: Int) {
            inGraphicsMode.remove(number)
            switching[number] = nil
        }

        private func noteText() { hasShownText = hasShownText || showsText }
    }

    let group: Group
    private let node: Int

    init(_ number: Int, in group: Group) {
        node = number
        self.group = group
    }

    override func control(_ request: UInt32, _ argument: UnsafeMutableRawPointer?) -> Errno? {
        let number = node == 0 ? group.active : node
        switch Int32(truncatingIfNeeded: request) {
        case VT_GETSTATE:
            argument!.storeBytes(of: vt_stat(v_active: UInt16(group.active), v_signal: 0, v_state: 0), as: vt_stat.self)
        case VT_ACTIVATE: group.active = Int(bitPattern: argument)
        case KDSETMODE where Int(bitPattern: argument) == KD_GRAPHICS: group.inGraphicsMode.insert(number)
        case KDSETMODE: group.inGraphicsMode.remove(number)
        case VT_SETMODE: group.switching[number] = argument!.load(as: vt_mode.self)
        case VT_GETMODE: argument!.storeBytes(of: group.switching[number] ?? vt_mode(), as: vt_mode.self)
        case KDGKBENT where !group.keymap.isEmpty:
            let entry = argument!.assumingMemoryBound(to: kbentry.self)
            let hole: UInt16 = 0x200
            let table = group.keymap[Int(entry.pointee.kb_table)] ?? []
            entry.pointee.kb_value = table.dropFirst(Int(entry.pointee.kb_index)).first ?? hole
        default: return .invalidArgument
        }
        return nil
    }
}
