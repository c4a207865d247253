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

    // Every choice is made outside the loops, so that inlining leaves a branch-free loop for each combination.
    @inlinable @_transparent
    package func runInline() {
        guard target.height > 0 else { return }
        switch source {
        case .color(let color):
            compose(ColorSource(color))
        case .pattern(let plane):
            precondition(plane.width >= 8 && plane.height >= target.height)
            compose(PatternSource(plane))
        case .image(let plane):
            precondition(plane.width >= target.width && plane.height >= target.height)
            compose(ImageSource(plane))
        }
    }

    @inlinable @_transparent
    func compose(_ source: some BlendSource) {
        let rows: Range<Int> = 0..<target.height
        // With a uniform coverage level, `outside` is `inside` with 255 minus that level.
        let inversion: UInt8 = mode == .outside ? 255 : 0
        switch coverage {
        case .full, .rows:
            var isUniform = true
            if case .rows(let plane) = coverage {
                precondition(plane.width > 0 && plane.height >= target.height)
                isUniform = plane.stride == 0
            }
            if isUniform && !Pixels.isScalar {
                if mode == .over {
                    lay(source, in: rows, level: level(ofRow: 0))
                } else {
                    mix(source, in: rows, level: level(ofRow: 0) ^ inversion)
                }
            } else if mode == .over {
                for y in rows { lay(source, in: y..<y + 1, level: level(ofRow: y)) }
            } else {
                for y in rows { mix(source, in: y..<y + 1, level: level(ofRow: y) ^ inversion) }
            }
        case .pixels(let plane):
            precondition(plane.width >= target.width && plane.height >= target.height)
            if opacity == 255 {
                compose(source, in: rows, through: plane, isFaded: false)
            } else {
                compose(source, in: rows, through: plane, isFaded: true)
            }
        }
    }

    /// A row's coverage times the opacity, over 255 and rounded.
    @inlinable @_transparent
    func level(ofRow y: Int) -> UInt8 {
        guard case .rows(let plane) = coverage else { return opacity }
        let product: UInt32 = UInt32(plane.unsafeRow(y).pointee) &* UInt32(opacity)
        return UInt8(truncatingIfNeeded: ((product &+ 128) &* 257) &>> 16)
    }

    /// ``Mode/over`` for rows that are covered evenly.
    @inlinable @_transparent
    func lay(_ source: some BlendSource, in rows: Range<Int>, level: UInt8) {
        @_transparent func whole(_ new: Colors, _ old: Colors, _: Int, _: Int) -> Colors { new.over(old) }
        @_transparent func partial(_ new: Colors, _ old: Colors, _: Int, _: Int) -> Colors {
            new.scaled(by: Amounts(level: level)).over(old)
        }
        if level == 255 {
            update(rows, with: source, whole)
        } else if level > 0 {
            update(rows, with: source, partial)
        }
    }

    /// ``Mode/inside`` for rows that are covered evenly.
    @inlinable @_transparent
    func mix(_ source: some BlendSource, in rows: Range<Int>, level: UInt8) {
        @_transparent func partial(_ new: Colors, _ old: Colors, _: Int, _: Int) -> Colors {
            old.mixed(with: new, by: Amounts(level: level))
        }
        if level == 255 {
            copy(source, to: rows)
        } else if level > 0 {
            update(rows, with: source, partial)
        }
    }

    @inlinable @_transparent
    func compose(_ source: some BlendSource, in rows: Range<Int>, through mask: Plane<UInt8>, isFaded: Bool) {
        @_transparent func amount(_ x: Int, _ y: Int) -> Amounts {
            let covered = Amounts(loading: mask.unsafeRow(y) + x)
            return isFaded ? covered.scaled(by: Amounts(level: opacity)) : covered
        }
        @_transparent func over(_ new: Colors, _ old: Colors, _ x: Int, _ y: Int) -> Colors {
            new.scaled(by: amount(x, y)).over(old)
        }
        @_transparent func inside(_ new: Colors, _ old: Colors, _ x: Int, _ y: Int) -> Colors {
            old.mixed(with: new, by: amount(x, y))
        }
        @_transparent func outside(_ new: Colors, _ old: Colors, _ x: Int, _ y: Int) -> Colors {
            new.mixed(with: old, by: amount(x, y))
        }
        switch mode {
        case .over: update(rows, with: source, over)
        case .inside: update(rows, with: source, inside)
        case .outside: update(rows, with: source, outside)
        }
    }

    @inlinable @_transparent
    func update(
        _ rows: Range<Int>, with source: some BlendSource,
        _ next: (_ new: Colors, _ old: Colors, _ x: Int, _ y: Int) -> Colors
    ) {
        for y in rows {
            let row = source.row(y)
            @_transparent func composed(_ old: Colors, _ x: Int) -> Colors { next(row.colors(at: x), old, x, y) }
            target.updateRow(y, composed)
        }
    }

    @inlinable @_transparent
    func copy(_ source: some BlendSource, to rows: Range<Int>) {
        for y in rows {
            let row = source.row(y)
            @_transparent func copied(_: Pixels, _ x: Int) -> Pixels { row.pixels(at: x) }
            target.updateRow(y, copied)
        }
    }
}
