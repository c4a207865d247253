/// A set of sublayers' indices, as bits. Up to 64 sublayers need no allocation.
struct Slots {
    private var first: UInt64 = 0
    private var others: [UInt64] = []
    private var count: Int = 0

    var isEmpty: Bool { count == 0 }

    subscript(slot: Int) -> Bool {
        get { word(slot >> 6) & Self.bit(of: slot) != 0 }
        set {
            guard newValue != self[slot] else { return }
            count += newValue ? 1 : -1
            guard slot >= 64 else {
                first ^= Self.bit(of: slot)
                return
            }
            while others.count < slot >> 6 { others.append(0) }
            others[slot >> 6 - 1] ^= Self.bit(of: slot)
        }
    }

    /// The lowest member that is at least `start`.
    @inline(__always)
    func first(from start: Int) -> Int? {
        let bits = start < 64 ? first &>> UInt64(truncatingIfNeeded: start) : 0
        return bits != 0
            ? start &+ bits.trailingZeroBitCount : others.isEmpty ? nil : firstAmongOthers(from: max(64, start))
    }

    @_optimize(speed)
    private func firstAmongOthers(from start: Int) -> Int? {
        var index = start >> 6
        var bits = word(index) & ~(Self.bit(of: start) &- 1)
        while bits == 0 {
            guard index < others.count else { return nil }
            bits = others[index]
            index += 1
        }
        return index << 6 + bits.trailingZeroBitCount
    }

    private func word(_ index: Int) -> UInt64 { index == 0 ? first : index <= others.count ? others[index - 1] : 0 }

    private static func bit(of slot: Int) -> UInt64 { 1 &<< UInt64(truncatingIfNeeded: slot) }
}
