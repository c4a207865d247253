import SheenLayers
import SheenWidgets

/// Keeps the layers for a series of nodes. Its owner says when to update it.
package final class NodeTree {
    let state: TreeState = TreeState()

    private let root: Mount = Mount()
    private var look: Look?

    package init() {}

    /// Ends all nodes, which closes the overlays that they have opened.
    func removeAll() {
        state.motion.forgetDepartures()
        state.focusRequests = []
        root.remove()
    }

    /// The layers of the topmost nodes, in their order. The owner places them, and keeps their sizing.
    package var layers: [Layer] { root.layers }

    /// - Parameter host: The layer whose theme, language and screen the nodes get.
    package func show(_ node: Node, in host: Layer, animated: Bool) {
        let environment = host.inherited.values
        let look = look.flatMap { $0.environment == environment ? $0 : nil } ?? Look(environment)
        self.look = look
        state.screen = host.screenLink
        state.motion.isOn = animated && !look.theme.reducesMotion
        root.match([node], in: Surroundings(scope: Scope(Scope.Values(look: look), state), slot: .free))
        state.grantFocusRequests()
    }
}
