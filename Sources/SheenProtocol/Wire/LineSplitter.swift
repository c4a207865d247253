import SheenBase
import SheenValues

/// Cuts a stream into lines at LF, CRLF, NUL or its end, however it arrives.
package struct LineSplitter {
    package enum Line: Equatable {
        /// The line's range in ``buffer``, which is valid until the next call.
        case text(Range<Int>)
        /// The line is over the limit. This is reported as soon as it is known, and the rest of the line is skipped.
        case tooLong
    }

    /// Append what arrives here.
    package let buffer: WipedBytes = WipedBytes()
    private var lineStart: Int = 0
    private var scanned: Int = 0
    private var isSkipping: Bool = false

    package init() {}

    /// Whether all that has been appended has been given out.
    package var isEmpty: Bool { lineStart == buffer.count }

    /// All that has been appended and not given out. Nil in the middle of a line that is being skipped.
    var remainder: [UInt8]? { isSkipping ? nil : Array(buffer[lineStart...]) }

    /// Whether the unfinished line is already longer than any command but `choose` may be.
    package var hasLongLine: Bool { scanned - lineStart > Limit.lineBytes }

    /// Whether a line, or as much of it as has come, is over the limit for its verb.
    package static func isTooLong(_ line: some Collection<UInt8>) -> Bool {
        guard line.count > Limit.lineBytes else { return false }
        let verb = line.prefix(64).drop { !$0.isLetter }.prefix { $0.isLetter }
        return line.count > Limit.listLineBytes || String(utf8: verb).asciiLowercased != "choose"
    }

    /// Drops all that has been appended.
    mutating func discard() {
        buffer.removeAll()
        lineStart = 0
        scanned = 0
    }

    /// Drops the line that has begun, and the rest of it when that comes.
    mutating func skipLine() {
        lineStart = scanned
        isSkipping = true
    }

    /// The next line, or nil when more input is needed.
    package mutating func next(atEnd: Bool) -> Line? {
        while scanned < buffer.count || (atEnd && lineStart < scanned) {
            let end: Int? = buffer[scanned...].firstIndex { $0 == 0x0A || $0 == 0 }
            let isWhole: Bool = end != nil || atEnd
            var line: Range<Int> = lineStart..<(end ?? buffer.count)
            if !line.isEmpty && buffer[line.upperBound - 1] == 0x0D { line = line.dropLast() }
            let wasSkipping = isSkipping
            let isTooLong = Self.isTooLong(buffer[line])
            scanned = end.map { $0 + 1 } ?? buffer.count
            isSkipping = !isWhole && (wasSkipping || isTooLong)
            if isWhole || isSkipping { lineStart = scanned }
            if !wasSkipping && (isWhole || isTooLong) { return isTooLong ? .tooLong : .text(line) }
        }
        // A long line must not keep its memory for as long as the client stays.
        if isEmpty && lineStart > Limit.lineBytes { discard() }
        buffer.removeFirst(lineStart)
        scanned = scanned - lineStart
        lineStart = 0
        return nil
    }
}
