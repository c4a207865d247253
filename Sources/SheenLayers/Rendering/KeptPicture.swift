import SheenKernels
import SheenRaster
import SheenValues

/// The pixels of a drawing's opaque area, kept so that they need not be painted again while it moves or fades.
///
/// They are kept turned as the display is, since reading a large picture down its columns is slow.
final class KeptPicture: Equatable {
    /// In the drawing's coordinates, as all its areas are.
    let area: PixelRect
    let surface: Surface
    let rotation: Rotation
    /// The part in which the drawing has changed since it was painted.
    private(set) var stale: PixelRect = .empty
    private var painted: PixelRect = .empty

    init(area: PixelRect, in surface: Surface, rotation: Rotation) {
        self.area = area
        self.surface = surface
        self.rotation = rotation
    }

    static func == (a: KeptPicture, b: KeptPicture) -> Bool { a === b }

    var origin: PixelPoint { PixelPoint(x: area.minX, y: area.minY) }

    /// The pixels of a part, as they are kept: turned by ``rotation``.
    func pixels(in part: PixelRect) -> Plane<UInt32>? {
        surface.words(in: rotation.apply(to: part.offset(by: -origin), in: area.size))
    }

    /// Brings a part up to date, by having `paint` paint what is missing or stale. Gives what is ready of the part.
    /// - Parameter rows: The most rows to add below those that it has.
    func prepare(_ whole: PixelRect, adding rows: Int, paint: (PixelRect) -> Void) -> PixelRect {
        var part = whole
        part.maxY = min(whole.maxY, max(whole.minY, painted.isEmpty ? whole.minY : painted.maxY) + rows)
        let wanted = painted.union(part)
        wanted.forEachPart(outside: painted, paint)
        if stale.intersects(painted) { paint(stale.intersection(painted)) }
        (painted, stale) = (wanted, .empty)
        return part
    }

    func invalidate(_ part: PixelRect) { stale = stale.union(part.intersection(painted)) }

    /// Forgets what is out of sight, since changes there are not reported.
    func limit(to visible: PixelRect) { painted = painted.intersection(visible) }
}
