import SheenBase

/// The line that a tool is writing, as a terminal would show it. It gives a ``Frame`` whenever the line ends or is
/// about to be drawn over.
struct TerminalLine {
    /// A snapshot of the line.
    struct Frame {
        enum Ending {
            /// The line is final.
            case lineFeed
            /// The cursor has gone back, so the line may be drawn over.
            case goingBack
            /// More of it may come.
            case open
        }

        let text: String
        /// Whether the line is drawn over an earlier one.
        let isRedrawn: Bool
        let ending: Ending
    }

    /// The most bytes in a line. The rest are dropped, so an endless line takes no more memory.
    private static var capacity: Int { 4096 }
    /// A longer line is no meter, and is not read anew for each of its backspaces.
    private static var longestMeter: Int { 256 }
    private static var escape: UInt8 { 0x1B }

    /// The line up to the cursor, with its escape sequences.
    private var bytes: [UInt8] = []
    /// What backspaces have left after the cursor, in reverse.
    private var ahead: [UInt8] = []
    /// Where the last escape sequence starts.
    private var sequenceStart: Int?
    private var isRedrawn: Bool = false
    private var isBackingUp: Bool = false

    var isEmpty: Bool { bytes.isEmpty && ahead.isEmpty }

    /// The line so far.
    var unfinished: Frame { frame(.open) }

    /// Gives the line if this byte ends it, or begins to draw over it.
    mutating func add(_ byte: UInt8) -> Frame? {
        defer { isBackingUp = byte == 0x08 }
        switch byte {
        case 0x0A, 0: return end(.lineFeed)
        case 0x0D: return end(.goingBack)
        case 0x08: return backUp()
        default:
            write(byte)
            return hasMovedBack ? end(.goingBack) : nil
        }
    }

    mutating func end(_ ending: Frame.Ending) -> Frame {
        let ended = frame(ending)
        clear()
        isRedrawn = ending == .goingBack
        return ended
    }

    mutating func clear() {
        bytes.removeAll(keepingCapacity: true)
        ahead.removeAll()
        sequenceStart = nil
    }

    private func frame(_ ending: Frame.Ending) -> Frame {
        Frame(text: String(utf8: bytes + ahead.reversed()).printable, isRedrawn: isRedrawn, ending: ending)
    }

    private mutating func write(_ byte: UInt8) {
        if byte == Self.escape {
            // After backspaces, the usual sequence is the one that erases the rest of the line.
            ahead.removeAll()
            sequenceStart = bytes.count
        } else if !Self.continuesCharacter(byte), ahead.popLast() != nil {
            while let next = ahead.last, Self.continuesCharacter(next) { ahead.removeLast() }
        }
        if bytes.count + ahead.count < Self.capacity { bytes.append(byte) }
    }

    private mutating func backUp() -> Frame? {
        let isShort = bytes.count + ahead.count <= Self.longestMeter
        if sequenceStart != nil && isShort { bytes = Array(String(utf8: bytes).printable.utf8) }
        sequenceStart = nil
        isRedrawn = true
        let shown = isShort && !isBackingUp ? frame(.goingBack) : nil
        while let byte = bytes.popLast() {
            ahead.append(byte)
            if !Self.continuesCharacter(byte) { break }
        }
        return shown
    }

    /// Whether a sequence has just restored the cursor, as ostree's does, or has sent it to the first column.
    private var hasMovedBack: Bool {
        guard let sequenceStart, (2...4).contains(bytes.count - sequenceStart) else { return false }
        return ["8", "[u", "[G", "[0G", "[1G"].contains { bytes[(sequenceStart + 1)...].elementsEqual($0.utf8) }
    }

    private static func continuesCharacter(_ byte: UInt8) -> Bool { byte & 0xC0 == 0x80 }
}
