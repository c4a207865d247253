import SheenRaster
import SheenValues

/// The pixels of a drawing's opaque area, kept so that they need not be painted again while it moves or fades.
///
/// They are kept turned as the display is, since reading a large picture down its columns is slow.
final class KeptPicture: Equatable {
    /// Its area is in the drawing's coordinates, as all the areas here are.
    let surface: TurnedSurface
    /// The part in which the drawing has changed since it was painted.
    private(set) var stale: PixelRect = .empty
    private var painted: PixelRect = .empty
    /// How many rows of its memory are in use.
    private var rows: Int = 0

    init(_ surface: TurnedSurface) { self.surface = surface }

    static func == (a: KeptPicture, b: KeptPicture) -> Bool { a === b }

    var area: PixelRect { surface.area }

    /// Takes more of its memory into use, about so many pixels. It goes by the memory's rows, whichever way it is turned,
    /// so that few new pages are touched.
    func grow(by pixels: Int64) {
        let size = surface.memory.size
        rows = min(size.height, rows + Int(pixels / Int64(size.width)) + 1)
        surface.memory.prepareForWriting(rows: rows)
    }

    /// Brings a part up to date, by having `paint` paint what is missing or stale.
    /// - Returns: Whether all of the part is ready, which it may not be while the picture grows.
    func prepare(_ whole: PixelRect, paint: (PixelRect) -> Void) -> Bool {
        let part = whole.intersection(surface.area(ofFirstRows: rows))
        let wanted = painted.union(part)
        wanted.forEachPart(outside: painted, paint)
        if stale.intersects(painted) { paint(stale.intersection(painted)) }
        (painted, stale) = (wanted, .empty)
        return part == whole
    }

    func invalidate(_ part: PixelRect) { stale = stale.union(part.intersection(painted)) }

    /// Forgets what is out of sight, since changes there are not reported.
    func limit(to visible: PixelRect) { painted = painted.intersection(visible) }
}
