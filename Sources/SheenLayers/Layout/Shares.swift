import SheenBase

/// Divides a length among the layers of a stack. It reuses its buffer, so that layout does not allocate.
struct Shares {
    private struct Share {
        var own: Double
        var limits: ClosedRange<Double>
        var flex: Double
        var length: Double = 0
        var isSettled: Bool = false
    }

    private var shares: [Share] = []

    /// The length of the share at an index. It is 0 past the end, as for a layer that was unhidden during measuring.
    subscript(index: Int) -> Double { index < shares.count ? shares[index].length : 0 }

    mutating func removeAll() { shares.removeAll(keepingCapacity: true) }

    /// - Parameter own: The length that it keeps if it has no flex and there is room.
    mutating func add(own: Double, limits: ClosedRange<Double>, flex: Double) {
        shares.append(Share(own: own, limits: limits, flex: flex.clamped(to: 0...1e6)))
    }

    /// Flexible shares get the room that the others leave. If that is too little, the longest of the others shrink
    /// first.
    mutating func divide(_ room: Double) {
        let needed = shares.reduce(0) { $0 + ($1.flex > 0 ? $1.limits.lowerBound : $1.own) }
        let isShort = needed > room
        for index in shares.indices {
            let share = shares[index]
            shares[index].length = share.flex > 0 ? share.limits.lowerBound : share.own
            shares[index].isSettled = (share.flex > 0) == isShort
            guard isShort, share.flex == 0 else { continue }
            shares[index].limits = min(share.limits.lowerBound, share.own)...share.own
            shares[index].flex = 1
        }
        while shares.contains(where: { !$0.isSettled }) { settleSome(in: room) }
    }

    /// One pass, as in CSS's flexbox: shares that hit a limit are frozen there, and the next pass divides the rest.
    private mutating func settleSome(in room: Double) {
        let left = shares.reduce(room) { $0 - ($1.isSettled ? $1.length : 0) }
        let unit = left / shares.reduce(0) { $0 + ($1.isSettled ? 0 : $1.flex) }
        var excess = 0.0
        for index in shares.indices where !shares[index].isSettled {
            shares[index].length = (unit * shares[index].flex).clamped(to: shares[index].limits)
            excess += shares[index].length - unit * shares[index].flex
        }
        for index in shares.indices where !shares[index].isSettled {
            let own = shares[index].length - unit * shares[index].flex
            shares[index].isSettled = excess > 0 ? own > 0 : excess < 0 ? own < 0 : true
        }
    }
}
