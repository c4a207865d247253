/// The one that is under way of some numbered parts, such as `Installing 2/3`. Each has the same share of the whole.
struct Part {
    /// For how many seconds the first part is expected to bring a meter. xz's first report takes one.
    private static var patience: Double { 1.5 }

    private(set) var count: Reading.Count
    /// The meters within this part.
    private(set) var passes: Passes

    private let name: String
    private let delay: Double
    /// From when the count is taken to say how many parts are done. Nil if it says which one has begun.
    private var doneFrom: Double?

    /// - Parameter name: The words before the count.
    init(_ count: Reading.Count, name: String, delay: Double, at now: Double) {
        self.count = count
        self.name = name
        self.delay = delay
        passes = Passes(delay: delay)
        doneFrom = count.isUnderWay ? nil : now + Self.patience
    }

    /// Whether a count is of the same parts. Their total may change as the work goes on.
    func isContinued(by next: Reading.Count, name: String) -> Bool {
        next.number >= 1 && (next.total == count.total || (name == self.name && next.number == count.number + 1))
    }

    mutating func move(to next: Reading.Count, at now: Double) {
        if next.number != count.number {
            passes = Passes(delay: delay)
            doneFrom = doneFrom.map { min($0, now) }
        }
        count = next
    }

    /// - Returns: Whether that meter is the one that counts.
    mutating func add(_ reading: Double, from meter: String, at now: Double) -> Bool {
        doneFrom = nil
        return passes.add(reading, from: meter, at: now)
    }

    mutating func advance(to now: Double) { passes.advance(to: now) }

    /// Of all parts together.
    func percent(at now: Double) -> Double {
        let isDone = doneFrom.map { now >= $0 } ?? (passes.isFull && count.number == count.total)
        return isDone ? count.percent : (100 * (count.number - 1) + (passes.percent ?? 0)) / count.total
    }

    /// When ``percent(at:)`` will next change by itself.
    func deadline(after now: Double) -> Double? {
        doneFrom.flatMap { $0 > now ? $0 : nil } ?? passes.deadline(after: now)
    }
}
