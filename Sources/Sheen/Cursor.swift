import SheenKernels
import SheenWidgets

/// The mouse's arrow.
struct Cursor {
    let layer: Layer = Layer()
    /// In points.
    private(set) var tip: Point
    private let scale: Double

    init(scale: Double, at tip: Point) {
        self.scale = scale
        self.tip = tip
        let size = PixelSize(width: Int(rounding: 13 * scale, .up), height: Int(rounding: 20 * scale, .up))
        func coverage(of corners: [(Double, Double)]) -> Bitmap {
            let bitmap = Bitmap(size: size)
            PolygonRasterizer().draw(corners.map { Point(x: $0, y: $1) * scale }, into: bitmap.plane)
            return bitmap
        }
        let outline: Bitmap = coverage(of: [
            (0, 0), (12.5, 12.5), (7.6, 12.5), (10, 18), (6.6, 19.5), (4.1, 13.7), (0, 17.6),
        ])
        let inside: Bitmap = coverage(of: [
            (1, 2.4), (10.1, 11.5), (6.1, 11.5), (8.7, 17.5), (7.1, 18.2), (4.4, 12), (1, 15.3),
        ])
        let arrow = Image(validSize: size) { plane in
            for y in 0..<size.height {
                for x in 0..<size.width {
                    plane[x, y] =
                        UInt32(outline.plane[x, y]) << 24 | UInt32(min(inside.plane[x, y], outline.plane[x, y]))
                        * 0x010101
                }
            }
        }
        layer.fill = .image(arrow)
        layer.anchor = .zero
        layer.bounds = Rect(x: 0, y: 0, width: Double(size.width) / scale, height: Double(size.height) / scale)
    }

    mutating func move(by shift: Point, within size: Size) {
        tip = Point(
            x: (tip.x + shift.x).clamped(to: 0...max(0, size.width - 1)),
            y: (tip.y + shift.y).clamped(to: 0...max(0, size.height - 1)))
        layer.position = Point(x: (tip.x * scale).rounded(), y: (tip.y * scale).rounded()) * (1 / scale)
    }
}
