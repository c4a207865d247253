import SheenLayers
import SheenValues
import SheenWidgets

/// A layer that shows nodes. It asks for them again after each touch, key, timer or other handler of the program's.
///
/// The nodes stand in a column, which is centred unless something in it grows.
///
/// ```swift
/// let status = NodeView { Text(printer.state) }
/// screen.page = Stack(.vertical, [status, oldList])
/// ```
public final class NodeView: OverlayStack {
    /// Building may itself change the state, as when it finds a dialog closed. That is followed up so many times.
    private static var mostPasses: Int { 3 }

    private let content: () -> Node
    private let tree: NodeTree = NodeTree()
    /// The screen's revision that the layers show. Nil while they are out of date in any case.
    private var shownRevision: Int?
    private var hasBeenBuilt: Bool = false
    private var isLaidOut: Bool = false

    /// A view of those nodes. The function should only read the state, and be quick.
    public init(@NodeBuilder content: @escaping () -> Node) {
        self.content = content
        super.init()
        placement = .center
    }

    deinit { tree.removeAll() }

    /// Has the nodes follow a new theme or language.
    public override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        shownRevision = nil
    }

    /// The room that its nodes need.
    public override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        rebuildIfNeeded()
        return super.sizeThatFits(width: width, in: context)
    }

    /// The height at which its nodes are as low as they can be.
    public override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        rebuildIfNeeded()
        return super.leastHeight(width: width, in: context)
    }

    /// Places its nodes.
    public override func layout(in context: LayoutContext) {
        rebuildIfNeeded()
        super.layout(in: context)
        isLaidOut = true
    }

    /// Rebuilds before the frame's layout, and afterwards starts the layers on their way to their new places.
    public override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        guard isLaidOut else { return rebuildIfNeeded() }
        isLaidOut = false
        if tree.state.motion.hasDepartures { tick.afterwards(tree.state.motion.startGlides) }
    }

    private func rebuildIfNeeded() {
        for _ in 0..<Self.mostPasses where shownRevision != screenLink?.revision ?? 0 {
            shownRevision = screenLink?.revision ?? 0
            let column = Column(content: content)
            tree.show(Node { [self] in $0.fill(self, with: column, slot: .overlay) }, in: self, animated: hasBeenBuilt)
            hasBeenBuilt = true
        }
    }
}
