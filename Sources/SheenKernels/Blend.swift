/// Composes a source into a block of pixels, through a coverage.
@usableFromInline package struct Blend {
    @usableFromInline package enum Source {
        case color(UInt32)
        /// Eight pixels for each row, repeated along it.
        case pattern(Plane<UInt32>)
        case image(Plane<UInt32>)
    }

    @usableFromInline package enum Coverage {
        case full
        /// One value for each row, in the plane's first column.
        case rows(Plane<UInt8>)
        case pixels(Plane<UInt8>)
    }

    @usableFromInline package enum Mode {
        /// The source, scaled by the coverage, over the target.
        case over
        /// The source where there is coverage and the target elsewhere. For an opaque source it is a faster `over`.
        case inside
        /// The target where there is coverage and the source elsewhere.
        case outside
    }

    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var source: Source
    @usableFromInline package var coverage: Coverage
    /// Scales the coverage.
    @usableFromInline package var opacity: UInt8
    @usableFromInline package var mode: Mode

    @inlinable
    package init(
        _ source: Source, into target: Plane<UInt32>, _ mode: Mode, coverage: Coverage = .full, opacity: UInt8 = 255
    ) {
        self.target = target
        self.source = source
        self.coverage = coverage
        self.opacity = opacity
        self.mode = mode
    }

    // Each choice below hands on a closure, so that inlining leaves a branch-free loop for every combination.
    @inlinable @_transparent
    func run() {
        switch source {
        case .color(let color):
            for y in 0..<target.height { cover(row: y) { _ in Pixels(all: color) } }
        case .pattern(let plane):
            precondition(plane.width >= 8 && plane.height >= target.height)
            for y in 0..<target.height {
                let pattern = Pixels(loading: plane.unsafeRow(y))
                cover(row: y) { _ in pattern }
            }
        case .image(let plane):
            precondition(plane.width >= target.width && plane.height >= target.height)
            for y in 0..<target.height {
                let row: UnsafeMutablePointer<UInt32> = plane.unsafeRow(y)
                cover(row: y) { x in Pixels(loading: row + x) }
            }
        }
    }

    @inlinable @_transparent
    func cover(row y: Int, source: (Int) -> Pixels) {
        var level: UInt8 = opacity
        switch coverage {
        case .full:
            break
        case .rows(let plane):
            level = UInt8(truncatingIfNeeded: (UInt32(plane[0, y]) &* UInt32(opacity) &+ 127) / 255)
        case .pixels(let plane):
            precondition(plane.width >= target.width && y < plane.height)
            let row: UnsafeMutablePointer<UInt8> = plane.unsafeRow(y)
            let factor = Channels(all: UInt16(opacity))
            if opacity == 255 {
                compose(row: y, source: source) { x in Pixels(widening: row + x).paired }
            } else {
                compose(row: y, source: source) { x in (Pixels(widening: row + x).paired * factor).over255 }
            }
            return
        }
        switch (mode, level) {
        case (.over, 0), (.inside, 0), (.outside, 255):
            break
        case (.inside, 255), (.outside, 0):
            target.updateRow(y) { _, x in source(x) }
        case (.over, 255):
            target.updateRow(y) { old, x in source(x).over(old) }
        default:
            let amount = Channels(all: UInt16(level))
            compose(row: y, source: source) { _ in amount }
        }
    }

    @inlinable @_transparent
    func compose(row y: Int, source: (Int) -> Pixels, amount: (Int) -> Channels) {
        switch mode {
        case .over: target.updateRow(y) { old, x in source(x).scaled(by: amount(x)).over(old) }
        case .inside: target.updateRow(y) { old, x in old.mixed(with: source(x), by: amount(x)) }
        case .outside: target.updateRow(y) { old, x in source(x).mixed(with: old, by: amount(x)) }
        }
    }
}
