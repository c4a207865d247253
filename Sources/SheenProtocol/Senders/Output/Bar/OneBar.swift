/// Turns all that a command's outputs say into one bar, which never goes back and is full only at the end.
///
/// It reads no clock. Its owner gives it the time, and calls ``advance(to:)`` at its ``deadline(after:)``.
package struct OneBar {
    /// Figures that change more often than once in so many seconds cannot be read.
    private static var transferInterval: Double { 1 }
    /// The name of the meter that is made of numbered parts, which no tool's meter can have.
    private static var partsMeter: String { "/" }

    private let isLiteral: Bool
    private let delay: Double
    private var passes: Passes
    private var part: Part?
    /// Whether a count has stood at 0, and so counts what is done and numbers no parts.
    private var countsFromZero: Bool = false
    private var toldPercent: Double?
    private var untoldTransfer: Transfer?
    private var transferDue: Double?

    package init(_ format: ProgressFormat?) {
        isLiteral = format?.isWrittenForABar ?? true
        delay = format?.mayHaveQuickPasses == true ? 0.3 : 0
        passes = Passes(delay: delay)
    }

    package mutating func add(_ events: [OutputEvent], at now: Double) -> [Command] {
        guard !isLiteral else { return events.compactMap { $0.command } }
        var commands: [Command] = []
        var hasReading = false
        for event in events {
            switch event {
            case .reading(let reading):
                take(reading, at: now)
                hasReading = true
            case .command(.progress(let percent, _, _)):
                take(Reading(percent: percent), at: now)
                hasReading = true
            case .command(.transfer(let transfer)): note(transfer, at: now)
            case .command(.pulse):
                // To pulse would take away what the bar has shown.
                guard (passes.percent ?? 0) == 0 else { continue }
                passes = Passes(delay: delay)
                toldPercent = nil
                commands.append(.pulse)
            // The daemon's bar stops at a failure, so it is moved first.
            case .command(.fail(let cause)): commands += advance(to: now + delay) + [.fail(cause)]
            case .command(let command): commands.append(command)
            }
        }
        // The same amount again tells the daemon that the tool is alive.
        if hasReading { toldPercent = nil }
        return commands + advance(to: now)
    }

    /// What has been held back until that time.
    package mutating func advance(to now: Double) -> [Command] {
        followPart(at: now)
        passes.advance(to: now)
        var commands: [Command] = []
        if let percent = passes.percent, percent != toldPercent {
            toldPercent = percent
            commands.append(.percent(percent))
        }
        if let transfer = untoldTransfer, let due = transferDue, now >= due {
            untoldTransfer = nil
            transferDue = now + Self.transferInterval
            commands.append(.transfer(transfer))
        }
        return commands
    }

    package func deadline(after now: Double) -> Double? {
        let times = [
            passes.deadline(after: now), part?.deadline(after: now), untoldTransfer == nil ? nil : transferDue,
        ]
        return times.compactMap { $0 }.min()
    }

    /// For when the output has ended.
    /// - Parameter mayFill: Whether a last reading of 100% is to fill the bar.
    package mutating func finish(mayFill: Bool) -> [Command] {
        advance(to: .infinity) + (mayFill && passes.isFull ? [.progress(100)] : [])
    }

    private mutating func take(_ reading: Reading, at now: Double) {
        if reading.count?.number == 0 { countsFromZero = true }
        var amount = reading.percent
        var counts = true
        if let count = reading.count, !takeAsPart(count, of: reading, at: now) { amount = amount ?? count.percent }
        if let amount {
            counts =
                part?.add(amount, from: reading.meter, at: now) ?? passes.add(amount, from: reading.meter, at: now)
        }
        followPart(at: now)
        if counts { note(reading.transfer, at: now) }
    }

    private mutating func followPart(at now: Double) {
        part?.advance(to: now)
        if let part { passes.add(part.percent(at: now), from: Self.partsMeter, at: now) }
    }

    /// False if the count does not say which part is under way, and so is a meter like any other.
    private mutating func takeAsPart(_ count: Reading.Count, of reading: Reading, at now: Double) -> Bool {
        if let part {
            guard part.isContinued(by: count, name: reading.meter) else { return false }
            self.part?.move(to: count, at: now)
            return true
        }
        // git's `33% (5/15)` says the same thing twice, and Flatpak's `1/2… 88%` two things. A heading has its own line.
        let differs = reading.percent.map { !count.agrees(with: $0) && count.number >= 1 && !countsFromZero }
        guard differs ?? (count.number == 1 && !reading.isRedrawn) else { return false }
        let first = Part(count, name: reading.meter, delay: delay, at: now)
        // What is counted in the middle of a pass, as a download's mirrors are, is no part of the whole.
        if passes.add(first.percent(at: now), from: Self.partsMeter, at: now) { part = first }
        return part != nil
    }

    private mutating func note(_ transfer: Transfer, at now: Double) {
        guard !transfer.isEmpty else { return }
        untoldTransfer = transfer
        transferDue = transferDue ?? now + delay
    }
}

extension ProgressFormat {
    /// Whether a script writes it to say just where the bar is to be, which may be further back.
    fileprivate var isWrittenForABar: Bool { [.percent, .zenity, .gauge].contains(self) }

    /// Whether the real work may follow a redirect, a small file or a scan, with a meter of its own.
    fileprivate var mayHaveQuickPasses: Bool { [.any, .curl, .wget].contains(self) }
}
