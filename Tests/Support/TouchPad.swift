import Sheen

/// A layer that takes every touch.
final class TouchPad: Layer {
    /// Where the last finger lifted, from 0 to 1.
    private(set) var lastTap: Point?

    override func wants(_ touch: Touch) -> Bool { true }

    override func handle(_ touch: Touch) {
        guard touch.phase == .ended else { return }
        lastTap = Point(x: touch.location.x / bounds.width, y: touch.location.y / bounds.height)
    }
}
