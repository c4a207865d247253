import SheenLayers
import SheenRaster
import SheenValues

/// The ways that a finger can swipe. The leading side is the left one, unless the layout is mirrored.
public enum Swipe: Sendable {
    /// The finger moves that way.
    case up, down, leading, trailing
}

/// A control whose look is its sublayers, which fill it. It adds a tint while it is pressed, and a ring for the focus.
package final class Pressable: Control {
    /// What it does for a person. Each is nil for a gesture that it does not know.
    package struct Handlers {
        package var tap: (() -> Void)?
        package var longPress: (() -> Void)?
        package var swipes: [(direction: Swipe, action: () -> Void)] = []
        /// Gets the keys while it has the focus, and says whether it has used one.
        package var key: ((Key) -> Bool)?
        /// A key that presses it, unless the control that has the focus uses that key.
        package var shortcut: Key?
        /// Whether it is tapped again and again while a finger stays on it.
        package var repeats: Bool = false

        package init() {}

        package var isEmpty: Bool { tap == nil && longPress == nil && swipes.isEmpty }

        func action(for swipe: Swipe) -> (() -> Void)? { swipes.last { $0.direction == swipe }?.action }

        /// The gesture that a key stands for.
        func action(for key: Key) -> (() -> Void)? {
            switch key {
            case .left, .right: action(for: key == .left ? Swipe.leading : .trailing)
            case .character(" "): longPress ?? action(for: Key.enter)
            case .enter: tap ?? longPress ?? swipes.first?.action
            default: nil
            }
        }
    }

    /// In seconds: how long a press takes to be long, and the time between repeats after that.
    private static var holdTime: Double { 0.5 }
    private static var repeatTime: Double { 0.1 }
    /// In points.
    private static var shortestSwipe: Double { 40 }

    package var handlers: Handlers = Handlers()
    package var described: Accessibility?
    /// Laid over it while it is pressed.
    package var pressColor: Color = .clear { didSet { setNeedsLayout(if: pressColor, differsFrom: oldValue) } }
    package var ringColor: Color = .clear { didSet { setNeedsLayout(if: ringColor, differsFrom: oldValue) } }
    /// False has Tab pass it by, though not the controls within it.
    package var takesFocus: Bool = true

    private let tint: Layer = Layer()
    /// When the press in progress next counts as held. Nil until a frame has seen the press.
    private var holdEnd: Double?
    private var hasBeenHeld: Bool = false

    package init() {
        super.init(environment: Environment())
        reportsChanges = true
        (tint.isOutOfFlow, tint.isVeil) = (true, true)
        sublayers = [tint]
    }

    package override var accessibility: Accessibility? { described }
    override var shortcut: Key? { handlers.shortcut }

    /// Around other controls, it is a stop of its own only if it can be tapped, or has keys of its own.
    override var isFocusable: Bool {
        takesFocus && (handlers.tap != nil || handlers.key != nil || !sublayers.contains { $0.hasFocusableControls })
    }

    package override func activate() { if !hasBeenHeld { handlers.tap?() } }

    package override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        largestSublayerSize(width: width, in: context)
    }

    package override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        greatestLeastHeight(width: width, in: context)
    }

    package override func firstBaseline(width: Double, in context: LayoutContext) -> Double? {
        sublayers.first { $0.takesRoom }?.baseline(offering: width, in: context)
    }

    package override func layout(in context: LayoutContext) {
        for layer in sublayers where layer.takesRoom { layer.place(in: bounds, at: nil, context) }
        tint.frame = bounds
        tint.cornerRadius = cornerRadius
        tint.fill = isPressed ? .color(pressColor) : nil
        border = showsFocus ? Border(.color(ringColor), width: 2.5) : nil
    }

    package override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        guard isPressed, handlers.repeats || (handlers.longPress != nil && !hasBeenHeld) else { return }
        var end = holdEnd ?? tick.time + Self.holdTime
        if tick.time >= end {
            hasBeenHeld = true
            end = tick.time + Self.repeatTime
            if let action = handlers.repeats ? handlers.tap : handlers.longPress { tick.afterwards(action) }
        }
        holdEnd = end
        tick.requestFrame(at: end)
    }

    package override func wants(_ touch: Touch) -> Bool {
        touch.phase == .began || handlers.action(for: Self.direction(of: touch)) != nil
    }

    package override func handle(_ touch: Touch) {
        if touch.phase == .began { hasBeenHeld = false }
        if touch.phase == .began || touch.isDrag { holdEnd = nil }
        if touch.phase == .ended, let action = handlers.action(for: Self.direction(of: touch)),
            touch.translation.length >= Self.shortestSwipe
        {
            hasBeenHeld = true
            action()
        }
        super.handle(touch)
        if touch.phase == .ended || touch.phase == .cancelled { hasBeenHeld = false }
    }

    package override func handle(_ key: Key) -> Bool {
        if receivesKeys && handlers.key?(key) == true { return true }
        guard receivesKeys, let action = handlers.action(for: key) else { return false }
        action()
        return true
    }

    private static func direction(of touch: Touch) -> Swipe {
        touch.isVerticalDrag ? (touch.translation.y < 0 ? .up : .down) : touch.translation.x < 0 ? .leading : .trailing
    }
}
