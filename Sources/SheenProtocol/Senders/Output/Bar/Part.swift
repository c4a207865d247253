/// The current part of several numbered ones, such as `Installing 2/3`. Each part has the same share of the whole.
struct Part {
    private(set) var count: Reading.Count
    /// The meters within this part.
    private(set) var passes: Passes

    private let name: String
    private let delay: Double

    /// - Parameter name: The words before the count.
    init(_ count: Reading.Count, name: String, delay: Double) {
        self.count = count
        self.name = name
        self.delay = delay
        passes = Passes(delay: delay)
    }

    /// The progress through all parts together.
    var percent: Double {
        isLast && passes.isFull ? 100 : (100 * (count.number - 1) + (passes.percent ?? 0)) / count.total
    }

    /// Whether it is the last, and no meter says that it has work left.
    var mayBeTheEnd: Bool { isLast && passes.highest == nil }

    private var isLast: Bool { count.number == count.total }

    /// Whether a count is of the same parts. Their total may change as the work goes on.
    func isContinued(by next: Reading.Count, name: String) -> Bool {
        next.number >= 1 && (next.total == count.total || (name == self.name && next.number == count.number + 1))
    }

    mutating func move(to next: Reading.Count) {
        if next.number != count.number { passes = Passes(delay: delay) }
        count = next
    }

    /// - Returns: Whether the reading counted, as it does if its meter drives the current pass.
    mutating func add(_ reading: Double, from meter: String, at now: Double) -> Bool {
        passes.add(reading, from: meter, at: now)
    }

    mutating func holdBack() { passes.holdBack() }

    mutating func advance(to now: Double) { passes.advance(to: now) }
}
