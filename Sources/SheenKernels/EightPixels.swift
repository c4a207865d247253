/// Eight pixels in registers, in whatever arrangement.
@usableFromInline
protocol EightPixels {
    /// Whether a loop should work on two groups of eight at once, so that each hides the other's latency.
    static var isBestInPairs: Bool { get }

    init(loading source: UnsafeRawPointer)
    func store(to target: UnsafeMutableRawPointer)
    /// The first `count` of these pixels, and the rest of `other`'s.
    func first(_ count: Int, then other: Self) -> Self
}

extension Pixels: EightPixels {
    @inlinable @_transparent static var isBestInPairs: Bool { false }

    /// Whether the CPU has no SIMD. A loop's body is then thousands of bytes long, so sharing it between cases saves
    /// much room, and costs next to no time.
    @inlinable @_transparent static var isScalar: Bool {
        #if arch(arm) && !canImport(SheenKernelsNEON)
            true
        #else
            false
        #endif
    }
}

extension Plane where Element == UInt32 {
    /// Writes a row eight pixels at a time, left to right. Unlike ``updateRow(_:_:)``, it inlines `next` only once.
    @inlinable @_transparent
    func fillRow(_ y: Int, _ next: (_ column: Int) -> Pixels) {
        let row: UnsafeMutablePointer<UInt32> = unsafeRow(y)
        var x = 0
        while x < width {
            var new: Pixels = next(x)
            if width &- x < 8 { new = new.first(width &- x, then: Pixels(loading: row + x)) }
            new.store(to: row + x)
            x &+= 8
        }
    }

    /// Replaces a row eight pixels at a time, left to right, with what `next` makes of them and their column.
    @inlinable @_transparent
    func updateRow<Eight: EightPixels>(_ y: Int, _ next: (Eight, Int) -> Eight) {
        let row: UnsafeMutablePointer<UInt32> = unsafeRow(y)
        let whole: Int = width & ~7
        var x = 0
        #if arch(arm) && !canImport(SheenKernelsNEON)
            // The #if repeats the condition of Pixels.isScalar, since testing the property would warn of dead code.
            while x < width {
                let old = Eight(loading: row + x)
                let new = next(old, x)
                (x == whole ? new.first(width & 7, then: old) : new).store(to: row + x)
                x &+= 8
            }
        #else
            if Eight.isBestInPairs {
                let paired: Int = width & ~15
                while x != paired {
                    let left: Eight = next(Eight(loading: row + x), x)
                    let right: Eight = next(Eight(loading: row + x + 8), x &+ 8)
                    left.store(to: row + x)
                    right.store(to: row + x + 8)
                    x &+= 16
                }
                if paired != whole { next(Eight(loading: row + paired), paired).store(to: row + paired) }
            } else {
                while x != whole {
                    next(Eight(loading: row + x), x).store(to: row + x)
                    x &+= 8
                }
            }
            if whole < width {
                let old = Eight(loading: row + whole)
                next(old, whole).first(width & 7, then: old).store(to: row + whole)
            }
        #endif
    }
}
