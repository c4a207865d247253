import SheenBase
import SheenValues

/// Lays its sublayers over each other, within its padding. It is as large as the largest of them.
open class OverlayStack: Layer {
    /// The points between its edges and its sublayers.
    public final var padding: Insets = .zero { didSet { setNeedsLayout(if: padding, differsFrom: oldValue) } }
    /// Where sublayers lie at their own size. With nil they fill it, as far as their ``Layer/sizing`` allows.
    public final var placement: Placement? { didSet { setNeedsLayout(if: placement, differsFrom: oldValue) } }

    /// A stack of those sublayers, from back to front.
    public init(_ sublayers: [Layer] = []) {
        super.init()
        reportsChanges = isExactly(OverlayStack.self)
        self.sublayers = sublayers
    }

    /// The room in which every sublayer has its own size.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        let padding = context.snapped(padding)
        let inside = largestSublayerSize(width: width - padding.horizontal, in: context)
        return Size(width: inside.width + padding.horizontal, height: inside.height + padding.vertical)
    }

    /// The height at which all of its sublayers are as low as they can be.
    open override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        let padding = context.snapped(padding)
        return greatestLeastHeight(width: width - padding.horizontal, in: context) + padding.vertical
    }

    /// That of its first sublayer.
    open override func firstBaseline(width: Double, in context: LayoutContext) -> Double? {
        let padding = context.snapped(padding)
        let first = sublayers.first { $0.takesRoom }
        return first?.baseline(offering: width - padding.horizontal, in: context).map { $0 + padding.top }
    }

    /// Sets the frames of its sublayers.
    open override func layout(in context: LayoutContext) {
        let area = bounds.inset(by: context.snapped(padding))
        for layer in sublayers where layer.takesRoom { layer.place(in: area, at: placement, context) }
    }
}

/// A place within a rectangle. The leading side is the left one, unless the layout is mirrored.
public enum Placement: Int, Sendable {
    /// Along the top.
    case topLeading, top, topTrailing
    /// Half way down.
    case leading, center, trailing
    /// Along the bottom.
    case bottomLeading, bottom, bottomTrailing

    /// How much of the spare room lies before a layer, across and down.
    fileprivate var fractions: Point { Point(x: Double(rawValue % 3) / 2, y: Double(rawValue / 3) / 2) }
}

extension Layer {
    /// Sets its frame within an area: at its own size, or with no placement as large as its sizing allows.
    package final func place(in area: Rect, at placement: Placement?, _ context: LayoutContext) {
        var size = Size(
            width: min(area.width, sizing.widths.upperBound), height: area.height.clamped(to: sizing.heights))
        if placement != nil {
            let own = self.size(offering: area.width, in: context)
            if !sizing.fillsWidth { size.width = own.width }
            if !sizing.fillsHeight { size.height = min(own.height, size.height) }
        }
        let spare = Rect(
            origin: area.origin, size: Size(width: area.width - size.width, height: area.height - size.height))
        frame = context.snapped(Rect(origin: spare.point(at: (placement ?? .center).fractions), size: size))
    }

    package final func largestSublayerSize(width: Double, in context: LayoutContext) -> Size {
        var largest = Size.zero
        for layer in sublayers where layer.takesRoom {
            let own = layer.size(offering: width, in: context)
            largest = Size(width: max(largest.width, own.width), height: max(largest.height, own.height))
        }
        return largest
    }

    package final func greatestLeastHeight(width: Double, in context: LayoutContext) -> Double {
        sublayers.reduce(0) { $1.takesRoom ? max($0, $1.leastHeight(offering: width, in: context)) : $0 }
    }
}
