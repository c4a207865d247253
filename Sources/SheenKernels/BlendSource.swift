/// A kind of ``Blend/Source`` as a type, so that each gets loops of its own.
///
/// It gives its pixels in two forms, one to copy and one to compute with. The optimiser drops the one not asked for.
@usableFromInline
protocol BlendSource {
    /// The same source, moved to row `y`.
    func row(_ y: Int) -> Self
    func pixels(at x: Int) -> Pixels
    func colors(at x: Int) -> Colors
}

@usableFromInline
struct ColorSource: BlendSource {
    @usableFromInline let pixels: Pixels
    @usableFromInline let colors: Colors

    @inlinable @_transparent
    init(_ color: UInt32) {
        pixels = Pixels(all: color)
        colors = Colors(all: color)
    }

    @inlinable @_transparent func row(_ y: Int) -> ColorSource { self }
    @inlinable @_transparent func pixels(at x: Int) -> Pixels { pixels }
    @inlinable @_transparent func colors(at x: Int) -> Colors { colors }
}

@usableFromInline
struct PatternSource: BlendSource {
    @usableFromInline let plane: Plane<UInt32>
    // Loaded for the whole row, since the optimiser cannot know that a store to the target leaves them alone.
    @usableFromInline let pixels: Pixels
    @usableFromInline let colors: Colors

    @inlinable @_transparent
    init(_ plane: Plane<UInt32>, row y: Int = 0) {
        self.plane = plane
        pixels = Pixels(loading: plane.unsafeRow(y))
        colors = Colors(loading: plane.unsafeRow(y))
    }

    @inlinable @_transparent func row(_ y: Int) -> PatternSource { PatternSource(plane, row: y) }
    @inlinable @_transparent func pixels(at x: Int) -> Pixels { pixels }
    @inlinable @_transparent func colors(at x: Int) -> Colors { colors }
}

@usableFromInline
struct ImageSource: BlendSource {
    @usableFromInline let plane: Plane<UInt32>
    @usableFromInline let start: UnsafeMutablePointer<UInt32>

    @inlinable @_transparent
    init(_ plane: Plane<UInt32>, row y: Int = 0) {
        self.plane = plane
        start = plane.unsafeRow(y)
    }

    @inlinable @_transparent func row(_ y: Int) -> ImageSource { ImageSource(plane, row: y) }
    @inlinable @_transparent func pixels(at x: Int) -> Pixels { Pixels(loading: start + x) }
    @inlinable @_transparent func colors(at x: Int) -> Colors { Colors(loading: start + x) }
}
