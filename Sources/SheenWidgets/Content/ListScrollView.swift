import SheenLayers
import SheenValues

/// The scroll view within a ``ListView``. It tells a tap on a row from a drag.
final class ListScrollView: ScrollView {
    /// Called when a finger comes down, with its y coordinate in the content.
    var onPress: ((Double) -> Void)?
    var onTap: (() -> Void)?
    /// Whether a touch is down that may yet be a tap.
    private(set) var isPressed: Bool = false

    /// Keys move the list's cursor instead.
    override var isScrolledByKeys: Bool { false }

    override func wants(_ touch: Touch) -> Bool { touch.phase == .began || super.wants(touch) }

    override func handle(_ touch: Touch) {
        // A touch that stops a coasting list is not meant for the row that happens to be under it.
        if touch.phase == .began {
            isPressed = !isCoasting
            onPress?(touch.location.y + offset)
        }
        super.handle(touch)
        let isTap = isPressed && touch.phase == .ended && !touch.isDrag
        if touch.isDrag || touch.phase == .ended || touch.phase == .cancelled { isPressed = false }
        if isTap { onTap?() }
    }
}
