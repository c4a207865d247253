import SheenLayers
import SheenWidgets

/// What all the nodes of one tree share.
final class TreeState {
    let motion: Motion = Motion()
    var screen: ScreenLink?
    /// The mounts that have asked for the focus in this update. A container takes out those that it does not show.
    var focusRequests: [Mount] = []
    /// Grows each time that an open page or overlay is updated, so that a list can tell which rows have one.
    var openCount: Int = 0

    /// Runs an update, and takes back the requests for the focus that it has made.
    func takeFocusRequests(from update: () -> Void) -> [Mount] {
        let earlier = focusRequests.count
        update()
        defer { focusRequests.removeLast(focusRequests.count - earlier) }
        return Array(focusRequests[earlier...])
    }

    func grantFocusRequests() {
        for mount in focusRequests {
            mount.hasHadFocus = true
            mount.layer?.focusableControls.first?.isFocused = true
        }
        focusRequests = []
    }
}
