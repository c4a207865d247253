import SheenBase

/// Turns all that a command's outputs say into one bar, which never goes back and is full only at the end.
///
/// It reads no clock. Its owner gives it the time, and calls ``advance(to:)`` at its ``deadline(after:)``.
package struct OneBar {
    /// The least time between transfer figures, in seconds. Figures that change faster cannot be read.
    private static var transferInterval: Double { 1 }
    /// A file of fewer bytes is more likely a signature or an index than the work itself.
    private static var smallFileBytes: Double { 1e6 }
    /// The meter name for the overall progress through numbered parts. No tool's meter can have this name.
    private static var partsMeter: String { "/" }

    private let isLiteral: Bool
    private let delay: Double
    /// Whether the message line may show the progress of a pass that has too little room on the bar.
    private let mayCaption: Bool
    private var strays: StrayFilter = StrayFilter()
    private var passes: Passes
    private var part: Part?
    /// Whether a count has been 0, which shows that it counts finished items and does not number the current part.
    private var countsFromZero: Bool = false
    /// Whether an unknown tool's meter has reported, so that a pulse is another tool's.
    private var hasUnknownMeter: Bool = false
    private var toldPercent: Double?
    /// The last reading that counted, as a label and a percentage.
    private var caption: String = ""
    private var toldCaption: String = ""
    private var untoldTransfer: Transfer?
    private var transferDue: Double?
    private var speed: SpeedAverage = SpeedAverage()

    package init(_ format: ProgressFormat?) {
        isLiteral = format?.isWrittenForABar ?? true
        mayCaption = format?.mayHaveSeveralPasses == true
        delay = format?.mayHaveSeveralPasses == true ? 0.3 : 0
        passes = Passes(delay: delay)
    }

    package mutating func add(_ events: [OutputEvent], at now: Double) -> [Command] {
        guard !isLiteral else { return events.compactMap { $0.command } }
        var commands: [Command] = []
        var hasReading = false
        for event in events {
            switch event {
            case .reading(let reading):
                for admitted in strays.admit(reading, at: now) {
                    take(admitted, at: now)
                    hasUnknownMeter = true
                }
                hasReading = true
            case .wasMeter: break
            case .command(.progress(let percent, _, _)):
                take(Reading(percent: percent), at: now)
                hasReading = true
            case .command(.transfer(let transfer)): note(transfer, at: now)
            case .command(.pulse):
                guard mayPulse else { continue }
                passes = Passes(delay: delay)
                toldPercent = nil
                commands.append(.pulse)
            // The daemon's bar stops at a failure, so it is moved first.
            case .command(.fail(let cause)): commands += advance(to: now + delay) + [.fail(cause)]
            case .command(let command): commands.append(command)
            }
        }
        // Sending the same percentage again tells the daemon that the tool is alive.
        if hasReading { toldPercent = nil }
        return commands + advance(to: now)
    }

    /// Returns the commands that were held back and are due by `now`.
    package mutating func advance(to now: Double) -> [Command] {
        followPart(at: now)
        passes.advance(to: now)
        var commands: [Command] = []
        if let percent = passes.percent, percent != toldPercent {
            toldPercent = percent
            commands.append(.percent(percent))
        }
        commands += tell(caption: mayCaption && (passes.isCramped || part?.passes.isCramped == true) ? caption : "")
        if let transfer = untoldTransfer, let due = transferDue, now >= due {
            untoldTransfer = nil
            transferDue = now + Self.transferInterval
            let figures = speed.steadied(transfer)
            if !figures.isEmpty { commands.append(.transfer(figures)) }
        }
        return commands
    }

    package func deadline(after now: Double) -> Double? {
        let times = [
            passes.deadline(after: now), part?.passes.deadline(after: now), untoldTransfer == nil ? nil : transferDue,
        ]
        return times.compactMap { $0 }.min()
    }

    /// Returns the last commands, once the output has ended.
    /// - Parameter mayFill: Whether the last reading can be trusted. A reading of 100% then fills the bar, and a
    ///   reading that was held back as a possible stray moves a bar that nothing else has moved.
    package mutating func finish(mayFill: Bool) -> [Command] {
        if mayFill, let last = strays.held, (passes.percent ?? 0) == 0 || last.percent == 100 {
            take(last, at: .greatestFiniteMagnitude)
        }
        caption = ""
        let commands = advance(to: .infinity)
        return commands + (mayFill && (passes.isFull || part?.mayBeTheEnd == true) ? [.progress(100)] : [])
    }

    /// Whether the bar may pulse, which would erase any progress that it shows or is about to show. A reading of 0%
    /// gives way to a pulse, unless it came from an unknown tool's meter.
    private var mayPulse: Bool {
        (passes.percent ?? 0) == 0 && passes.highest.map { $0 == 0 && !hasUnknownMeter } ?? true
    }

    private mutating func tell(caption text: String) -> [Command] {
        defer { toldCaption = text }
        return text == toldCaption ? [] : [.message(text)]
    }

    private mutating func take(_ reading: Reading, at now: Double) {
        if reading.count?.number == 0 { countsFromZero = true }
        var amount = reading.percent
        var counts = true
        if let count = reading.count, !takeAsPart(count, of: reading, at: now) { amount = amount ?? count.percent }
        if let amount {
            counts =
                part?.add(amount, from: reading.meter, at: now) ?? passes.add(amount, from: reading.meter, at: now)
            if counts { caption = "\(reading.label) \(Int(amount.clamped(to: 0...100)))%".trimmed }
        }
        followPart(at: now)
        if counts { note(reading.transfer, at: now) }
    }

    private mutating func followPart(at now: Double) {
        part?.advance(to: now)
        if let part { passes.add(part.percent, from: Self.partsMeter, at: now) }
    }

    /// False if the count does not say which part is under way, and so is a meter like any other.
    private mutating func takeAsPart(_ count: Reading.Count, of reading: Reading, at now: Double) -> Bool {
        if let part {
            guard part.isContinued(by: count, name: reading.meter) else { return false }
            self.part?.move(to: count)
            return true
        }
        // git's `33% (5/15)` says one thing twice, and Flatpak's `1/2… 88%` two things. A heading has its own line.
        let differs = reading.percent.map { !count.agrees(with: $0) && count.number >= 1 && !countsFromZero }
        guard differs ?? (count.isHeading && count.number == 1 && !reading.isRedrawn) else { return false }
        let first = Part(count, name: reading.meter, delay: delay)
        // A count that appears in the middle of a pass, such as of a download's mirrors, does not number parts of the
        // whole.
        if passes.add(first.percent, from: Self.partsMeter, at: now) { part = first }
        return part != nil
    }

    private mutating func note(_ transfer: Transfer, at now: Double) {
        guard !transfer.isEmpty else { return }
        if delay > 0, let total = transfer.total, total < Self.smallFileBytes {
            if part == nil { passes.holdBack() } else { part?.holdBack() }
        }
        untoldTransfer = transfer
        transferDue = transferDue ?? now + delay
    }
}

extension ProgressFormat {
    /// Whether scripts write this format to set the bar's exact position, which may move it back.
    fileprivate var isWrittenForABar: Bool { [.percent, .zenity, .gauge].contains(self) }

    /// Whether the work may be several files or passes, or follow a redirect or a scan, each with a meter of its own.
    fileprivate var mayHaveSeveralPasses: Bool { [.any, .curl, .wget, .rsync].contains(self) }
}
