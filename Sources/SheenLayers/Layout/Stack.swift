import SheenBase
import SheenValues

/// Lays its sublayers out in a row or a column. Hidden ones take no room.
///
/// Each sublayer gets its own size within its ``Layer/sizing``, and those with a ``Sizing/flex`` share what is left.
/// In a row that is too narrow, the widest give way first, so labels wrap before buttons shrink. In a column that is
/// too low, only what can scroll or shrink gives way. The stack sets the frames of its sublayers whenever they change, so
/// animate their ``Layer/displacement`` and not their position.
///
/// ```swift
/// let buttons = Stack(.horizontal, spacing: 8, [Spacer(), back, next])
/// screen.page = Stack(.vertical, spacing: 12, padding: Insets(all: 16), [title, list, buttons])
/// ```
open class Stack: Layer {
    /// The way that sublayers follow each other.
    public enum Axis: Sendable {
        /// From the leading side to the trailing one.
        case horizontal
        /// From top to bottom.
        case vertical
    }

    /// Where sublayers lie across the axis.
    public enum Alignment: Sendable {
        /// Stretched from side to side. One that its ``Layer/sizing`` keeps smaller is centred.
        case fill
        /// At the top of a row, or the leading side of a column.
        case start
        /// In the middle.
        case center
        /// At the bottom of a row, or the trailing side of a column.
        case end
        /// In a row, with their first lines of text on one line. A layer with no text stands on that line. In a
        /// column, it is the same as `start`.
        case baseline
    }

    /// Whether it is a row or a column.
    public final var axis: Axis { didSet { setNeedsLayout(if: axis, differsFrom: oldValue) } }
    /// The points between two sublayers.
    public final var spacing: Double { didSet { setNeedsLayout(if: spacing, differsFrom: oldValue) } }
    /// The points between its edges and its sublayers.
    public final var padding: Insets { didSet { setNeedsLayout(if: padding, differsFrom: oldValue) } }
    /// Where sublayers lie across the axis.
    public final var alignment: Alignment { didSet { setNeedsLayout(if: alignment, differsFrom: oldValue) } }

    private var shares: Shares = Shares()

    /// A stack of those sublayers, the first at its top or leading side. Lengths are points.
    public init(
        _ axis: Axis, spacing: Double = 0, padding: Insets = .zero, alignment: Alignment = .fill,
        _ sublayers: [Layer] = []
    ) {
        self.axis = axis
        self.spacing = spacing
        self.padding = padding
        self.alignment = alignment
        super.init()
        reportsChanges = isExactly(Stack.self)
        self.sublayers = sublayers
    }

