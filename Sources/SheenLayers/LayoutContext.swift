import SheenRaster
import SheenSystem
import SheenText

/// What layout needs to know about the scene.
public struct LayoutContext {
    /// Pixels to the point.
    public let scale: Double
    let fonts: FontFamily?
    /// For what cannot be shown.
    package let problems: ProblemLog?

    /// The nearest length that is a whole number of pixels.
    public func snapped(_ length: Double) -> Double { (length * scale).nearestWhole / scale }

    /// The nearest rectangle whose edges lie between pixels, and so are crisp.
    public func snapped(_ rect: Rect) -> Rect {
        Rect(x: snapped(rect.x), y: snapped(rect.y), width: snapped(rect.width), height: snapped(rect.height))
    }
}
