/// Copies a block, turned clockwise by one, two or three quarters.
@usableFromInline package struct Turn {
    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var source: Plane<UInt32>
    @usableFromInline package var quarters: Int

    @inlinable
    package init(_ source: Plane<UInt32>, by quarters: Int, into target: Plane<UInt32>) {
        self.target = target
        self.source = source
        self.quarters = quarters
    }

    /// Works in squares of 8 × 8. The last of a row or column overlaps the one before, so edges need no special code.
    @inlinable @_transparent
    func run() {
        precondition(
            quarters == 2
                ? (target.width, target.height) == (source.width, source.height)
                : (target.width, target.height) == (source.height, source.width))
        guard min(target.width, target.height) >= 8 else { return runPixelByPixel() }
        var top = 0
        while top < target.height {
            let y: Int = min(top, target.height &- 8)
            var left = 0
            while left < target.width {
                let x: Int = min(left, target.width &- 8)
                if quarters == 2 { reverse(x: x, y: y) } else { transpose(x: x, y: y) }
                left &+= 8
            }
            top &+= 8
        }
    }

    @inlinable @_transparent
    func reverse(x: Int, y: Int) {
        for row in y..<y &+ 8 {
            let lanes: SIMD8<UInt32> = Pixels(
                loading: source.unsafeRow(source.height &- 1 &- row) + (source.width &- 8 &- x)
            ).lanes
            Pixels { lanes[7 &- $0] }.store(to: target.unsafeRow(row) + x)
        }
    }

    /// A turn is a transposition with the rows of one side taken from the bottom up.
    @inlinable @_transparent
    func transpose(x: Int, y: Int) {
        let isClockwise: Bool = quarters == 1
        let from: UnsafeMutablePointer<UInt32> =
            isClockwise ? source.unsafeRow(source.height &- 1 &- x) + y : source.unsafeRow(x) + (source.width &- 8 &- y)
        let to: UnsafeMutablePointer<UInt32> = target.unsafeRow(isClockwise ? y : y &+ 7) + x
        let read: Int = isClockwise ? 0 &- source.stride : source.stride
        let write: Int = isClockwise ? target.stride : 0 &- target.stride
        // The hardware does not foresee a walk down the columns of a large picture.
        if y & 8 == 0 { for row in 0..<8 { prefetch(from + (row &* read &+ (isClockwise ? 32 : -32))) } }
        for half in 0..<2 {
            @_transparent func rows(_ row: Int) -> Pixels {
                Pixels(halves: from + (row &* read &+ 4 &* half), from + ((row &+ 4) &* read &+ 4 &* half))
            }
            let (first, second, third, fourth) = Pixels.transposingHalves(rows(0), rows(1), rows(2), rows(3))
            let place: UnsafeMutablePointer<UInt32> = to + 4 &* half &* write
            first.store(to: place)
            second.store(to: place + write)
            third.store(to: place + 2 &* write)
            fourth.store(to: place + 3 &* write)
        }
    }

    @inlinable @_transparent
    func runPixelByPixel() {
        let right = source.width &- 1
        let bottom = source.height &- 1
        for y in 0..<target.height {
            for x in 0..<target.width {
                let row: Int = quarters == 1 ? bottom &- x : quarters == 2 ? bottom &- y : x
                target.unsafeRow(y)[x] = source.unsafeRow(row)[quarters == 1 ? y : right &- (quarters == 2 ? x : y)]
            }
        }
    }
}
