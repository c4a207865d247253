/// Composes a source over a block of pixels, through a path's tiles.
@usableFromInline package struct BlendTiles {
    @usableFromInline package enum Source {
        case color(UInt32)
        case image(Plane<UInt32>)
    }

    @usableFromInline package var target: Plane<UInt32>
    @usableFromInline package var source: Source
    @usableFromInline package var isOpaque: Bool
    @usableFromInline package var opacity: UInt8
    @usableFromInline package var tiles: UnsafePointer<Tile>
    /// The index of the first tile of each of the target's rows, and of the row after them.
    @usableFromInline package var rowStarts: UnsafePointer<Int>
    /// The column, as the tiles count them, of the target's first pixel.
    @usableFromInline package var left: Int

    @inlinable
    package init(
        _ source: Source, isOpaque: Bool, into target: Plane<UInt32>, opacity: UInt8,
        unsafeTiles tiles: UnsafePointer<Tile>, rowStarts: UnsafePointer<Int>, left: Int
    ) {
        self.target = target
        self.source = source
        self.isOpaque = isOpaque
        self.opacity = opacity
        self.tiles = tiles
        self.rowStarts = rowStarts
        self.left = left
    }

    @inlinable @_transparent
    func run() {
        guard target.height > 0 else { return }
        switch source {
        case .color(let color):
            compose(ColorSource(color))
        case .image(let plane):
            precondition(plane.width >= target.width && plane.height >= target.height)
            compose(ImageSource(plane))
        }
    }

    @inlinable @_transparent
    func compose(_ source: some BlendSource) {
        for y in 0..<target.height {
            let row = source.row(y)
            let pixels: UnsafeMutablePointer<UInt32> = target.unsafeRow(y)
            let end: UnsafePointer<Tile> = tiles + rowStarts[y &+ 1]
            var tile: UnsafePointer<Tile> = tiles + rowStarts[y]
            while tile != end {
                let x: Int = Int(tile.pointee.x) &- left
                if x >= 0 && x <= target.width &- 8 {
                    // The next row's edge is nearly always near this one's.
                    prefetch(pixels + (target.stride &+ x))
                    composed(row, through: UnsafeRawPointer(tile), over: Colors(loading: pixels + x), x: x).store(
                        to: pixels + x)
                } else if x >= target.width {
                    break
                } else if x > -8 {
                    let from: Int = max(0, x)
                    let old = Colors(loading: pixels + from)
                    let new: Colors = composed(row, through: UnsafeRawPointer(tile) + (from &- x), over: old, x: from)
                    new.first(min(target.width, x &+ 8) &- from, then: old).store(to: pixels + from)
                }
                let level = UInt32(UnsafeRawPointer(tile).load(fromByteOffset: 7, as: UInt8.self))
                tile += 1
                guard level != 0 else { continue }
                let from: Int = max(0, x &+ 8)
                let to: Int = tile == end ? target.width : min(target.width, Int(tile.pointee.x) &- left)
                if from < to { composeStretch(row, level: level, from: from, to: to, y: y) }
            }
        }
    }

    @inlinable @_transparent
    func composed(_ row: some BlendSource, through coverage: UnsafeRawPointer, over old: Colors, x: Int) -> Colors {
        var amounts = Amounts(loading: coverage)
        if opacity != 255 { amounts = amounts.scaled(by: Amounts(level: opacity)) }
        return isOpaque
            ? old.mixed(with: row.colors(at: x), by: amounts) : row.colors(at: x).scaled(by: amounts).over(old)
    }

    @inlinable @_transparent
    func composeStretch(_ row: some BlendSource, level: UInt32, from: Int, to: Int, y: Int) {
        let stretch = Plane(unsafeBase: target.unsafeRow(y) + from, stride: 0, width: to &- from, height: 1)
        let amount = UInt8(truncatingIfNeeded: ((level &* UInt32(opacity) &+ 128) &* 257) &>> 16)
        @_transparent func copied(_: Pixels, _ x: Int) -> Pixels { row.pixels(at: from &+ x) }
        @_transparent func partial(_ old: Colors, _ x: Int) -> Colors {
            row.colors(at: from &+ x).scaled(by: Amounts(level: amount)).over(old)
        }
        if amount == 255 && isOpaque { stretch.updateRow(0, copied) } else { stretch.updateRow(0, partial) }
    }
}
