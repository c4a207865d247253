/// Writes a mixture of two pictures. It never reads the target, and writes it in order, so that may be scan-out memory.
@usableFromInline package struct CrossFade {
    /// Its width is a multiple of eight.
    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var back: Plane<UInt32>
    @usableFromInline package var front: Plane<UInt32>
    /// How many 255ths of the front picture show.
    @usableFromInline package var level: UInt8

    @inlinable
    package init(from back: Plane<UInt32>, to front: Plane<UInt32>, level: UInt8, into target: Plane<UInt32>) {
        self.target = target
        self.back = back
        self.front = front
        self.level = level
    }

    @inlinable @_transparent
    func run() {
        precondition(target.width & 7 == 0 && min(back.width, front.width) >= target.width)
        precondition(min(back.height, front.height) >= target.height)
        for y in 0..<target.height {
            let (from, to) = (back.unsafeRow(y), front.unsafeRow(y))
            @_transparent func mixed(_: Colors, _ x: Int) -> Colors {
                // On a turned display the rows are too short for the hardware to see what comes next.
                prefetch(from + (x &+ 2 &* back.stride))
                prefetch(to + (x &+ 2 &* front.stride))
                return Colors(loading: from + x).mixed(with: Colors(loading: to + x), by: Amounts(level: level))
            }
            target.updateRow(y, mixed)
        }
    }
}
