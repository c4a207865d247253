/// Something that a tool's output has said. ``OneBar`` turns these into what the daemon is told.
package enum OutputEvent: Equatable {
    case command(Command)
    /// A meter's report, whose meaning for the bar depends on the reports before and after it.
    case reading(Reading)
    /// A line that has gone to the details has turned out to be a meter's, and so is no cause of a failure.
    case wasMeter(String)

    package var command: Command? { if case .command(let command) = self { command } else { nil } }
}

/// One report from one of a tool's meters.
package struct Reading: Equatable {
    /// A count such as `12/345` or `3 of 7`.
    struct Count: Equatable {
        let number: Double
        let total: Double
        /// Whether it is written as a heading is, which says that the part with that number has begun.
        let isHeading: Bool
        /// Whether it may be a date instead, as `01/12` and `3/2000` may.
        let mayBeDate: Bool

        var percent: Double { 100 * number / total }

        /// Whether a percentage, which may have been rounded, says the same.
        func agrees(with stated: Double) -> Bool { abs(stated - percent) <= 1 }
    }

    /// The meter's name: the letters that its line starts with, which tell it from the tool's other meters.
    var meter: String = ""
    /// The line's leading words as they are written, for a person to read.
    var label: String = ""
    /// The letters of its whole line, less those of units.
    var wording: [UInt8] = []
    var percent: Double?
    var count: Count?
    var transfer: Transfer = Transfer()
    var isRedrawn: Bool = false
    /// Whether its line alone cannot show that it is progress, and not a figure such as `Battery: 95%`.
    var mayBeStray: Bool = false
}
