import SheenLayers
import SheenRaster
import SheenValues

/// A sign that is drawn as a line, and so needs no font.
package final class Icon: PathLayer {
    /// Each shape lies within a square of 20 points, centred on the origin.
    package enum Shape {
        case tick, cross, exclamation, eye, closedEye, backspace, shift
    }

    private static var side: Double { 20 }

    package var shape: Shape { didSet { if shape != oldValue { path = shape.path } } }

    package init(_ shape: Shape, color: Color, lineWidth: Double = 1.5) {
        self.shape = shape
        super.init(shape.path, stroke: Stroke(.color(color), width: lineWidth, cap: .round, join: .round))
        reportsChanges = true
        // An icon is not mirrored for right-to-left scripts.
        layoutDirection = .leftToRight
    }

    package func center(in area: Rect, side: Double) {
        position = area.center
        scale = side / Self.side
    }
}

extension Icon.Shape {
    fileprivate var path: Path {
        switch self {
        case .tick: return Self.lines([[-4.6, 0.4, -1.4, 3.6, 4.6, -3.8]])
        case .cross: return Self.lines([[-3.5, -3.5, 3.5, 3.5], [3.5, -3.5, -3.5, 3.5]])
        case .exclamation: return Self.lines([[0, -4.8, 0, 1], [0, 4.6, 0, 4.8]])
        case .shift: return Self.lines([[0, -7, 7, 1, 3, 1, 3, 7, -3, 7, -3, 1, -7, 1, 0, -7]])
        case .backspace:
            let key: [Double] = [-9, 0, -4, -6, 9, -6, 9, 6, -4, 6, -9, 0]
            return Self.lines([key, [-0.5, -2.5, 4.5, 2.5], [4.5, -2.5, -0.5, 2.5]])
        case .eye, .closedEye:
            var eye = Path(circleAt: .zero, radius: 2.4)
            eye.move(to: Point(x: -9, y: 0))
            eye.curve(to: Point(x: 9, y: 0), control: Point(x: 0, y: -11))
            eye.curve(to: Point(x: -9, y: 0), control: Point(x: 0, y: 11))
            if self == .closedEye { eye.append(Self.lines([[-7, 7, 7, -7]])) }
            return eye
        }
    }

    /// A path of polylines. Each contour lists x and y coordinates alternately.
    private static func lines(_ contours: [[Double]]) -> Path {
        var path = Path()
        for numbers in contours {
            path.append(
                Path(through: (0..<numbers.count / 2).map { Point(x: numbers[2 * $0], y: numbers[2 * $0 + 1]) }))
        }
        return path
    }
}