    /// The room in which every sublayer has its own size.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        context.round.beginNextUnlessMeasuring()
        let padding = context.snapped(padding)
        let room = width - padding.horizontal
        let inside = axis == .vertical ? columnSize(width: room, in: context) : rowSize(width: room, in: context)
        return Size(width: inside.width + padding.horizontal, height: inside.height + padding.vertical)
    }

    /// The height at which all of its sublayers are as low as they can be.
    open override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        context.round.beginNextUnlessMeasuring()
        return totalHeight(.leastHeight, width: width, in: context)
    }

    final override func heightThatFits(width: Double, in context: LayoutContext) -> Double {
        // A subclass may have a size of its own.
        guard isExactly(Stack.self) else { return super.heightThatFits(width: width, in: context) }
        return totalHeight(.height, width: width, in: context)
    }

    /// That of its first sublayer with text.
    open override func firstBaseline(width: Double, in context: LayoutContext) -> Double? {
        let padding = context.snapped(padding)
        let room = width - padding.horizontal
        let baseline =
            axis == .vertical ? columnBaseline(width: room, in: context) : rowBaseline(width: room, in: context)
        return baseline.map { padding.top + $0 }
    }

    /// Sets the frames of its sublayers. A subclass that changes its properties to suit its size calls this afterwards.
    open override func layout(in context: LayoutContext) {
        if !reportsChanges { context.round.beginNext() }
        let area = bounds.inset(by: context.snapped(padding))
        if axis == .vertical { divideColumn(area.size, in: context) } else { divideRow(area.width, in: context) }
        let baseline = axis == .horizontal && alignment == .baseline ? reach(in: context).above : nil
        var position = axis == .vertical ? area.y : area.x
        var index = 0
        for layer in sublayers where layer.takesRoom {
            let start = context.snapped(position)
            let length = context.snapped(position + shares[index]) - start
            if axis == .vertical {
                let width = width(of: layer, inColumnOf: area.width, context)
                let x = area.x + context.snapped(alignment.fraction * (area.width - width))
                layer.frame = Rect(x: x, y: start, width: width, height: length)
            } else {
                let height = height(of: layer, width: length, inRowOf: area.height, context)
                let top = baseline.map { $0 - (layer.baseline(offering: length, in: context) ?? height) }
                let y = area.y + context.snapped(top ?? alignment.fraction * (area.height - height))
                layer.frame = Rect(x: start, y: y, width: length, height: height)
            }
            position += shares[index] + context.snapped(spacing)
            index += 1
        }
    }

    private func totalSpacing(in context: LayoutContext) -> Double {
        context.snapped(spacing) * Double(max(0, sublayers.count { $0.takesRoom } - 1))
    }

    private func totalHeight(_ question: Measurements.Question, width: Double, in context: LayoutContext) -> Double {
        let padding = context.snapped(padding)
        let room = width - padding.horizontal
        guard axis == .vertical else { return rowHeight(question, width: room, in: context) + padding.vertical }
        var height = totalSpacing(in: context)
        for layer in sublayers where layer.takesRoom {
            height += context.snapped(layer.height(question, offering: room, in: context))
        }
        return height + padding.vertical
    }

    // MARK: Columns

    private func columnSize(width: Double, in context: LayoutContext) -> Size {
        var size = Size(width: 0, height: totalSpacing(in: context))
        for layer in sublayers where layer.takesRoom {
            let own = layer.size(offering: width, in: context)
            size.width = max(size.width, own.width)
            size.height += context.snapped(own.height)
        }
        return size
    }

    private func columnBaseline(width: Double, in context: LayoutContext) -> Double? {
        var top = 0.0
        for layer in sublayers where layer.takesRoom {
            if let baseline = layer.baseline(offering: width, in: context) { return top + baseline }
            top += context.snapped(layer.height(.height, offering: width, in: context)) + context.snapped(spacing)
        }
        return nil
    }

    private func divideColumn(_ room: Size, in context: LayoutContext) {
        shares.removeAll()
        for layer in sublayers where layer.takesRoom {
            let least = context.snapped(layer.height(.leastHeight, offering: room.width, in: context))
            let own =
                layer.sizing.flex > 0 ? 0 : context.snapped(layer.height(.height, offering: room.width, in: context))
            shares.add(own: own, limits: least...max(least, layer.sizing.heights.upperBound), flex: layer.sizing.flex)
        }
        shares.divide(room.height - totalSpacing(in: context))
    }

    private func width(of layer: Layer, inColumnOf room: Double, _ context: LayoutContext) -> Double {
        let width =
            alignment == .fill || layer.sizing.fillsWidth
            ? layer.sizing.widths.upperBound : layer.size(offering: room, in: context).width
        return max(0, min(context.snapped(width), room))
    }

    // MARK: Rows

    private func rowSize(width: Double, in context: LayoutContext) -> Size {
        var fixed = totalSpacing(in: context)
        var totalFlex = 0.0
        // The width for each unit of flex, at which every flexible layer has its own size.
        var unit = 0.0
        for layer in sublayers where layer.takesRoom {
            let own = ownWidth(of: layer, inRowOf: width, context)
            guard layer.sizing.flex > 0 else {
                fixed += own
                continue
            }
            totalFlex += layer.sizing.flex
            unit = max(unit, own / layer.sizing.flex)
        }
        let height = rowHeight(.height, width: width, in: context)
        return Size(width: min(width, fixed + unit * totalFlex), height: height)
    }

    /// The greatest height of a sublayer at its width.
    private func rowHeight(_ question: Measurements.Question, width: Double, in context: LayoutContext) -> Double {
        divideRow(width, in: context)
        if alignment == .baseline {
            let (above, below) = reach(in: context)
            return above + below
        }
        var height = 0.0
        var position = 0.0
        var index = 0
        for layer in sublayers where layer.takesRoom {
            let share = context.snapped(position + shares[index]) - context.snapped(position)
            height = max(height, layer.height(question, offering: offer(share, to: layer, context), in: context))
            position += shares[index]
            index += 1
        }
        return height
    }

    /// How far the sublayers reach from their common baseline, once the row has been divided.
    private func reach(in context: LayoutContext) -> (above: Double, below: Double) {
        var reach = (above: 0.0, below: 0.0)
        for (index, layer) in sublayers.lazy.filter({ $0.takesRoom }).enumerated() {
            let height = layer.height(.height, offering: shares[index], in: context)
            let baseline = layer.baseline(offering: shares[index], in: context) ?? height
            reach = (max(reach.above, baseline), max(reach.below, height - baseline))
        }
        return reach
    }

    private func rowBaseline(width: Double, in context: LayoutContext) -> Double? {
        let height = rowHeight(.height, width: width, in: context)
        guard alignment != .baseline else { return reach(in: context).above }
        for (index, layer) in sublayers.lazy.filter({ $0.takesRoom }).enumerated() {
            guard let baseline = layer.baseline(offering: shares[index], in: context) else { continue }
            let spare = height - layer.height(.height, offering: shares[index], in: context)
            return context.snapped(alignment.fraction * spare) + baseline
        }
        return nil
    }

    private func divideRow(_ width: Double, in context: LayoutContext) {
        shares.removeAll()
        for layer in sublayers where layer.takesRoom {
            let own = layer.sizing.flex > 0 ? 0 : ownWidth(of: layer, inRowOf: width, context)
            shares.add(own: own, limits: layer.sizing.widths, flex: layer.sizing.flex)
        }
        shares.divide(width - totalSpacing(in: context))
    }

    private func height(of layer: Layer, width: Double, inRowOf room: Double, _ context: LayoutContext) -> Double {
        context.snapped(
            alignment == .fill || layer.sizing.fillsHeight
                ? room.clamped(to: layer.sizing.heights)
                : layer.height(.height, offering: offer(width, to: layer, context), in: context))
    }

    private func ownWidth(of layer: Layer, inRowOf room: Double, _ context: LayoutContext) -> Double {
        context.snapped(layer.size(offering: offer(room, to: layer, context), in: context).width)
    }

    /// The width to measure a layer for, if it may be so wide.
    ///
    /// A container that fits has the same size in any room. Asking it about an infinite one keeps each level of nested
    /// stacks from adding another width for all below it to be measured for.
    private func offer(_ width: Double, to layer: Layer, _ context: LayoutContext) -> Double {
        guard layer.sizing.flex == 0, !layer.sublayers.isEmpty, layer.reportsChanges else { return width }
        layer.checkMeasurements(in: context)
        return !layer.isVolatile && layer.size(offering: .infinity, in: context).width <= width ? .infinity : width
    }
}

extension Stack.Alignment {
    /// How much of the spare room lies before a layer.
    fileprivate var fraction: Double { self == .start || self == .baseline ? 0 : self == .end ? 1 : 0.5 }
}

/// Empty room in a ``Stack``, which grows to push its neighbours apart.
public final class Spacer: Layer {
    /// - Parameter flex: Its share of the spare room, beside other flexible layers.
    public init(flex: Double = 1) {
        super.init()
        reportsChanges = true
        sizing.flex = flex
    }
}
