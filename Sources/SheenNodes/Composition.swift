// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenLayers
import SheenValues
import SheenWidgets

// Nodes that have no layer, and only decide which others there are.

/// The nodes for each item, which keep their layers when the items come, go or move.
/// - Parameters:
///   - items: For many more than fit on the screen, use ``List(_:id:row:)``.
///   - id: Tells an item from the others.
///   - content: Makes an item's nodes.
public func Each<Items: Sequence>(
    _ items: Items, id: (Items.Element) -> some CustomStringConvertible, @NodeBuilder content: (Items.Element) -> Node
) -> Node {
    Node(group: items.map { content($0).keyed(id($0).description) })
}

/// The nodes for each item, where the items are their own identities, as names and numbers are.
public func Each<Items: Sequence>(_ items: Items, @NodeBuilder content: (Items.Element) -> Node) -> Node
where Items.Element: CustomStringConvertible {
    Each(items, id: { $0.description }, content: content)
}

/// Several nodes as one, which stand side by side in whatever holds it. A modifier applies to each of them.
public func Group(@NodeBuilder content: () -> Node) -> Node { Node(group: [content()]) }

/// Gives nodes a value of their own, which lasts for as long as they show.
///
/// ```swift
/// Remember(false) { isOpen in
///     Switch("Details", isOpen)
///     if isOpen.value { Text(details) }
/// }
/// ```
public func Remember<Value>(_ initial: Value, @NodeBuilder content: @escaping (Binding<Value>) -> Node) -> Node {
    .deferred { content($0.state { initial }.projectedValue) }
}

/// Nodes that depend on the screen's size, in points.
public func Adaptive(@NodeBuilder content: @escaping (Size) -> Node) -> Node {
    .deferred { content($0.scope.screen?.size ?? Scene.usualSize) }
}

/// A column of nodes that depend on the theme that is in force.
public func Themed(@NodeBuilder content: @escaping (Theme) -> Node) -> Node {
    Column { styled { content($0.theme) } }
}

/// Nodes that show the local time. They are rebuilt as each minute begins.
///
/// ```swift
/// Now { time, _ in Text("\(time)") }
/// ```
public func Now(@NodeBuilder content: @escaping (TimeOfDay, CalendarDay) -> Node) -> Node {
    .deferred { ($0.scope.screen?.followClock?()).map { content($0.time, $0.day) } ?? .empty }
}

extension Node {
    /// This node with a key, and with any identity of its own kept within that.
    package func keyed(_ key: String) -> Node { (self.key == nil ? self : Node(group: [self])).id(key) }
}

/// Nodes that depend on the colours and words that are in force.
func styled(file: StaticString = #fileID, line: UInt = #line, @NodeBuilder _ content: @escaping (Look) -> Node) -> Node
{
    Node(file: file, line: line, body: { context in context.show(content(context.look)) })
}
