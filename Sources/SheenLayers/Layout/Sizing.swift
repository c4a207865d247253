import SheenBase
import SheenValues

/// The limits that layout keeps a layer's size within. Lengths are points.
///
/// A layer has a size of its own, such as that of a label's text, from ``Layer/sizeThatFits(width:in:)``. These
/// properties overrule it.
///
/// ```swift
/// logo.sizing.height = 48     // always so high
/// list.sizing.flex = 1        // takes the room that its neighbours leave
/// ```
public struct Sizing: Equatable, Sendable {
    /// A fixed width, which it keeps unless there is less room. Nil leaves the width to the layer and its stack.
    public var width: Double?
    /// A fixed height. Nil leaves the height to the layer and its stack.
    public var height: Double?
    /// It is not made narrower than this, unless its width is fixed.
    public var minimumWidth: Double = 0
    /// It is not made wider than this, unless its width is fixed.
    public var maximumWidth: Double = .infinity
    /// It is not made lower than this, unless its height is fixed.
    public var minimumHeight: Double = 0
    /// It is not made higher than this, unless its height is fixed.
    public var maximumHeight: Double = .infinity
    /// Its share of the room along a ``Stack`` that the other layers leave. With 0, it keeps its own size.
    public var flex: Double

    /// Whether it is stretched across a container that aligns its other layers.
    package var fillsWidth: Bool = false
    package var fillsHeight: Bool = false

    /// With nothing given, a layer keeps its own size.
    public init(width: Double? = nil, height: Double? = nil, flex: Double = 0) {
        self.width = width
        self.height = height
        self.flex = flex
    }

    var widths: ClosedRange<Double> { Self.range(width ?? minimumWidth, width ?? maximumWidth) }
    var heights: ClosedRange<Double> { Self.range(height ?? minimumHeight, height ?? maximumHeight) }

    private static func range(_ least: Double, _ most: Double) -> ClosedRange<Double> {
        let lowerBound = least.clamped(to: 0...1e15)
        return lowerBound...most.clamped(to: lowerBound...1e15)
    }
}

extension Layer {
    /// The size that layout gives it if so much width is on offer: its own size, within its ``sizing``.
    public final func preferredSize(width offered: Double, in context: LayoutContext) -> Size {
        prepareForOutsideQuestion(in: context)
        return size(offering: offered, in: context)
    }

    package final func leastHeightWithinSizing(width offered: Double, in context: LayoutContext) -> Double {
        prepareForOutsideQuestion(in: context)
        return leastHeight(offering: offered, in: context)
    }

    package final func leastHeight(offering width: Double, in context: LayoutContext) -> Double {
        height(.leastHeight, offering: width, in: context)
    }

    /// Its first baseline. A container that asks in this way is laid out again when that moves.
    package final func baseline(offering width: Double, in context: LayoutContext) -> Double? {
        let found = answer(.baseline, width: width, in: context)
        return found.width > 0 ? found.height : nil
    }

    /// Its own size, within its ``sizing``.
    package final func size(offering width: Double, in context: LayoutContext) -> Size {
        let widths = sizing.widths
        let room = width.clamped(to: 0...widths.upperBound)
        let isFixed = sizing.width != nil && sizing.height != nil
        let own = isFixed ? .zero : answer(.size, width: room, in: context)
        return Size(width: min(room, own.width.clamped(to: widths)), height: own.height.clamped(to: sizing.heights))
    }

    /// Its own height or its least one, within its ``sizing``.
    final func height(_ question: Measurements.Question, offering width: Double, in context: LayoutContext) -> Double {
        let room = width.clamped(to: 0...sizing.widths.upperBound)
        return (sizing.height ?? answer(question, width: room, in: context).height).clamped(to: sizing.heights)
    }

    /// The frame that a descendant will have after this layout pass. It lays out the descendant's ancestors early.
    package final func frameAfterLayout(of descendant: Layer, in context: LayoutContext) -> Rect? {
        var current: Layer? = self
        while let layer = current, layer !== descendant {
            layer.layout(in: context)
            current = layer.sublayers.first { $0.contains(descendant) }
        }
        return frame(of: descendant)
    }

    /// The same layer, with that ``sizing``. It keeps a tree of stacks to one expression.
    ///
    /// ```swift
    /// Stack(.horizontal, [icon.sized(width: 24, height: 24), title.sized(flex: 1)])
    /// ```
    /// - Parameters:
    ///   - width: In points. Nil leaves ``Sizing/width`` as it is.
    ///   - height: In points. Nil leaves ``Sizing/height`` as it is.
    ///   - flex: Nil leaves ``Sizing/flex`` as it is.
    public final func sized(width: Double? = nil, height: Double? = nil, flex: Double? = nil) -> Layer {
        sizing.width = width ?? sizing.width
        sizing.height = height ?? sizing.height
        sizing.flex = flex ?? sizing.flex
        return self
    }
}
