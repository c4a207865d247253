import SheenLayers
import SheenRaster
import SheenValues

/// The mouse's arrow.
struct Cursor {
    private static var outline: [(x: Double, y: Double)] {
        [(0, 0), (12.5, 12.5), (7.6, 12.5), (10, 18), (6.6, 19.5), (4.1, 13.7), (0, 17.6)]
    }
    private static var inside: [(x: Double, y: Double)] {
        [(1, 2.4), (10.1, 11.5), (6.1, 11.5), (8.7, 17.5), (7.1, 18.2), (4.4, 12), (1, 15.3)]
    }

    let layer: Layer
    /// In points.
    private(set) var tip: Point
    private let scale: Double

    init(scale: Double, at tip: Point) {
        func polygon(_ corners: [(x: Double, y: Double)], _ color: Color) -> Layer {
            PathLayer(Path(through: corners.map { Point(x: $0.x, y: $0.y) }), fill: .color(color))
        }
        self.scale = scale
        self.tip = tip
        layer = polygon(Self.outline, .black)
        layer.sublayers = [polygon(Self.inside, .white)]
    }

    mutating func move(by shift: Point, within size: Size) {
        tip = Point(
            x: (tip.x + shift.x).clamped(to: 0...max(0, size.width - 1)),
            y: (tip.y + shift.y).clamped(to: 0...max(0, size.height - 1)))
        layer.position = Point(x: (tip.x * scale).rounded(), y: (tip.y * scale).rounded()) * (1 / scale)
    }
}
