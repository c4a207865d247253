import Sheen
import SheenModel

/// The widget that shows one overlay on one screen. It reports what a person does as gestures.
protocol OverlayView: AnyObject {
    /// What the arrow and page keys scroll.
    var body: ScrollView? { get }

    /// Sets everything from the state, whatever was set before.
    func show(_ overlay: Overlay, in state: ViewState)
    func present(on screen: Screen, animated: Bool)
    func dismiss()
    /// What `status` lists, and where each will be at rest, in points.
    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)]
}
