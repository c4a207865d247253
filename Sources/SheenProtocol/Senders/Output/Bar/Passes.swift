/// Combines meters that run one after another, or side by side, into one percentage that never falls.
///
/// A pass is one meter's run up to 100%. Nothing says how many passes are to come, so each is treated as the last, and
/// is given all of the bar that is left. Its 100% is never shown, which leaves room for the next.
struct Passes {
    private struct Pass {
        /// The name of the meter that drives the pass.
        var meter: String
        let start: Double
        /// The time at which the pass starts to show on the bar.
        var due: Double
        /// The bar's percentage when the pass began. `origin` is the meter's reading that corresponds to it.
        let base: Double
        let origin: Double
        var highest: Double
        /// When another meter first reported, if this pass's meter has been silent since.
        var interruptedAt: Double?
        /// Whether the meter has reported again after another meter did. Other meters then run beside it, and never
        /// take over.
        var hasConcurrentMeters: Bool = false

        var percent: Double { base + (100 - base) * (highest - origin) / (100 - origin) }
    }

    /// For how many seconds only other meters must report, before a pass that stopped short of 100% counts as over.
    private static var patience: Double { 2 }

    /// For how many seconds a pass that is held back takes none of the bar.
    private static var longDelay: Double { 3 }

    /// From this percentage on, too little of the bar is left for a pass to be seen moving.
    private static var crampedFrom: Double { 90 }

    /// Nil until a pass has shown. It stays below 100.
    private(set) var percent: Double?
    /// Whether the last reading was 100%, so that the work is complete if nothing follows.
    private(set) var isFull: Bool = false
    /// Whether the last pass to show began with little of the bar left.
    private(set) var isCramped: Bool = false

    private let delay: Double
    /// The current pass. Nil before the first pass, and after a pass has reached 100%.
    private var pass: Pass?

    /// - Parameter delay: A pass that is over within this many seconds takes none of the bar.
    init(delay: Double) { self.delay = delay }

    /// The highest reading of the pass that is under way, though it may not show yet.
    var highest: Double? { pass?.highest }

    /// When ``advance(to:)`` will next change something.
    func deadline(after now: Double) -> Double? { pass.flatMap { $0.due > now ? $0.due : nil } }

    /// - Returns: Whether the reading counted, as it does if its meter drives the current pass.
    @discardableResult
    mutating func add(_ reading: Double, from meter: String, at now: Double) -> Bool {
        advance(to: now)
        defer { advance(to: now) }
        isFull = reading >= 100
        guard var current = pass else {
            begin(meter, reading: reading, origin: 0, at: now)
            return true
        }
        // A meter may name each file that it works on, so a new name with a reading that has not fallen is the same
        // meter.
        let isRenamed =
            current.interruptedAt == nil && !current.hasConcurrentMeters && reading >= current.highest && !isFull
        guard meter == current.meter || isRenamed else { return interrupt(by: meter, reading: reading, at: now) }
        // A large fall begins a new pass. A small fall means that the total has grown, and the bar waits for the meter.
        if isFull || reading < current.highest / 2 {
            begin(meter, reading: reading, origin: reading, at: now)
            return true
        }
        current.meter = meter
        current.highest = max(current.highest, reading)
        current.hasConcurrentMeters = current.hasConcurrentMeters || current.interruptedAt != nil
        current.interruptedAt = nil
        pass = current
        return true
    }

    /// Makes the pass that is under way wait longer before it shows, since a larger one is likely to follow.
    mutating func holdBack() {
        if let start = pass?.start { pass?.due = start + Self.longDelay }
    }

    mutating func advance(to now: Double) {
        guard let pass, now >= pass.due else { return }
        percent = max(percent ?? 0, min(pass.percent, 99.99))
        isCramped = pass.base >= Self.crampedFrom
    }

    private mutating func interrupt(by meter: String, reading: Double, at now: Double) -> Bool {
        let since = pass?.interruptedAt ?? now
        pass?.interruptedAt = since
        guard pass?.hasConcurrentMeters == false, now - since >= Self.patience else { return false }
        begin(meter, reading: reading, origin: reading, at: now)
        return true
    }

    private mutating func begin(_ meter: String, reading: Double, origin: Double, at now: Double) {
        let base = percent ?? 0
        let next = Pass(
            meter: meter, start: now, due: now + delay, base: base, origin: base > 0 ? origin : 0, highest: reading)
        pass = isFull ? nil : next
    }
}
