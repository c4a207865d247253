internal import CLinux
import SheenSystem

/// The text console's keymap. It is asked at each key, since the layout may be loaded after the splash has started.
struct Keymap {
    /// An entry, in the terms of the kernel's keyboard driver.
    enum Symbol: Equatable {
        case character(UInt32)
        /// A character that Caps Lock shifts.
        case letter(UInt32)
        /// An accent that waits for the next character.
        case dead(UInt32)
        /// While held, sets that bit of the table's number.
        case modifier(UInt8)
        /// Toggles that bit of the table's number.
        case lock(UInt8)
        case capsLock
        case nothing
    }

    private let console: Device?

    /// A kernel without terminals has no console.
    init(on hardware: any Hardware) { console = try? Device("/dev/tty0", on: hardware) }

    /// A key's entry. `table` has a bit for each modifier in force. A machine with no console gets the US layout.
    func symbol(for code: Int32, table: UInt8) -> Symbol {
        guard let index = UInt8(exactly: code) else { return .nothing }
        guard
            let entry = try? console?.exchange(
                KDGKBENT, kbentry(kb_table: table, kb_index: index, kb_value: 0), to: "read the keymap")
        else {
            return Self.usSymbol(for: code, table: table)
        }
        let value = UInt8(truncatingIfNeeded: entry.kb_value)
        func pick(from characters: String) -> UInt32? { characters.utf8.dropFirst(Int(value)).first.map { UInt32($0) } }
        switch Int32(entry.kb_value >> 8) {
        case KT_LATIN: return .character(UInt32(value))
        case KT_LETTER: return .letter(UInt32(value))
        case KT_PAD: return pick(from: "0123456789+-*/\r,.?()#").map { .character($0) } ?? .nothing
        case KT_DEAD: return pick(from: "`'^~\",_U.*=cki#o!?+-)(:n;$@").map { .dead($0) } ?? .nothing
        case KT_DEAD2: return .dead(UInt32(value))
        // The ninth modifier is a Shift that also ends Caps Lock.
        case KT_SHIFT: return .modifier(value & 7)
        case KT_LOCK: return .lock(value & 7)
        case KT_SPEC: return value == 7 ? .capsLock : .nothing
        case (KT_BRL + 1)...: return .character(UInt32(entry.kb_value ^ 0xF000))
        default: return .nothing
        }
    }

    /// The character that an accent and a letter make together, if any.
    func compose(_ accent: UInt32, _ base: UInt32) -> UInt32? {
        compositions.first { $0.accent == accent && $0.base == base }?.result
    }

    var compositions: [(accent: UInt32, base: UInt32, result: UInt32)] {
        // A count, then triples of accent, base and result.
        typealias Table = InlineArray<769, UInt32>
        guard let table = try? console?.exchange(KDGKBDIACRUC, Table(repeating: 0), to: "read the accents") else {
            return []
        }
        return (0..<Int(min(table[0], 256))).map { (table[3 * $0 + 1], table[3 * $0 + 2], table[3 * $0 + 3]) }
    }

    private static func usSymbol(for code: Int32, table: UInt8) -> Symbol {
        if code == KEY_LEFTSHIFT || code == KEY_RIGHTSHIFT { return .modifier(UInt8(KG_SHIFT)) }
        if code == KEY_LEFTCTRL || code == KEY_RIGHTCTRL { return .modifier(UInt8(KG_CTRL)) }
        if code == KEY_CAPSLOCK { return .capsLock }
        // In the order of the key codes.
        let plain = "\0\01234567890-=\0\0qwertyuiop[]\0\0asdfghjkl;'`\0\\zxcvbnm,./\0*\0 "
        let shifted = "\0\0!@#$%^&*()_+\0\0QWERTYUIOP{}\0\0ASDFGHJKL:\"~\0|ZXCVBNM<>?\0*\0 "
        guard let byte = (table & 1 == 0 ? plain : shifted).utf8.dropFirst(Int(code)).first, byte != 0 else {
            return .nothing
        }
        if table & 1 << UInt8(KG_CTRL) != 0 { return .character(UInt32(byte & 0x1F)) }
        return (0x61...0x7A).contains(byte | 0x20) ? .letter(UInt32(byte)) : .character(UInt32(byte))
    }
}
