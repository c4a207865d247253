/// How far a person has scrolled some content. Each screen fits the position to its own size.
package struct ScrollPosition: Equatable, Sendable {
    /// The scroll offset in points. Nil for the initial position: the top, or a log's end.
    package var offset: Double?
    /// How many lines a log had dropped when ``offset`` was recorded. Lines dropped later must be taken off the offset.
    package var droppedLines: Int64
    /// Whether the focus has moved since the last scroll, and so has to be brought into view.
    package var showsFocus: Bool

    package init(offset: Double? = nil, droppedLines: Int64 = 0, showsFocus: Bool = true) {
        self.offset = offset
        self.droppedLines = droppedLines
        self.showsFocus = showsFocus
    }
}
