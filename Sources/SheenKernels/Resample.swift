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

        /// The two source pixels that target pixel `index` lies between, and how far along, in 255ths.
        @inlinable @_transparent
        func sample(_ index: Int, within count: Int) -> (near: Int, far: Int, amount: UInt32) {
            let last: Int = count &- 1
            let position: Int64 = max(0, min(start &+ step &* Int64(index), Int64(last) &<< 16))
            let near = Int(truncatingIfNeeded: position &>> 16)
            return (near, min(near &+ 1, last), UInt32(truncatingIfNeeded: position &>> 8) & 0xFF)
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
    func run() {
        precondition(source.width > 0 && source.height > 0)
        for x in Swift.stride(from: 0, to: target.width, by: 8) {
            let near: Pixels = Pixels { UInt32(truncatingIfNeeded: columns.sample(x &+ $0, within: source.width).near) }
            let far: Pixels = Pixels { UInt32(truncatingIfNeeded: columns.sample(x &+ $0, within: source.width).far) }
            let across: Channels = Pixels { columns.sample(x &+ $0, within: source.width).amount }.paired
            var upper = Pixels(all: 0)
            var lower = Pixels(all: 0)
            var fetched = (upper: -1, lower: -1)
            for y in 0..<target.height {
                let down: (near: Int, far: Int, amount: UInt32) = rows.sample(y, within: source.height)
                if down.near != fetched.upper {
                    upper = down.near == fetched.lower ? lower : row(down.near, near, far, across)
                    lower = row(down.far, near, far, across)
                    fetched = (down.near, down.far)
                }
                let result: Pixels = upper.mixed(
                    with: lower, by: Channels(all: UInt16(truncatingIfNeeded: down.amount)))
                store(result, first: target.width &- x, at: target.unsafeRow(y) + x)
            }
        }
    }

    @inlinable @_transparent
    func row(_ y: Int, _ near: Pixels, _ far: Pixels, _ amount: Channels) -> Pixels {
        let row: UnsafeMutablePointer<Element> = source.unsafeRow(y)
        let left: Pixels = Pixels { UInt32(truncatingIfNeeded: row[Int(truncatingIfNeeded: near.lanes[$0])]) }
        let right: Pixels = Pixels { UInt32(truncatingIfNeeded: row[Int(truncatingIfNeeded: far.lanes[$0])]) }
        return left.mixed(with: right, by: amount)
    }

    @inlinable @_transparent
    func store(_ result: Pixels, first count: Int, at place: UnsafeMutableRawPointer) {
        if Element.bitWidth == 8 {
            place.storeBytes(of: result.first(count, then: Pixels(widening: place)).lowBytes, as: SIMD8<UInt8>.self)
        } else {
            result.first(count, then: Pixels(loading: place)).store(to: place)
        }
    }
}
