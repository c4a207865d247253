// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenLayers
import SheenRaster
import SheenText
import SheenValues
import SheenWidgets

// The containers that only arrange nodes. Lengths are points.

/// Nodes side by side, from the leading side on. With `.baseline`, their texts stand on one line.
public func Row(spacing: Double = 10, alignment: Stack.Alignment = .center, @NodeBuilder content: () -> Node) -> Node {
    stack(.horizontal, spacing: spacing, alignment: alignment, content())
}

/// Nodes one under the other. With `.center`, the lines of their texts are centred too.
public func Column(spacing: Double = 10, alignment: Stack.Alignment = .fill, @NodeBuilder content: () -> Node) -> Node {
    stack(.vertical, spacing: spacing, alignment: alignment, content())
}

/// Nodes over each other, from back to front. Those that do not grow lie at one place.
public func Overlaid(_ placement: Placement = .center, @NodeBuilder content: () -> Node) -> Node {
    let inner = content()
    return Node { context in
        let box = context.layer { OverlayStack() }
        box.placement = placement
        context.fill(box, with: inner, slot: .overlay)
    }
}

/// Nodes in columns of one width, row after row.
/// - Parameters:
///   - columns: The most that it has.
///   - leastWidth: Where the columns would be narrower than this, there are fewer.
///   - spacing: Between two columns, and between two rows.
///   - content: One node for each cell.
public func Grid(columns: Int, leastWidth: Double = 0, spacing: Double = 10, @NodeBuilder content: () -> Node) -> Node {
    let inner = content()
    return Node { context in
        let grid = context.layer { GridStack(columns: columns) }
        (grid.columns, grid.leastColumnWidth, grid.spacing) = (columns, leastWidth, spacing)
        context.fill(grid, with: inner, slot: .column)
        context.growth.insert(.width)
    }
}

/// A column, or a row, that scrolls where it does not fit.
public func Scroll(_ axis: Stack.Axis = .vertical, spacing: Double = 10, @NodeBuilder content: () -> Node) -> Node {
    let inner = content()
    let scroll = Node { context in
        let stack = context.state { UnshrinkingStack(axis) }.wrappedValue
        context.layer { ScrollView(stack, axis: axis) }.pacesFocus = axis == .vertical
        stack.spacing = spacing
        context.fill(stack, with: inner, slot: axis == .vertical ? .column : .row)
        context.growth = axis == .vertical ? .both : context.growth.union(.width)
    }
    // A scroll view cannot change its axis.
    return Node(group: [scroll.id(axis == .vertical ? "down" : "across")])
}

/// Empty room in a row or a column, which grows to push its neighbours apart.
public func Gap() -> Node {
    Node { context in
        _ = context.layer { Layer() }
        context.growth = context.slot.axis
    }
}

/// A hairline across a row or a column.
public func Divider() -> Node {
    Node { context in
        context.layer { Layer() }.fill = .color(context.look.surfaces.lineColor)
        context.sizing = context.slot == .row ? Sizing(width: 1) : Sizing(height: 1)
        (context.sizing.fillsWidth, context.sizing.fillsHeight) = (true, true)
    }
}

private func stack(_ axis: Stack.Axis, spacing: Double, alignment: Stack.Alignment, _ inner: Node) -> Node {
    Node { context in
        let stack = context.layer { Stack(axis) }
        (stack.axis, stack.spacing, stack.alignment) = (axis, spacing, alignment)
        if axis == .vertical && alignment == .center { context.changeScope { $0.alignment = .center } }
        context.fill(stack, with: inner, slot: axis == .vertical ? .column : .row)
    }
}

/// The content of a scroll view, which is to scroll before a chart or a picture in it is made smaller.
private final class UnshrinkingStack: Stack {
    init(_ axis: Axis) {
        super.init(axis)
        reportsChanges = true
    }

    override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        sizeThatFits(width: width, in: context).height
    }
}
