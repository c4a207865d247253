/// Where a person has left something that scrolls. Each screen fits it to its own size.
package struct ScrollPosition: Equatable, Sendable {
    /// How many points of the content are above the top. Nil for where it starts: the top, or a log's end.
    package var offset: Double?
    /// How many lines a log had dropped by then. Those that it drops later are no longer above the top.
    package var droppedLines: Int64
    /// Whether the focus has moved since, and so has to be in sight.
    package var showsFocus: Bool

    package init(offset: Double? = nil, droppedLines: Int64 = 0, showsFocus: Bool = true) {
        self.offset = offset
        self.droppedLines = droppedLines
        self.showsFocus = showsFocus
    }
}
