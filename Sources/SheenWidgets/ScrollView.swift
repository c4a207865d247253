import SheenLayers

/// Scrolls its ``content`` up and down, and shows a bar while there is more than fits.
package final class ScrollView: Layer {
    /// Its frame is set here, from ``contentHeight``.
    package let content: Layer = Layer()
    package var contentHeight: Double = 0
    /// How much of the content is above the top.
    @Animated package var offset: Double = 0
    /// Whether a touch is down on it.
    package private(set) var isHeld: Bool = false

    private let indicator: Layer = Layer()
    private var offsetAtTouch: Double = 0

    package override init() {
        super.init()
        clipsToBounds = true
        (indicator.fill, indicator.cornerRadius) = (.color(Color(grey: 0.55, alpha: 0.7)), 1.5)
        sublayers = [content, indicator]
    }

    package var offsets: ClosedRange<Double> { 0...max(0, contentHeight - bounds.height) }

    /// Whether there was anywhere to go.
    @discardableResult
    package func scroll(to wanted: Double) -> Bool {
        guard wanted.clamped(to: offsets) != $offset.target else { return false }
        $offset.animate(to: wanted.clamped(to: offsets), Timing(duration: 0.2))
        return true
    }

    /// Scrolls as little as it takes to show a part of the content.
    package func reveal(_ part: Rect) { scroll(to: min(part.y, max($offset.target, part.maxY - bounds.height))) }

    /// Scrolls for the arrow and page keys, and says whether the key was one and there was anywhere to go.
    package func scroll(for key: Key) -> Bool {
        switch key {
        case .up, .down: scroll(to: $offset.target + bounds.height / (key == .up ? -3 : 3))
        case .pageUp, .pageDown: scroll(to: $offset.target + bounds.height * (key == .pageUp ? -0.9 : 0.9))
        case .home, .end: scroll(to: key == .home ? 0 : offsets.upperBound)
        default: false
        }
    }

    package override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_offset)
    }

    package override func layout(in context: LayoutContext) {
        if !offsets.contains(offset) { offset = offset.clamped(to: offsets) }
        content.frame = Rect(x: 0, y: -context.snapped(offset), width: bounds.width, height: contentHeight)
        indicator.isHidden = offsets.upperBound < 0.5
        guard !indicator.isHidden else { return }
        let length: Double = max(12, bounds.height * bounds.height / contentHeight)
        indicator.frame = context.snapped(
            Rect(
                x: bounds.width - 6, y: (bounds.height - length) * offset / offsets.upperBound, width: 3, height: length
            ))
    }

    /// A drag that it has no room for goes to whatever is around it, such as a sheet.
    package override func wants(_ touch: Touch) -> Bool {
        guard touch.phase != .began else { return offsets.upperBound >= 0.5 }
        return touch.isVerticalDrag && (touch.translation.y > 0 ? offset : offsets.upperBound - offset) >= 0.5
    }

    package override func handle(_ touch: Touch) {
        isHeld = touch.phase == .began || touch.phase == .moved
        if touch.phase == .began { offsetAtTouch = offset }
        if touch.phase == .cancelled { return }
        offset = (offsetAtTouch - (touch.isDrag ? touch.translation.y : 0)).clamped(to: offsets)
        guard touch.phase == .ended, touch.isDrag, touch.velocity.y != 0 else { return }
        let rest: Double = (offset - touch.velocity.y * Touch.coastingTime).clamped(to: offsets)
        // This curve leaves at three times its mean speed, so the content goes on as fast as the finger went.
        $offset.animate(
            to: rest,
            Timing(duration: 3 * abs((rest - offset) / touch.velocity.y), curve: Curve(1.0 / 3, 1, 2.0 / 3, 1)))
    }
}

extension Touch {
    /// What is let go travels as far as it would in this many seconds at its speed.
    static var coastingTime: Double { 0.499 }
}
