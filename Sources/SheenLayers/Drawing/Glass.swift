import SheenRaster
import SheenValues

/// What a drawing keeps in order to show its backdrop blurred.
///
/// It is drawn by one of the drawing's parts, which is clear until a `GlassUpdater` gives it a picture. So it stays clear
/// within a mask or a turned picture, behind which there is nothing.
final class Glass {
    /// Where it lies on the screen.
    struct Placement: Equatable {
        var origin: PixelPoint = .zero
        /// The part of its bounds that is in sight.
        var shown: PixelRect = .empty
    }

    /// In pixels.
    var sigma: Double = 0
    /// The index of its part.
    var part: Int = 0

    var picture: BlurredPicture?
    /// What the picture was made for, and from. A mark is replaced instead of changed while it is held here.
    var placement: Placement = Placement()
    var backdrop: [DrawItem] = []

    /// In the drawing's coordinates.
    var shader: Shader { picture?.shader(from: placement.origin) ?? .color(0) }

    /// Around the pixels in which some items may paint otherwise than its backdrop did.
    func difference(from items: [DrawItem]) -> PixelRect {
        func isSame(_ a: DrawItem, _ b: DrawItem) -> Bool {
            a.mark === b.mark && a.bounds == b.bounds && a.origin == b.origin && a.opacity == b.opacity
        }
        let fewer = min(backdrop.count, items.count)
        var (leading, trailing) = (0, 0)
        while leading < fewer && isSame(backdrop[leading], items[leading]) { leading += 1 }
        while leading + trailing < fewer
            && isSame(backdrop[backdrop.count - 1 - trailing], items[items.count - 1 - trailing])
        { trailing += 1 }
        func differing(_ list: [DrawItem]) -> PixelRect {
            list[leading..<list.count - trailing].reduce(.empty) { $0.union($1.bounds) }
        }
        return differing(backdrop).union(differing(items))
    }
}
