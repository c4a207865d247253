/// Composes a picture over a block, sampled bilinearly along slanted lines, which turns it by any angle. Its outermost
/// pixels must be clear.
@usableFromInline package struct Warp {
    /// A position in the source, as 16.16 fixed point, with whole numbers at the centres of pixels.
    @usableFromInline package typealias Position = SIMD2<Int64>

    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var source: Plane<UInt32>
    /// What the target's first pixel shows, and how that moves from column to column and from row to row.
    @usableFromInline package var start: Position
    @usableFromInline package var columnStep: Position
    @usableFromInline package var rowStep: Position
    /// Outside this circle, in the target's pixels, the picture is known to be clear.
    @usableFromInline package var circle: (x: Double, y: Double, radius: Double) = (0, 0, 1e6)
    /// Working memory: a row as wide as the target.
    @usableFromInline package var scratch: Plane<UInt32>

    @inlinable
    package init(
        _ source: Plane<UInt32>, over target: Plane<UInt32>, start: Position, columnStep: Position, rowStep: Position,
        scratch: Plane<UInt32>
    ) {
        self.target = target
        self.source = source
        self.start = start
        self.columnStep = columnStep
        self.rowStep = rowStep
        self.scratch = scratch
    }

    @inlinable @_transparent
    func run<CPU: InstructionSet>(on cpu: CPU.Type) {
        precondition(source.width >= 2 && source.width < 32_768 && source.height >= 2 && source.height < 32_768)
        precondition(scratch.width >= target.width && scratch.height > 0)
        var (x, y) = (start.x, start.y)
        for row in 0..<target.height {
            let across = Self.columns(from: x, by: columnStep.x, within: source.width)
            let down = Self.columns(from: y, by: columnStep.y, within: source.height)
            let inside = columnsInCircle(ofRow: row)
            let first: Int64 = max(inside.first, max(across.first, down.first))
            let end: Int64 = min(inside.end, min(across.end, down.end))
            if first < end {
                let stretch = Plane(
                    unsafeBase: target.unsafeRow(row) + Int(truncatingIfNeeded: first), stride: 0,
                    width: Int(truncatingIfNeeded: end &- first), height: 1)
                compose(stretch, x: x &+ first &* columnStep.x, y: y &+ first &* columnStep.y, on: cpu)
            }
            (x, y) = (x &+ rowStep.x, y &+ rowStep.y)
        }
    }

    /// The target's columns within the circle.
    @inlinable @_transparent
    func columnsInCircle(ofRow row: Int) -> (first: Int64, end: Int64) {
        let down: Double = Double(row) + 0.5 - circle.y
        let square: Double = circle.radius * circle.radius - down * down
        guard square > 0 else { return (0, 0) }
        let (left, right) = (circle.x - square.squareRoot(), circle.x + square.squareRoot())
        guard left < Double(target.width) && right > 0 else { return (0, 0) }
        return (left > 0 ? Int64(Int32(left)) : 0, Int64(right < Double(target.width) ? Int(right) &+ 1 : target.width))
    }

    /// The columns whose positions along one axis lie before the source's last pixel, and so have one after them.
    @inlinable @_transparent
    static func columns(from start: Int64, by step: Int64, within count: Int) -> (first: Int64, end: Int64) {
        let last: Int64 = Int64(count &- 1) &<< 16 &- 1
        guard step != 0 else { return (0, start >= 0 && start <= last ? .max : 0) }
        // Going backwards is the mirror image of going forwards.
        let (position, speed) = step > 0 ? (start, step) : (last &- start, 0 &- step)
        guard position <= last else { return (0, 0) }
        return (position >= 0 ? 0 : (speed &- 1 &- position) / speed, (last &- position) / speed &+ 1)
    }

    /// Composes one row, all of whose positions lie within the source.
    @inlinable @_transparent
    func compose<CPU: InstructionSet>(_ stretch: Plane<UInt32>, x: Int64, y: Int64, on cpu: CPU.Type) {
        let (stepX, stepY) = (UInt32(truncatingIfNeeded: columnStep.x), UInt32(truncatingIfNeeded: columnStep.y))
        var xs: Pixels = Pixels(all: UInt32(truncatingIfNeeded: x)) + Pixels.laneNumbers * Pixels(all: stepX)
        var ys: Pixels = Pixels(all: UInt32(truncatingIfNeeded: y)) + Pixels.laneNumbers * Pixels(all: stepY)
        var fractions = (across: (xs & 0xFFFF).paired, down: (ys & 0xFFFF).paired)

        // The indices go through memory, from which a lane is loaded sooner than it is taken out of a vector.
        let indices: UnsafeMutablePointer<UInt32> = scratch.unsafeRow(0)
        var column = 0
        while column < stretch.width {
            ((ys >> 16) * Pixels(all: UInt32(truncatingIfNeeded: source.stride)) + (xs >> 16)).store(
                to: indices + column)
            (xs, ys) = (xs + Pixels(all: stepX &* 8), ys + Pixels(all: stepY &* 8))
            column &+= 8
        }
        // The lanes past the end must not read outside the source.
        Pixels(all: 0).store(to: indices + stretch.width)

        @_transparent func composed(_ column: Int) -> Pixels {
            let (across, down) = (fractions.across >> 8, fractions.down >> 8)
            fractions.across = fractions.across + Channels(all: UInt16(truncatingIfNeeded: stepX &* 8))
            fractions.down = fractions.down + Channels(all: UInt16(truncatingIfNeeded: stepY &* 8))
            @_transparent func row(_ number: Int) -> WidePixels {
                let (left, right) = Pixels.pairs(gathering: source.unsafeRow(number), at: indices + column)
                return WidePixels(left).interpolated(to: WidePixels(right), by: across, on: cpu)
            }
            let new: WidePixels = row(0).interpolated(to: row(1), by: down, on: cpu)
            return new.pixels.areAllOpaque ? new.pixels : new.over(Pixels(loading: stretch.unsafeRow(0) + column))
        }
        stretch.fillRow(0, composed)
    }
}
