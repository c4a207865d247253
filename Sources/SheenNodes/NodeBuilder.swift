import SheenLayers

/// Turns a list of nodes, with `if`, `switch` and `for` among them, into one node.
///
/// Each statement keeps its place whichever branch is taken, so the nodes around an `if` keep their layers. The nodes
/// of a `for` are matched by position: use ``Each(_:id:content:)`` for items that come, go or move.
///
/// ```swift
/// @NodeBuilder func status(of door: Door) -> Node {
///     Text(door.name)
///     if door.isOpen { Symbol(.warning) }
/// }
/// ```
@resultBuilder
public enum NodeBuilder {
    /// A node stands for itself.
    public static func buildExpression(_ node: Node) -> Node { node }
    /// A layer that the program keeps stands among nodes.
    public static func buildExpression(_ layer: Layer) -> Node { Node(layer) }
    /// One statement.
    public static func buildBlock(_ node: Node) -> Node { node }
    /// Any number of statements.
    public static func buildBlock(_ nodes: Node...) -> Node { Node(group: nodes) }
    /// An `if` with no `else`.
    public static func buildOptional(_ node: Node?) -> Node { Node(group: node.map { [$0] } ?? []) }
    /// The first of two branches.
    public static func buildEither(first node: Node) -> Node { Node(group: [node]) }
    /// The second of two branches.
    public static func buildEither(second node: Node) -> Node { Node(group: [node]) }
    /// A `for` loop.
    public static func buildArray(_ nodes: [Node]) -> Node { Node(group: nodes) }
}
