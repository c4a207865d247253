import SheenBase

/// Divides a length among the layers of a stack. It keeps its memory from one use to the next.
struct Shares {
    private struct Share {
        var own: Double
        var limits: ClosedRange<Double>
        var flex: Double
        var length: Double = 0
        var isSettled: Bool = false
    }

    private var shares: [Share] = []

    /// 0 past the end, as for a layer that came into sight while the others were measured.
    subscript(index: Int) -> Double { index < shares.count ? shares[index].length : 0 }

    mutating func removeAll() { shares.removeAll(keepingCapacity: true) }

    /// - Parameter own: The length that it keeps if it has no flex and there is room.
    mutating func add(own: Double, limits: ClosedRange<Double>, flex: Double) {
        shares.append(Share(own: own, limits: limits, flex: flex.clamped(to: 0...1e6)))
    }

    /// Flexible shares get what the others leave. If that is too little, the longest of the others give way first.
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

    /// As in CSS's flexbox: those that hit a limit keep it, and the rest are divided again.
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
