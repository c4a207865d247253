internal import CSystem
import SheenBase
import SheenKernels
import SheenValues

/// Works out how much of each pixel a sharp ``Shape`` covers, exactly, on a grid of 1/256 pixel.
///
/// Every edge adds the area to its right to the cells that it crosses, signed by its direction; a running sum along
/// each row then gives the coverage. An outline that winds the other way is therefore a hole.
final class PolygonRasterizer {
    private typealias Vertex = (x: Int, y: Int)

    private let storage: PlaneStorage<Int32> = PlaneStorage()

    func draw(_ shape: Shape, into target: Plane<UInt8>) {
        accumulate(into: target) { cells in
            add(shape.outline, isHole: false, cells)
            if let hole = shape.hole { add(hole, isHole: true, cells) }
        }
    }

    @_optimize(speed)
    private func accumulate(into target: Plane<UInt8>, _ addEdges: (Plane<Int32>) -> Void) {
        let cells: Plane<Int32> = storage.zeroedPlane(width: target.width + 2, height: target.height)
        addEdges(cells)
        for y in 0..<target.height {
            let changes: UnsafeMutableBufferPointer<Int32> = cells.row(y)
            let coverage: UnsafeMutableBufferPointer<UInt8> = target.row(y)
            var area: Int32 = 0
            for x in 0..<target.width {
                area &+= changes[x]
                // A whole pixel is 2 × 256 × 256.
                coverage[x] = UInt8(truncatingIfNeeded: (min(area.magnitude, 1 << 17) &* 255 &+ 1 << 16) >> 17)
            }
        }
    }

    private func add(_ shape: RoundedRect, isHole: Bool, _ cells: Plane<Int32>) {
        let centers: Rect = shape.rect.inset(by: shape.radius)
        // Each stretch of the top left corner, given as an offset from that corner's centre, goes to all four corners.
        func addMirrored(_ a: Point, _ b: Point) {
            for corner in 0..<4 {
                let isRight = corner & 1 != 0
                let isBottom = corner & 2 != 0
                func place(_ offset: Point) -> Point {
                    Point(
                        x: isRight ? centers.maxX + offset.x : centers.x - offset.x,
                        y: isBottom ? centers.maxY + offset.y : centers.y - offset.y)
                }
                let isReversed: Bool = (isRight != isBottom) != isHole
                addEdge(place(isReversed ? b : a), place(isReversed ? a : b), cells)
            }
        }
        var previous = Point(x: shape.radius, y: 0)
        addMirrored(Point(x: shape.radius, y: -centers.height / 2), previous)

        // This many chords keep within 1/64 pixel of the arc.
        let chords = Int(rounding: 4.5 * shape.radius.squareRoot(), .up)
        let angle: Double = .pi / 2 / Double(max(1, chords))
        let cosine = cos(angle)
        let sine = sin(angle)
        for chord in 0..<chords {
            let turned = Point(
                x: previous.x * cosine - previous.y * sine, y: previous.x * sine + previous.y * cosine)
            let next: Point = chord == chords - 1 ? Point(x: 0, y: shape.radius) : turned
            addMirrored(previous, next)
            previous = next
        }
    }

    @_optimize(speed)
    private func addEdge(_ from: Point, _ to: Point, _ cells: Plane<Int32>) {
        @inline(__always) func vertex(_ point: Point) -> Vertex {
            (
                Int((point.x * 256 + 0.5).clamped(to: 0...Double(cells.width - 2) * 256)),
                Int((point.y * 256 + 0.5).clamped(to: 0...Double(cells.height) * 256))
            )
        }
        let isDownward: Bool = from.y < to.y
        let (top, bottom) = isDownward ? (vertex(from), vertex(to)) : (vertex(to), vertex(from))
        var here: Vertex = top
        while here.y < bottom.y {
            let y: Int = min((here.y | 255) + 1, bottom.y)
            let x: Int =
                y == bottom.y ? bottom.x : top.x + Self.fraction(of: bottom.x - top.x, y - top.y, in: bottom.y - top.y)
            addPiece(
                left: min(here.x, x), right: max(here.x, x), height: isDownward ? y - here.y : here.y - y,
                row: here.y >> 8, cells)
            here = (x, y)
        }
    }

    /// Adds the part of an edge that lies within one row.
    private func addPiece(left: Int, right: Int, height: Int, row: Int, _ cells: Plane<Int32>) {
        var x: Int = left
        var done = 0
        repeat {
            let end: Int = min((x | 255) + 1, right)
            let rise: Int = (end == right ? height : Self.fraction(of: height, end - left, in: right - left)) - done
            let widthsToTheLeft: Int = x + end - 2 * (x & ~255)
            cells[x >> 8, row] &+= Int32(truncatingIfNeeded: rise * (512 - widthsToTheLeft))
            cells[x >> 8 + 1, row] &+= Int32(truncatingIfNeeded: rise * widthsToTheLeft)
            x = end
            done = done + rise
        } while x < right
    }

    private static func fraction(of whole: Int, _ part: Int, in total: Int) -> Int {
        Int(Int64(whole) * Int64(part) / Int64(total))
    }
}
