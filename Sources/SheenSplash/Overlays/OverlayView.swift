import SheenModel
import SheenValues
import SheenWidgets

/// The widget that shows one overlay on one screen. It reports what a person does as gestures.
protocol OverlayView: AnyObject {
    /// What the arrow and page keys scroll.
    var body: ScrollView { get }

    /// Sets everything from the state, whatever was set before.
    func show(_ overlay: Overlay, in state: ViewState)
    func present(on presenter: Presenter, animated: Bool)
    func dismiss()
    /// The buttons that `status` lists, and the frame that each will have at rest, in points.
    func buttons(withKeyboard: Bool) -> [(title: String, frame: Rect)]
}

extension Dialog {
    func present(on presenter: Presenter, animated: Bool) {
        makesAnEntrance = animated
        presenter.present(self)
    }
}
