import SheenLayers

/// Scrolls its ``content`` up and down, and shows a bar while there is more than fits.
///
/// At rest, its offset follows from ``restingPosition`` and the present sizes alone, whatever has happened before.
package final class ScrollView: Layer {
    /// Its frame is set here, from ``contentHeight``.
    package let content: Layer = Layer()
    package var contentHeight: Double = 0
    package var restingPosition: ScrollPosition = ScrollPosition()
    /// Called when a person has changed ``restingPosition``.
    package var onScroll: ((ScrollPosition) -> Void)?
    /// How much of the content is above the top.
    @Animated package private(set) var offset: Double = 0

    /// The top and bottom of the part of the content that has the focus.
    var focusedPart: ClosedRange<Double>?
    /// For a log, which starts at its end and drops lines from its top.
    var log: (droppedLines: Int64, lineHeight: Double)?

    private static var glide: Timing { Timing(duration: 0.2) }

    private let indicator: Layer = Layer()
    /// While a touch is down on it.
    private var offsetAtTouch: Double?
    private var shownFocus: ClosedRange<Double>?
    private var hasBeenLaidOut: Bool = false

    package override init() {
        super.init()
        clipsToBounds = true
        indicator.fill = .color(Color(grey: 0.55, alpha: 0.7))
        indicator.cornerRadius = 1.5
        sublayers = [content, indicator]
    }

    package var offsets: ClosedRange<Double> { 0...max(0, contentHeight - bounds.height) }

    /// Scrolls for the arrow and page keys, and says whether the key was one and there was anywhere to go.
    package func scroll(for key: Key) -> Bool {
        let wanted: Double
        switch key {
        case .up, .down: wanted = $offset.target + bounds.height / (key == .up ? -3 : 3)
        case .pageUp, .pageDown: wanted = $offset.target + bounds.height * (key == .pageUp ? -0.9 : 0.9)
        case .home, .end: wanted = key == .home ? 0 : offsets.upperBound
        default: return false
        }
        let target = wanted.clamped(to: offsets)
        guard target != $offset.target else { return false }
        $offset.animate(to: target, Self.glide)
        rest(at: target)
        return true
    }

    package override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_offset)
    }

    package override func layout(in context: LayoutContext) {
        updateOffset()
        content.frame = Rect(x: 0, y: -context.snapped(offset), width: bounds.width, height: contentHeight)
        indicator.isHidden = offsets.upperBound < 0.5
        guard !indicator.isHidden else { return }
        let length = max(12, bounds.height * bounds.height / contentHeight)
        let top = (bounds.height - length) * offset / offsets.upperBound
        indicator.frame = context.snapped(Rect(x: bounds.width - 6, y: top, width: 3, height: length))
    }

    /// A drag that it has no room for goes to whatever is around it, such as a sheet.
    package override func wants(_ touch: Touch) -> Bool {
        guard touch.phase != .began else { return offsets.upperBound >= 0.5 }
        return touch.isVerticalDrag && (touch.translation.y > 0 ? offset : offsets.upperBound - offset) >= 0.5
    }

    package override func handle(_ touch: Touch) {
        if touch.phase == .began { offsetAtTouch = offset }
        guard let start = offsetAtTouch else { return }
        if touch.phase != .cancelled {
            offset = (start - (touch.isDrag ? touch.translation.y : 0)).clamped(to: offsets)
        }
        guard touch.phase == .ended || touch.phase == .cancelled else { return }
        offsetAtTouch = nil
        if touch.phase == .ended && touch.isDrag { coast(at: -touch.velocity.y) }
        if $offset.target != restingOffset { rest(at: $offset.target) }
    }

    /// Brings the offset into line with the sizes. It is part of layout, and an owner who needs the result calls it first.
    func updateOffset() {
        if focusedPart != shownFocus && hasBeenLaidOut && offsetAtTouch == nil {
            $offset.retarget(restingOffset, Self.glide)
        }
        shownFocus = focusedPart
        hasBeenLaidOut = true
        if offsetAtTouch == nil && !$offset.isAnimating {
            offset = restingOffset
        } else if !offsets.contains(offset) {
            offset = offset.clamped(to: offsets)
        }
    }

    private var restingOffset: Double {
        var result = restingPosition.offset ?? (log == nil ? 0 : offsets.upperBound)
        if let log, restingPosition.offset != nil {
            result -= Double(log.droppedLines - restingPosition.droppedLines) * log.lineHeight
        }
        if let focusedPart, restingPosition.showsFocus {
            result = min(focusedPart.lowerBound, max(result, focusedPart.upperBound - bounds.height))
        }
        return result.clamped(to: offsets)
    }

    private func coast(at speed: Double) {
        guard speed != 0 else { return }
        let end = (offset + speed * Touch.coastingTime).clamped(to: offsets)
        // This curve leaves at three times its mean speed, so the content goes on as fast as the finger went.
        let timing = Timing(duration: 3 * abs((end - offset) / speed), curve: Curve(1.0 / 3, 1, 2.0 / 3, 1))
        $offset.animate(to: end, timing)
    }

    private func rest(at target: Double) {
        let followsLog = log != nil && target >= offsets.upperBound - 1
        restingPosition = ScrollPosition(
            offset: followsLog ? nil : target, droppedLines: log?.droppedLines ?? 0, showsFocus: false)
        onScroll?(restingPosition)
    }
}

extension Touch {
    /// What is let go travels as far as it would in this many seconds at its speed.
    static var coastingTime: Double { 0.499 }
}

extension Rect {
    var verticalExtent: ClosedRange<Double> { y...max(y, maxY) }
}
