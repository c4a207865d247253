/// Shrinks a picture by a power of two: each square of its pixels becomes their mean, rounded to the nearest.
///
/// The source's last row and column extend to fill the last squares. A source of eight columns is repeated if the target
/// needs more.
@usableFromInline package struct Shrink {
    /// With squares of eight by eight pixels, a vector is a whole number of them wide, and their sums fit its channels.
    @inlinable package static var mostHalvings: Int { 3 }

    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var source: Plane<UInt32>
    /// How often each side is halved.
    @usableFromInline package var halvings: Int
    /// Working memory: two rows of ``scratchWidth(for:halvings:)``.
    @usableFromInline package var scratch: Plane<UInt32>

    @inlinable
    package init(_ source: Plane<UInt32>, into target: Plane<UInt32>, halvings: Int, scratch: Plane<UInt32>) {
        self.target = target
        self.source = source
        self.halvings = halvings
        self.scratch = scratch
    }

    @inlinable @_transparent
    package static func scratchWidth(for target: Plane<UInt32>, halvings: Int) -> Int {
        ((target.width &+ 7) & ~7) &<< halvings
    }

    @inlinable @_transparent
    func run() {
        precondition(halvings >= 0 && halvings <= Self.mostHalvings && source.width > 0)
        precondition(source.width == 8 || (target.width - 1) << halvings < source.width)
        precondition((target.height - 1) << halvings < source.height)
        let width: Int = Self.scratchWidth(for: target, halvings: halvings)
        precondition(scratch.width >= width && scratch.height >= 2)
        let (blueRed, greenAlpha) = (scratch.unsafeRow(0), scratch.unsafeRow(1))
        let bits = UInt16(truncatingIfNeeded: 2 &* halvings)
        let half = Channels(all: (1 &<< bits) &>> 1)
        @_transparent func mean(_ x: Int) -> Pixels {
            Pixels(
                blueRed: (Pixels(loading: blueRed + x).channels + half) >> bits,
                greenAlpha: (Pixels(loading: greenAlpha + x).channels + half) >> bits)
        }
        for y in 0..<target.height {
            sumColumns(fromRow: y &<< halvings)
            for done in 0..<halvings {
                Self.sumPairs(in: blueRed, count: width &>> done)
                Self.sumPairs(in: greenAlpha, count: width &>> done)
            }
            target.fillRow(y, mean)
        }
    }

    /// Fills the scratch with the sum of each column in a row of squares.
    @inlinable @_transparent
    func sumColumns(fromRow top: Int) {
        let side: Int = 1 &<< halvings
        let isWithinRows: Bool = top &+ side <= source.height
        var (blueRed, greenAlpha) = (Channels(all: 0), Channels(all: 0))
        @_transparent func add(_ pixels: Pixels) {
            (blueRed, greenAlpha) = (blueRed + pixels.blueRed, greenAlpha + pixels.greenAlpha)
        }
        var x = 0
        while x < target.width &<< halvings {
            // Past the end of a source that repeats, the sums stay as they are.
            if x < source.width {
                (blueRed, greenAlpha) = (Channels(all: 0), Channels(all: 0))
                if isWithinRows && x &+ 8 <= source.width {
                    for y in 0..<side { add(Pixels(loading: source.unsafeRow(top &+ y) + x)) }
                } else {
                    for y in 0..<side {
                        let row: UnsafeMutablePointer<UInt32> = source.unsafeRow(min(top &+ y, source.height &- 1))
                        add(
                            Pixels(loading: row + x).first(source.width &- x, then: Pixels(all: row[source.width &- 1]))
                        )
                    }
                }
            }
            blueRed.pixels.store(to: scratch.unsafeRow(0) + x)
            greenAlpha.pixels.store(to: scratch.unsafeRow(1) + x)
            x &+= 8
        }
    }

    /// Replaces the first half of a row with the sums of its pairs. The count is a multiple of sixteen.
    @inlinable @_transparent
    static func sumPairs(in row: UnsafeMutablePointer<UInt32>, count: Int) {
        var x = 0
        while x < count {
            let (even, odd) = Pixels(loading: row + x).unzipped(with: Pixels(loading: row + x + 8))
            (even.channels + odd.channels).pixels.store(to: row + (x &>> 1))
            x &+= 16
        }
    }
}
