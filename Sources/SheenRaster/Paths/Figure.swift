import SheenBase
import SheenValues

/// A path with all that decides which pixels it covers.
package struct Figure: Equatable {
    package enum Style: Equatable {
        case fill(FillRule)
        /// Between two fractions of the path's length.
        case stroke(Pen, from: Double, to: Double)
    }

    /// A ``Stroke`` without its paint, so that a change of colour is no change of shape.
    package struct Pen: Equatable {
        var width: Double
        let cap: Stroke.Cap
        let join: Stroke.Join
        let miterLimit: Double
        #if !Lean
            /// Nil for a solid line.
            let dashes: DashPattern?
        #endif

        package init(_ stroke: Stroke) {
            width = stroke.width
            cap = stroke.cap
            join = stroke.join
            miterLimit = stroke.miterLimit
            #if !Lean
                dashes = DashPattern(stroke.dashes, offset: stroke.dashOffset)
            #endif
        }
    }

    /// How many pixels the straight lines that stand for a curve may be from it.
    static var tolerance: Double { 0.1 }

    /// From the path's coordinates to pixels.
    package let matrix: Matrix
    package let style: Style
    /// Nothing outside these pixels is covered.
    package let clip: PixelRect
    package let path: Path

    package init(_ path: Path, _ style: Style, matrix: Matrix, clip: PixelRect) {
        self.matrix = matrix
        self.style = style
        self.clip = clip
        self.path = path
    }

    /// What its paint is laid over, in the path's coordinates.
    package var paintedArea: Rect {
        if case .stroke(let pen, _, _) = style { path.bounds.inset(by: -pen.width / 2) } else { path.bounds }
    }

    var isEvenOdd: Bool { if case .fill(.evenOdd) = style { true } else { false } }

    /// Half the width of its line, in pixels. It is 0 for a fill.
    var halfWidth: Double {
        if case .stroke(let pen, _, _) = style { (pen.width * matrix.scale / 2).clamped(to: 0...1e5) } else { 0 }
    }

    /// Whether both have the same ``Centerline``.
    func followsSameLine(as other: Figure) -> Bool {
        halfWidth == other.halfWidth && matrix == other.matrix && path == other.path
    }

    /// A point of the path in pixels, clamped so that it is always finite.
    @inline(__always)
    func place(_ point: Point) -> Point {
        let placed = matrix.apply(to: point)
        return Point(x: placed.x.clamped(to: -1e8...1e8), y: placed.y.clamped(to: -1e8...1e8))
    }
}
