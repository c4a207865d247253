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
    /// What the sizes of all layers depend on.
    struct Metrics: Equatable {
        let scale: Double
        let fonts: ObjectIdentifier?
        let textVersion: Int
    }

    /// What a layer gets from those around it. It is laid out again whenever this changes.
    struct Inheritance: Equatable {
        let metrics: Metrics
        var direction: LayoutDirection = .leftToRight
        var magnification: Double = 1
        var isHidden: Bool = false

        func entering(_ layer: Layer) -> Inheritance {
            var inner = self
            inner.direction = layer.ownDirection ?? direction
            inner.isHidden = isHidden || layer.isHidden
            guard layer.scale != 1 else { return inner }
            let exact = (magnification * layer.scale).clamped(to: 1 / 64...8).nextDown
            let step = exact < 1 ? exact.binade : exact.binade / 4
            inner.magnification = ((exact / step).rounded(.down) + 1) * step
            return inner
        }
    }

    /// Pixels to the point.
    public var scale: Double { metrics.scale }
    /// The direction in force for this layer. Mirroring happens by itself, so few layers need to ask.
    public var direction: LayoutDirection { inheritance.direction }
    /// How much this layer and those around it enlarge what it holds, rounded up so that it seldom changes: to 1/4, 1/2,
    /// 1, 1.25, 1.5, 1.75, 2, 2.5 and so on.
    package var magnification: Double { inheritance.magnification }
    /// Whether this layer or one around it is hidden.
    package var isHidden: Bool { inheritance.isHidden }
    package let fonts: FontFamily?
    /// Where a layer reports content that it cannot show, such as a damaged picture.
    package let problems: ProblemLog?
    /// Schedules the decoding of pictures. Nil where they are decoded at once, however long that takes.
    package let decoding: DecodingSchedule?

    let round: MeasuringRound
    var inheritance: Inheritance
    var metrics: Metrics { inheritance.metrics }

    init(scale: Double, fonts: FontFamily?, problems: ProblemLog?, decoding: DecodingSchedule?, round: MeasuringRound) {
        (self.fonts, self.problems, self.decoding, self.round) = (fonts, problems, decoding, round)
        inheritance = Inheritance(
            metrics: Metrics(
                scale: scale, fonts: fonts.map(ObjectIdentifier.init), textVersion: fonts?.textVersion ?? 0))
    }

    /// A number that changes when texts may measure differently than before, which makes cached layouts stale.
    package var textVersion: Int { fonts?.textVersion ?? 0 }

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

extension FontFamily {
    fileprivate var textVersion: Int { generation &+ allowance.round }
}
