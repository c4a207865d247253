internal import CLinux
import SheenBase
import SheenValues

/// Turns key codes into keys: as the text console would for a keyboard, and into moving and choosing for a few buttons.
struct KeyDecoder {
    /// The key that each button acts as, on a device that is not a keyboard. Empty for a keyboard.
    private let buttons: [(code: Int32, key: Key)]
    /// The keys that are down, with the modifier bits that they hold.
    private var held: [(code: Int32, modifiers: UInt8)] = []
    private var locks: UInt8 = 0
    /// The kernel's own Caps Lock.
    private var isCapsLocked: Bool = false
    /// The bits of `locks` that act as Caps Lock.
    private var capitalLocks: UInt8 = 0
    private var accent: UInt32?

    /// Nil if the device has no key that is of any use.
    init?(_ capabilities: Capabilities) {
        let codes: [Int32] = capabilities.keys.codes.filter { $0 != KEY_POWER || capabilities.powerKeyActsAsEnter }
        buttons = capabilities.isKeyboard ? [] : Self.roles(of: codes)
        guard capabilities.isKeyboard || !buttons.isEmpty else { return nil }
    }

    var isDown: Bool { !held.isEmpty }

    /// Whether letters come out as capitals without Shift.
    var typesCapitals: Bool { isCapsLocked != (locks & capitalLocks != 0) }

    /// Forgets held keys and a pending accent. After lost events, a modifier may have been released unseen.
    mutating func reset() {
        held = []
        accent = nil
    }

    /// Follows which keys are down, and gives them no meaning, not even that of a modifier or a lock.
    mutating func ignore(_ event: EventRecord) {
        guard event.type == EV_KEY else { return }
        held.removeAll { $0.code == event.code }
        if event.value != 0 { held.append((event.code, 0)) }
    }

    mutating func decode(_ event: EventRecord, keymap: () -> Keymap, emit: (Key) -> Void) {
        let isRepeat: Bool = event.value == 2
        guard event.type == EV_KEY else { return }
        guard event.value != 0 else { return held.removeAll { $0.code == event.code } }
        let table: UInt8 = held.reduce(0) { $0 | $1.modifiers } ^ locks
        if !isRepeat { held = held.filter { $0.code != event.code } + [(event.code, 0)] }

        if let key = buttons.isEmpty ? Self.namedKey(event.code) : buttons.first(where: { $0.code == event.code })?.key
        {
            accent = nil
            // A key that is held down must not answer one question after another.
            if !isRepeat || (key != .enter && key != .escape) { emit(key == .tab && table & 1 != 0 ? .backTab : key) }
        } else if buttons.isEmpty {
            type(event.code, table: table, isRepeat: isRepeat, keymap(), emit)
        }
    }

    private mutating func type(_ code: Int32, table: UInt8, isRepeat: Bool, _ keymap: Keymap, _ emit: (Key) -> Void) {
        func send(_ value: UInt32) {
            guard let scalar = Unicode.Scalar(value), !isRepeat || scalar != " " else { return }
            if scalar == "\u{15}" { emit(.clear) } else if !scalar.isControl { emit(.character(scalar)) }
        }
        var symbol: Keymap.Symbol = keymap.symbol(for: code, table: table)
        if case .letter = symbol, isCapsLocked { symbol = keymap.symbol(for: code, table: table ^ 1) }
        switch symbol {
        case .modifier(let bit) where !isRepeat: held[held.count - 1].modifiers = 1 << bit
        case .lock(let bit) where !isRepeat:
            locks ^= 1 << bit
            if keymap.hasCapitals(inTable: 1 << bit) { capitalLocks |= 1 << bit } else { capitalLocks &= ~(1 << bit) }
        case .capsLock where !isRepeat: isCapsLocked.toggle()
        case .character(let value), .letter(let value), .dead(let value):
            var result: UInt32 = value
            if let accent {
                let combined: UInt32? =
                    keymap.compose(accent, value) ?? (value == 0x20 || value == accent ? accent : nil)
                if combined == nil { send(accent) }
                result = combined ?? value
            }
            accent = symbol == .dead(value) ? result : nil
            if accent == nil { send(result) }
        default: break
        }
    }

    private static func namedKey(_ code: Int32) -> Key? {
        switch code {
        case KEY_ENTER, KEY_KPENTER, KEY_OK, KEY_SELECT: .enter
        case KEY_ESC, KEY_BACK: .escape
        case KEY_BACKSPACE: .backspace
        case KEY_TAB: .tab
        case KEY_UP, KEY_VOLUMEUP: .up
        case KEY_DOWN, KEY_VOLUMEDOWN: .down
        case KEY_LEFT: .left
        case KEY_RIGHT: .right
        case KEY_PAGEUP: .pageUp
        case KEY_PAGEDOWN: .pageDown
        case KEY_HOME: .home
        case KEY_END: .end
        default: nil
        }
    }

    /// Assigns a key to each button. Buttons keep their meanings if those can answer an alert. Otherwise, two buttons
    /// become Down and Enter, and three become Up, Down and Enter.
    private static func roles(of codes: [Int32]) -> [(code: Int32, key: Key)] {
        let named: [(code: Int32, key: Key)] = codes.compactMap { code in
            (code == KEY_POWER ? .enter : namedKey(code)).map { (code, $0) }
        }
        let free: [Int32] = codes.filter { code in
            named.contains { $0.code == code } || (BTN_0...BTN_9).contains(code) || (KEY_F1...KEY_F10).contains(code)
                || [KEY_PROG1, KEY_PROG2, KEY_PROG3, KEY_PROG4, KEY_MENU].contains(code)
        }
        guard (2...3).contains(free.count),
            !(named.contains { $0.key == .enter } && named.contains { $0.key.focusStep != nil })
        else { return named }
        // A button that already acts as Enter keeps that role.
        let chooser: Int32 = named.first { $0.key == .enter }?.code ?? free[free.count - 1]
        let movers: [Int32] = free.filter { $0 != chooser }
        return zip(movers, movers.count == 1 ? [Key.down] : [.up, .down]).map { ($0, $1) } + [(chooser, .enter)]
    }
}
