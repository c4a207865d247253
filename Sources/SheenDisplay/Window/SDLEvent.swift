/// An `SDL_Event`, which has the same layout on every CPU.
struct SDLEvent {
    enum Meaning {
        case closed
        case exposed
        /// The first button went down or up, or the mouse moved while it was down.
        case mouse(TouchPhase, Point)
        case keys([Key])
    }

    /// It takes 56.
    var bytes: SIMD64<UInt8> = .zero

    /// Nil for all that is of no use here.
    var meaning: Meaning? {
        switch number(at: 0) {
        case 0x100: .closed
        case 0x200 where bytes[12] == 3: .exposed
        case 0x300: pressedKey.map { .keys([$0]) }
        case 0x303: .keys(typedText.unicodeScalars.filter { !$0.isControl }.map { .character($0) })
        case 0x400 where number(at: 16) & 1 != 0: .mouse(.moved, position)
        case 0x401 where bytes[16] == 1: .mouse(.began, position)
        case 0x402 where bytes[16] == 1: .mouse(.ended, position)
        default: nil
        }
    }

    private var position: Point { Point(x: Double(number(at: 20)) + 0.5, y: Double(number(at: 24)) + 0.5) }

    private var typedText: String { String(utf8: (12..<44).map { bytes[$0] }.prefix { $0 != 0 }) }

    /// Characters come as text, after the desktop's own keymap.
    private var pressedKey: Key? {
        let isRepeat = bytes[13] != 0
        let hasShift = bytes[24] & 0x03 != 0
        let hasControl = bytes[24] & 0xC0 != 0
        // Keys that type nothing have their USB usage code, and this bit.
        let named: Int32 = 1 << 30
        return switch number(at: 20) {
        // A key that is held down must not answer one question after another.
        case 0x0D, named | 88: isRepeat ? nil : .enter
        case 0x1B: isRepeat ? nil : .escape
        case 0x08: .backspace
        case 0x09: hasShift ? .backTab : .tab
        case Int32(UInt8(ascii: "u")) where hasControl: .clear
        case named | 74: .home
        case named | 75: .pageUp
        case named | 77: .end
        case named | 78: .pageDown
        case named | 79: .right
        case named | 80: .left
        case named | 81: .down
        case named | 82: .up
        default: nil
        }
    }

    private func number(at offset: Int) -> Int32 {
        withUnsafeBytes(of: bytes) { $0.load(fromByteOffset: offset, as: Int32.self) }
    }
}
