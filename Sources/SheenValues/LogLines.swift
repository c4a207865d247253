import SheenBase

/// The most recent lines of a log.
package struct LogLines: Equatable, Sendable {
    package static var capacity: Int { 2000 }
    /// The most bytes kept of a line. Together with ``capacity``, it bounds the log's memory.
    package static var longestLine: Int { 512 }

    package private(set) var lines: [String] = []
    /// How many lines have been dropped from the front.
    package private(set) var dropped: Int64 = 0

    package init(dropped: Int64 = 0) { self.dropped = dropped }

    /// Text with line feeds makes several lines.
    package mutating func append(_ text: String) {
        lines += text.pieces(separatedBy: "\n").suffix(Self.capacity).map { $0.cut(toBytes: Self.longestLine) }
        let excess: Int = max(0, lines.count - Self.capacity)
        lines.removeFirst(excess)
        dropped += Int64(excess)
    }
}
