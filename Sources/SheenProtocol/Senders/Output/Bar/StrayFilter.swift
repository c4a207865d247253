/// Holds back a figure on a plain line, such as `Battery: 95%`, until later lines show that it is a meter's.
struct StrayFilter {
    /// The last reading that had a given wording.
    private struct Source {
        let reading: Reading
        let isMeter: Bool
    }

    /// Consecutive lines whose amounts rise while their words change, as they do when a meter names each file.
    private struct Row {
        var last: Reading
        var time: Double
        var length: Int = 1
    }

    private static var sourcesKept: Int { 32 }
    /// Lines that are closer in time than this may be a table, such as df's, and do not lengthen a row.
    private static var tableSeconds: Double { 0.1 }

    /// The last reading, if it was held back.
    private(set) var held: Reading?

    private var sources: [Source] = []
    private var row: Row?

    /// Returns the readings that count as progress, which may include an earlier one that this one confirms.
    mutating func admit(_ reading: Reading, at now: Double) -> [Reading] {
        held = nil
        guard !reading.mayBeStray else { return admitPlain(reading, at: now) }
        row = nil
        return [reading]
    }

    private mutating func admitPlain(_ reading: Reading, at now: Double) -> [Reading] {
        let earlier = sources.firstIndex { $0.reading.wording == reading.wording }.map { sources.remove(at: $0) }
        let hasRisen = earlier.map { reading.hasRisen(from: $0.reading) } ?? false
        if hasRisen { row = nil }
        let isMeter =
            hasRisen || earlier?.isMeter == true || sources.contains { reading.countsOn(from: $0.reading) }
            || extendRow(with: reading, at: now)
        sources = sources.suffix(Self.sourcesKept - 1) + [Source(reading: reading, isMeter: isMeter)]

        if let earlier, hasRisen, !earlier.isMeter, reading.count == nil { return [earlier.reading, reading] }
        if isMeter { return [reading] }
        held = reading
        // The first heading takes none of the bar, and the meters under it need to know their share.
        guard let count = reading.count, count.isHeading, count.number == 1,
            reading.percent.map(count.agrees(with:)) != true
        else { return [] }
        return [Reading(meter: reading.meter, count: count)]
    }

    /// - Returns: Whether the row is long enough for a meter: two lines that start alike, or any three.
    private mutating func extendRow(with reading: Reading, at now: Double) -> Bool {
        guard var current = row, let amount = reading.amount, let last = current.last.amount, amount >= last else {
            row = Row(last: reading, time: now)
            return false
        }
        if amount > last && now - current.time >= Self.tableSeconds {
            current.length += reading.meter == current.last.meter ? 2 : 1
            current.time = now
        }
        current.last = reading
        row = current
        return current.length >= 3
    }
}

extension Reading {
    fileprivate var amount: Double? { percent ?? count?.percent }

    fileprivate func hasRisen(from earlier: Reading) -> Bool {
        (percent ?? -1) > (earlier.percent ?? -1) || (count?.number ?? 0) > (earlier.count?.number ?? .infinity)
    }

    /// Whether it continues the count of a line with other words, as `[2/4] Copying` does after `[1/4] Checking`.
    fileprivate func countsOn(from earlier: Reading) -> Bool {
        guard let count, let before = earlier.count, count.number > before.number else { return false }
        let isAlike = meter == earlier.meter || (count.isHeading && before.isHeading)
        return [isAlike, count.total == before.total, count.number == before.number + 1].count { $0 } >= 2
    }
}
