/// Scales pixels or coverage bilinearly. The source's edges extend outwards.
@usableFromInline package struct Resample<Element: FixedWidthInteger & BitwiseCopyable> {
    /// Source positions along one axis, in 16.16 fixed point, with whole numbers at the centres of pixels.
    @usableFromInline package struct Axis {
        @usableFromInline package var start: Int64
        @usableFromInline package var step: Int64

        @inlinable
        package init(start: Int64, step: Int64) {
            self.start = start
            self.step = step
        }

        /// The source pixel that target pixel `index` lies after, and how far towards the next, in 256ths.
        @inlinable @_transparent
        func sample(_ index: Int, within count: Int) -> (near: Int, amount: UInt32) {
            Self.sample(at: start &+ step &* Int64(index), within: count)
        }

        @inlinable @_transparent
        static func sample(at wanted: Int64, within count: Int) -> (near: Int, amount: UInt32) {
            let position: Int64 = max(0, min(wanted, Int64(count &- 1) &<< 16))
            let near = Int(truncatingIfNeeded: position &>> 16)
            return (near, UInt32(truncatingIfNeeded: position &>> 8) & 0xFF)
        }
    }

    @usableFromInline package var target: Plane<Element>
    @usableFromInline package var source: Plane<Element>
    @usableFromInline package var columns: Axis
    @usableFromInline package var rows: Axis

    @inlinable
    package init(_ source: Plane<Element>, into target: Plane<Element>, columns: Axis, rows: Axis) {
        self.target = target
        self.source = source
        self.columns = columns
        self.rows = rows
    }

    /// Goes down one vector's width at a time, so that the columns' positions are worked out once.
    @inlinable @_transparent
    func run<CPU: InstructionSet>(on cpu: CPU.Type) {
        precondition(source.width > 0 && source.height > 0)
        // Unless the picture is halved or more, four pixels are made from at most eight neighbours.
        let isShuffled: Bool = CPU.canShuffle && Element.bitWidth == 32 && columns.step >= 0 && columns.step < 2 << 16
        for x in Swift.stride(from: 0, to: target.width, by: 8) {
            let near: Pixels = Pixels { UInt32(truncatingIfNeeded: columns.sample(x &+ $0, within: source.width).near) }
            let far: Pixels = (near + Pixels(all: 1)).limited(
                to: Pixels(all: UInt32(truncatingIfNeeded: source.width &- 1)))
            let across: Channels = Pixels { columns.sample(x &+ $0, within: source.width).amount }.paired
            @_transparent func gathered(_ row: UnsafeMutablePointer<Element>) -> (Pixels, Pixels) {
                (
                    Pixels { UInt32(truncatingIfNeeded: row[Int(truncatingIfNeeded: near.lanes[$0])]) },
                    Pixels { UInt32(truncatingIfNeeded: row[Int(truncatingIfNeeded: far.lanes[$0])]) }
                )
            }
            let (first, second) = near.exchangingHalves(with: far)
            @_transparent func neighbours(_ indices: Pixels, in row: UnsafeMutablePointer<Element>) -> Pixels {
                let start: UInt32 = indices.lanes[0]
                let window = Pixels(loading: row + Int(truncatingIfNeeded: start))
                return Pixels(CPU.shuffle(window.lanes, by: (indices - Pixels(all: start)).lanes))
            }
            @_transparent func shuffled(_ row: UnsafeMutablePointer<Element>) -> (Pixels, Pixels) {
                // Going down, the hardware does not see what the next columns will need.
                prefetch(row + (Int(truncatingIfNeeded: first.lanes[0]) &+ 32))
                return neighbours(first, in: row).exchangingHalves(with: neighbours(second, in: row))
            }
            if isShuffled {
                fillColumn(at: x, across: across, on: cpu, from: shuffled)
            } else {
                fillColumn(at: x, across: across, on: cpu, from: gathered)
            }
        }
    }

    /// - Parameter neighbours: Gives the pixels of a source row on the left and on the right of the eight positions.
    @inlinable @_transparent
    func fillColumn<CPU: InstructionSet>(
        at x: Int, across: Channels, on cpu: CPU.Type,
        from neighbours: (UnsafeMutablePointer<Element>) -> (Pixels, Pixels)
    ) {
        var upper = WidePixels(Pixels(all: 0))
        var lower = upper
        var lowerRow: Int = -1
        var place: UnsafeMutablePointer<Element> = target.unsafeRow(0) + x
        var position: Int64 = rows.start
        let lastRow: Int = source.height &- 1
        for _ in 0..<target.height {
            let down: (near: Int, amount: UInt32) = Axis.sample(at: position, within: source.height)
            position &+= rows.step
            // Each step makes the lower row the upper one. After a jump, it takes two.
            if down.near != lowerRow && down.near != lowerRow &- 1 { lowerRow = down.near &- 1 }
            while lowerRow <= down.near {
                lowerRow &+= 1
                let (left, right) = neighbours(source.unsafeRow(min(lowerRow, lastRow)))
                (upper, lower) = (lower, WidePixels(left).interpolated(to: WidePixels(right), by: across, on: cpu))
            }
            let weights = Channels(all: UInt16(truncatingIfNeeded: down.amount))
            store(upper.interpolated(to: lower, by: weights, on: cpu).pixels, first: target.width &- x, at: place)
            place += target.stride
        }
    }

    @inlinable @_transparent
    func store(_ result: Pixels, first count: Int, at place: UnsafeMutableRawPointer) {
        if Element.bitWidth == 8 {
            place.storeBytes(of: result.first(count, then: Pixels(widening: place)).lowBytes, as: SIMD8<UInt8>.self)
        } else if count >= 8 {
            result.store(to: place)
        } else {
            result.first(count, then: Pixels(loading: place)).store(to: place)
        }
    }
}
