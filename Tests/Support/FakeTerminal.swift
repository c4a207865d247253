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
        /// Whether the console's text could have been seen since a test last cleared this.
        var hasShownText = false

        /// Whether the active terminal is in graphics mode.
        var isGraphics: Bool { inGraphicsMode.contains(active) }
        var showsText: Bool { !isGraphics && hasRenderer }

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
        default: return .invalidArgument
        }
        return nil
    }
}
