/// A small coverage at a place, such as a glyph's. Its outermost pixels must be clear.
@usableFromInline package struct Stamp {
    @usableFromInline package let coverage: Plane<UInt8>
    @usableFromInline package let x: Int
    @usableFromInline package let y: Int
    /// Keeps the coverage's memory alive.
    package let owner: AnyObject

    package init(_ coverage: Plane<UInt8>, ownedBy owner: AnyObject, x: Int, y: Int) {
        self.coverage = coverage
        self.owner = owner
        self.x = x
        self.y = y
    }
}

/// Composes a colour over a block of pixels, through each of some stamps in turn.
///
/// A glyph is so small that calling ``Blend`` for it would cost as much as its pixels do.
@usableFromInline package struct BlendStamps {
    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var color: UInt32
    /// The place of the target's first pixel, as the stamps count.
    @usableFromInline package var x: Int
    @usableFromInline package var y: Int
    @usableFromInline package var opacity: UInt8
    @usableFromInline package var stamps: UnsafeBufferPointer<Stamp>

    @inlinable
    package init(
        _ color: UInt32, into target: Plane<UInt32>, x: Int, y: Int, opacity: UInt8,
        unsafeStamps stamps: UnsafeBufferPointer<Stamp>
    ) {
        self.target = target
        self.color = color
        self.x = x
        self.y = y
        self.opacity = opacity
        self.stamps = stamps
    }

    @inlinable @_transparent
    func run() {
        let ink = Colors(all: color)
        @_transparent func opaque(_ old: Colors, _ amounts: Amounts) -> Colors { old.mixed(with: ink, by: amounts) }
        @_transparent func faded(_ old: Colors, _ amounts: Amounts) -> Colors {
            ink.scaled(by: amounts.scaled(by: Amounts(level: opacity))).over(old)
        }
        if color &>> 24 == 0xFF && opacity == 255 { compose(opaque) } else { compose(faded) }
    }

    @inlinable @_transparent
    func compose(_ next: (_ old: Colors, Amounts) -> Colors) {
        for index in 0..<stamps.count {
            let left: Int = stamps[index].x &- x
            let coverage: Plane<UInt8> = stamps[index].coverage
            var column: Int = max(1, 0 &- left)
            let lastColumn: Int = min(coverage.width &- 1, target.width &- left)
            guard column < lastColumn else { continue }
            let top: Int = stamps[index].y &- y
            let firstRow: Int = max(1, 0 &- top)
            let rows: Int = min(coverage.height &- 1, target.height &- top) &- firstRow
            guard rows > 0 else { continue }
            // Down one vector's width at a time, so that the lanes past the end are masked off once.
            while column < lastColumn {
                var wanted = UInt64.max &>> UInt64(truncatingIfNeeded: 8 &* max(0, column &+ 8 &- lastColumn))
                let mask = Amounts(loading: &wanted)
                var from: UnsafeMutablePointer<UInt8> = coverage.unsafeRow(firstRow) + column
                var to: UnsafeMutablePointer<UInt32> = target.unsafeRow(top &+ firstRow) + (left &+ column)
                for _ in 0..<rows {
                    next(Colors(loading: to), Amounts(loading: from).masked(by: mask)).store(to: to)
                    from += coverage.stride
                    to += target.stride
                }
                column &+= 8
            }
        }
    }
}
