import SheenRaster
import SheenValues

/// Collects the pixels that an update changes, for the screen and for the kept pictures that hold them.
final class Damage {
    /// Where a drawing lies on the screen.
    struct Place {
        var origin: PixelPoint
        /// In the screen's coordinates. Nothing outside it shows.
        var clip: PixelRect

        func moved(by shift: PixelPoint) -> Place { Place(origin: origin + shift, clip: clip) }

        func clipped(to area: PixelRect) -> Place {
            Place(origin: origin, clip: clip.intersection(area.offset(by: origin)))
        }
    }

    private(set) var region: Region = Region()
    /// The sum of all areas added, whether they overlap or not.
    private(set) var area: Int64 = 0
    /// The kept pictures of the drawings that are being updated, each with its drawing's origin.
    private var pictures: [(picture: KeptPicture, origin: PixelPoint)] = []

    func removeAll() { (region, area) = (Region(), 0) }

    /// Has a picture told of the damage from now on, until `leavePicture`.
    func enter(_ picture: KeptPicture, at place: Place) {
        picture.limit(to: place.clip.offset(by: -place.origin))
        pictures.append((picture, place.origin))
    }

    func leavePicture() { pictures.removeLast() }

    /// Adds an area that is given in the coordinates of a drawing.
    func add(_ rect: PixelRect, at place: Place) {
        let shown = rect.offset(by: place.origin).intersection(place.clip)
        guard !shown.isEmpty else { return }
        region.add(shown)
        area += shown.area
        for (picture, origin) in pictures { picture.invalidate(shown.offset(by: -origin)) }
    }

    func add(_ rect: PixelRect, outside unchanged: PixelRect, at place: Place) {
        rect.forEachPart(outside: unchanged) { add($0, at: place) }
    }

    /// Adds every pixel in which an item may differ from one that takes its place, whose origin is zero.
    ///
    /// The middle of a shape is unchanged if only its left and right ends have moved, as those of a bar's fill do.
    /// - Parameter isSamePaint: Whether both paint alike wherever their shapes cover alike.
    @_optimize(speed)
    func add(from old: DrawItem, to bounds: PixelRect, shape: Shape?, isSamePaint: Bool, at place: Place) {
        var middle: PixelRect?
        if isSamePaint && bounds.minY == old.bounds.minY && bounds.maxY == old.bounds.maxY {
            let common = bounds.intersection(old.bounds)
            if let shape, let oldShape = old.mark.shape {
                middle = shape.middle(sharedWith: oldShape.offset(by: old.origin))?.intersection(common)
            } else if shape == nil && old.mark.shape == nil {
                middle = common
            }
        }
        if let middle { return add(bounds.union(old.bounds), outside: middle, at: place) }
        add(old.bounds, at: place)
        add(bounds, at: place)
    }
}
