/// Something that a tool's output has said. ``OneBar`` turns these into what the daemon is told.
package enum OutputEvent: Equatable {
    case command(Command)
    /// Only what comes before and after it can say what it means for the bar.
    case reading(Reading)

    package var command: Command? { if case .command(let command) = self { command } else { nil } }
}

/// One report from one of a tool's meters.
package struct Reading: Equatable {
    /// As `12/345` or `3 of 7`.
    struct Count: Equatable {
        let number: Double
        let total: Double
        /// Whether the tool says that the one with that number has only begun.
        let isUnderWay: Bool

        var percent: Double { 100 * number / total }

        /// Whether a percentage, which may have been rounded, says the same.
        func agrees(with stated: Double) -> Bool { abs(stated - percent) <= 1 }
    }

    /// The words that its line starts with, which tell it from the tool's other meters.
    var meter: String = ""
    var percent: Double?
    var count: Count?
    var transfer: Transfer = Transfer()
    var isRedrawn: Bool = false
}
