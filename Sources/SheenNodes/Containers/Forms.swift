// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenBase
import SheenLayers
import SheenRaster
import SheenText
import SheenValues
import SheenWidgets

// Forms, sections and lists.

/// Sections and other nodes in a column that scrolls. On a wide screen it keeps to 600 points.
public func Form(@NodeBuilder content: () -> Node) -> Node {
    Scroll { Column(spacing: 14, content: content).maximumWidth(600).placed(.top).padding() }
}

/// Rows on a card, with hairlines between them. Each node is one row, at least as high as the theme's.
public func Section(_ title: String = "", footer: String = "", @NodeBuilder content: () -> Node) -> Node {
    let margins = Insets(sides: Cell.margins.leading, topAndBottom: 0)
    return Column(spacing: 5) {
        if !title.isEmpty { Text(title).font(weight: .bold).font(.caption).faint().padding(margins) }
        Column(spacing: 0) { content().inCells() }.card(padding: 0)
        if !footer.isEmpty { Text(footer).font(.caption).faint().padding(margins) }
    }
}

/// Rows of any height on a card that scrolls. Only those in sight are made, so there may be millions.
/// - Parameters:
///   - items: One for each row.
///   - id: Tells an item from the others. The rows in sight stay in place when items come or go above them.
///   - row: Makes an item's row.
public func List<Items: RandomAccessCollection>(
    _ items: Items, id: @escaping (Items.Element) -> some CustomStringConvertible,
    @NodeBuilder row: @escaping (Items.Element) -> Node
) -> Node {
    func item(_ index: Int) -> Items.Element { items[items.index(items.startIndex, offsetBy: index)] }
    return list(count: items.count, key: { id(item($0)).description }, row: { row(item($0)) })
}

/// A list whose items are their own identities, as names and numbers are.
public func List<Items: RandomAccessCollection>(_ items: Items, @NodeBuilder row: @escaping (Items.Element) -> Node)
    -> Node where Items.Element: CustomStringConvertible
{
    List(items, id: { $0.description }, row: row)
}

private func list(count: Int, key: @escaping (Int) -> String, row: @escaping (Int) -> Node) -> Node {
    Node { context in
        let list = context.layer { LazyList() }
        list.takeSurface(of: context.look)
        // The list asks for rows as it scrolls, long after this update.
        let rows = context.state { Mount() }.wrappedValue
        let surroundings = Surroundings(scope: context.scope, slot: .column)
        let hold = list.lifetime.callback(to: list) { (list: LazyList, keys: [String]) in list.heldKeys = keys }
        list.show(
            LazyList.Source(count: count, key: key) { indices in
                var held: [String] = []
                let nodes = indices.map { index in
                    listRow(row(index), takesFocusAtOnce: rows.children.isEmpty) { held.append(key(index)) }.id(
                        key(index))
                }
                rows.match(nodes, in: surroundings)
                hold(held)
                return rows.layers
            })
        context.onRemove {
            rows.remove()
            list.stopFollowingSource()
        }
        context.growth = .both
    }
}

/// - Parameters:
///   - takesFocusAtOnce: False for a row that is made because it comes into sight, which is no reason to take the focus.
///   - hold: Called if the row has a page or an overlay open, and so must stay.
private func listRow(_ content: Node, takesFocusAtOnce: Bool, hold: @escaping () -> Void) -> Node {
    Node { context in
        let tree = context.scope.tree
        let openBefore = tree.openCount
        let requests = tree.takeFocusRequests { context.show(Column(spacing: 0) { content.inCells() }) }
        if takesFocusAtOnce || !context.mount.isNew {
            tree.focusRequests += requests
        } else {
            for mount in requests { mount.hasHadFocus = true }
        }
        if tree.openCount != openBefore { hold() }
    }
}

extension Node {
    fileprivate func inCells() -> Node {
        replacingEach { inner in
            Node { context in
                let cell = context.layer { Cell() }
                // A row's focus ring keeps clear of the next row's hairline.
                cell.padding = inner.isRow ? Insets(bottom: 1) : Cell.margins
                cell.line.fill = .color(context.look.surfaces.lineColor)
                context.fill(cell, with: inner, slot: .cell)
                context.sizing.minimumHeight = context.look.theme.list.rowHeight
                context.growth = .width
            }
        }
    }
}

/// One row of a section or a list. Its hairline lies just above it, where the card clips that of the first row away.
final class Cell: OverlayStack {
    static var margins: Insets { Insets(sides: 14, topAndBottom: 5) }

    let line: Layer = Layer()

    init() {
        super.init([line])
        reportsChanges = true
        line.isOutOfFlow = true
    }

    override func layout(in context: LayoutContext) {
        super.layout(in: context)
        let (inset, thickness) = (context.snapped(Self.margins.leading), max(1 / context.scale, context.floored(0.8)))
        line.frame = Rect(x: inset, y: -thickness, width: max(0, bounds.width - inset), height: thickness)
    }
}
