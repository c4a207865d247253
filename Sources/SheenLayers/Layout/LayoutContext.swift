import SheenBase
import SheenPictures
import SheenSystem
import SheenText
import SheenValues

/// The side that a layout starts from.
public enum LayoutDirection: Sendable {
    /// As for English.
    case leftToRight
    /// As for Arabic and Hebrew: a mirror image, in which text and pictures still read the right way round.
    case rightToLeft

    package init(of language: Language) { self = language.isRightToLeft ? .rightToLeft : .leftToRight }
}

/// What layout needs to know about the scene. A layer gets one in ``Layer/layout(in:)``.
public struct LayoutContext {
    /// Pixels to the point.
    public let scale: Double
    /// The direction in force for this layer. Mirroring happens by itself, so few layers need to ask.
    public internal(set) var direction: LayoutDirection = .leftToRight
    /// How much this layer and those around it enlarge what it holds.
    package internal(set) var magnification: Double = 1
    /// Whether this layer or one around it is hidden.
    package internal(set) var isHidden: Bool = false
    package let fonts: FontFamily?
    /// Where a layer reports content that it cannot show, such as a damaged picture.
    package let problems: ProblemLog?
    /// Schedules the decoding of pictures. Nil where they are decoded at once, however long that takes.
    package let decoding: DecodingSchedule?

    /// A number that changes when texts may measure differently than before, which makes cached layouts stale.
    package var textVersion: Int { fonts.map { $0.generation &+ $0.allowance.round } ?? 0 }

    /// The size of a pixel in points, but at most 1. A length in this unit takes no more pixels at a larger scale.
    package var unscaledPoint: Double { min(1, 1 / scale) }

    /// The nearest length in points that is a whole number of pixels.
    public func snapped(_ length: Double) -> Double { (length * scale).nearestWhole / scale }

    /// A length in points, rounded down to a whole number of pixels.
    package func floored(_ length: Double) -> Double { (length * scale + 1e-6).rounded(.down) / scale }

    /// The nearest rectangle whose edges lie between pixels, and so are crisp.
    public func snapped(_ rect: Rect) -> Rect {
        Rect(x: snapped(rect.x), y: snapped(rect.y), width: snapped(rect.width), height: snapped(rect.height))
    }

    /// The nearest insets that are whole numbers of pixels.
    public func snapped(_ insets: Insets) -> Insets {
        Insets(
            top: snapped(insets.top), leading: snapped(insets.leading), bottom: snapped(insets.bottom),
            trailing: snapped(insets.trailing))
    }
}
