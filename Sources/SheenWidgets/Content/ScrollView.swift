import SheenBase
import SheenLayers
import SheenRaster
import SheenValues

/// Scrolls a layer up and down or sideways, with inertia, and shows a bar while there is more than fits.
///
/// Its content gets its width. The content's height is what that needs, and at least the scroll view's own, so a stack
/// with flexible layers fills a large screen and scrolls on a small one. A control that gets the focus is scrolled into
/// sight, and the page keys scroll too.
///
/// ```swift
/// screen.page = ScrollView(Stack(.vertical, spacing: 8, padding: Insets(all: 16), [title, licence, accept]))
/// ```
open class ScrollView: Layer {
    private static var glide: Timing { Timing(duration: 0.2) }
    private static var indicatorWidth: Double { 3 }
    private static var indicatorMargin: Double { 3 }
    private static var shortestIndicator: Double { 12 }
    /// Less than this many points is not worth scrolling for.
    private static var leastTravel: Double { 0.5 }

    /// What it shows. A plain layer needs a ``Sizing/height``, since it has no size of its own.
    public final var content: Layer {
        didSet {
            // A layer cannot be within itself.
            if content.contains(self) { content = oldValue }
            sublayers = [content, indicator]
        }
    }
    /// The way that it scrolls. Sideways, the content gets its height, and the width that it needs.
    public final let axis: Stack.Axis
    /// Whether a finger can pull it past its ends, against a resistance.
    public final var isElastic: Bool = true
    /// How many points of the content are above the top, or before the leading side.
    @Animated public private(set) final var offset: Double = 0

    /// The position to rest at. The offset then depends only on this and the present sizes, not on earlier layouts.
    package final var restingPosition: ScrollPosition = ScrollPosition()
    /// Called when a person has changed ``restingPosition``.
    package final var onScroll: ((ScrollPosition) -> Void)?
    /// A layer to keep in sight as if it were the focused control, for an owner that tracks the focus by itself.
    package final var highlightedLayer: Layer?

    /// Whether Up and Down scroll through what lies between its controls, before they move the focus over it.
    package final var pacesFocus: Bool = false

    private let indicator: Layer = Layer()
    private var contentLength: Double = 0
    private var focusedControlInContent: Control?
    /// The focused or highlighted layer, and the range that it takes in the content, along the axis.
    private var focus: (layer: Layer, extent: ClosedRange<Double>)?
    /// The offset when the present touch began. Nil while no touch is down.
    private var offsetAtTouch: Double?
    private var hasBeenLaidOut: Bool = false
    /// Whether it is still moving after a finger has let go of it.
    private var isFlung: Bool = false

    var isScrolledByKeys: Bool { true }

    /// A scroll view with no size yet. One that scrolls up and down is flexible in a stack.
    public init(_ content: Layer = Layer(), axis: Stack.Axis = .vertical) {
        self.content = content
        self.axis = axis
        super.init()
        sizing.flex = axis == .vertical ? 1 : 0
        clipsToBounds = true
        start(in: Environment())
        indicator.cornerRadius = Self.indicatorWidth / 2
        sublayers = [content, indicator]
    }

    /// The offsets that it can rest at, as of the last frame.
    public final var offsets: ClosedRange<Double> { 0...(contentLength - length).clamped(to: 0...1e15) }

    /// Goes to an offset in points, or as near as it can. With `.infinity` it goes to the end.
    public final func scroll(to offset: Double, animated: Bool = true) {
        let target = offset.clamped(to: 0...1e15)
        if animated && hasBeenLaidOut {
            $offset.animate(to: target.clamped(to: offsets), Self.glide)
        } else {
            self.offset = target.clamped(to: offsets)
        }
        rest(at: target)
    }

    /// Scrolls for the arrows, the page keys, Home and End. Returns false for other keys, or if it can scroll no further.
    package final func scroll(for key: Key) -> Bool {
        let wanted: Double
        switch key {
        case .up, .down: wanted = $offset.target + length / (key == .up ? -3 : 3)
        case .left where axis == .horizontal: wanted = $offset.target - length / 3
        case .right where axis == .horizontal: wanted = $offset.target + length / 3
        case .pageUp, .pageDown: wanted = $offset.target + length * (key == .pageUp ? -0.9 : 0.9)
        case .home, .end: wanted = key == .home ? 0 : offsets.upperBound
        default: return false
        }
        guard wanted.clamped(to: offsets) != $offset.target else { return false }
        scroll(to: wanted.clamped(to: offsets))
        return true
    }

    /// Scrolls at once, by the shortest way, until a layer within the content is in sight.
    package final func reveal(_ layer: Layer) {
        guard let frame = content.frame(of: layer) else { return }
        scroll(to: offset(nearest: offset, showing: extent(of: frame)), animated: false)
    }

    /// Keeps the same content in sight after what lies before it has grown by that much. Any motion goes on.
    package final func shift(by distance: Double) {
        let (target, speed, isMoving) = ($offset.target + distance, $offset.velocity.x, $offset.isAnimating)
        offset += distance
        if isMoving { $offset.snap(to: target, .settling, velocity: speed) }
        offsetAtTouch = offsetAtTouch.map { $0 + distance }
        restingPosition.offset = (restingPosition.offset ?? 0) + distance
    }

    /// Takes its look from the theme.
    open override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        indicator.fill = .color(change.theme.scrollIndicatorColor)
    }

    /// Its content's size.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        content.preferredSize(width: axis == .vertical ? width : .infinity, in: context)
    }

    /// Zero if its content can scroll up and down.
    open override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        axis == .vertical ? 0 : sizeThatFits(width: width, in: context).height
    }

    /// Advances its offset too.
    open override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_offset)
        // A touch that stops a fling is not meant for the control that happens to be under it.
        isFlung = isFlung && isCoasting
        interceptsTouches = isFlung
    }

    /// Places its content and its bar.
    open override func layout(in context: LayoutContext) {
        sizeContent(in: context)
        followFocus(in: context)
        if offsetAtTouch == nil && !$offset.isAnimating {
            offset = restingOffset
        } else if !isElastic && !offsets.contains(offset) {
            offset = offset.clamped(to: offsets)
        }
        hasBeenLaidOut = true
        if axis == .vertical {
            content.frame.y = -context.snapped(offset)
        } else {
            content.frame.x = -context.snapped(offset)
        }
        placeIndicator(in: context)
    }

    /// Takes a drag only if it can scroll that way, and otherwise leaves it to an outer layer such as a sheet.
    open override func wants(_ touch: Touch) -> Bool {
        guard touch.phase != .began else { return canScroll }
        return (axis == .vertical ? touch.isVerticalDrag : touch.isHorizontalDrag)
            && (along(touch.translation) > 0 ? offset : offsets.upperBound - offset) >= Self.leastTravel
    }

    /// Follows a drag, and coasts on when it ends.
    open override func handle(_ touch: Touch) {
        if touch.phase == .began && canScroll { offsetAtTouch = offset }
        guard let start = offsetAtTouch else { return }
        if touch.phase != .cancelled { offset = touch.isDrag ? resisting(start - along(touch.translation)) : start }
        guard touch.phase == .ended || touch.phase == .cancelled else { return }
        offsetAtTouch = nil
        if !offsets.contains(offset) {
            $offset.snap(to: offset.clamped(to: offsets), .settling)
        } else if touch.phase == .ended && touch.isDrag {
            coast(at: -along(touch.velocity))
        }
        isFlung = isCoasting
        if $offset.target != restingOffset { rest(at: $offset.target) }
    }

    /// Whether the offset is still far enough from its target for the motion to be seen.
    final var isCoasting: Bool { abs($offset.target - offset) > 4 }

    private var canScroll: Bool { offsets.upperBound >= Self.leastTravel }

    /// How much of the content is in sight, along the axis.
    final var length: Double { axis == .vertical ? bounds.height : bounds.width }

    private var restingOffset: Double {
        let wanted = restingPosition.offset ?? 0
        guard let extent = focus?.extent, restingPosition.showsFocus else { return wanted.clamped(to: offsets) }
        return offset(nearest: wanted, showing: extent).clamped(to: offsets)
    }

    private func offset(nearest wanted: Double, showing extent: ClosedRange<Double>) -> Double {
        min(extent.lowerBound, max(wanted, extent.upperBound - length))
    }

    private func along(_ point: Point) -> Double { axis == .vertical ? point.y : point.x }

    final func extent(of frame: Rect) -> ClosedRange<Double> {
        let start = along(frame.origin).clamped(to: -1e15...1e15)
        return start...along(Point(x: frame.maxX, y: frame.maxY)).clamped(to: start...1e15)
    }

    private func sizeContent(in context: LayoutContext) {
        var size = bounds.size
        if axis == .vertical {
            contentLength = context.snapped(content.leastHeightWithinSizing(width: size.width, in: context))
            size.height = max(contentLength, size.height)
        } else {
            contentLength = context.snapped(content.preferredSize(width: .infinity, in: context).width)
            size.width = max(contentLength, size.width)
        }
        content.frame = Rect(size: size)
    }

    private func followFocus(in context: LayoutContext) {
        let control = content.focusedControl
        if control !== focusedControlInContent {
            // A control that has just got the focus comes into sight by the shortest way from here.
            restingPosition = ScrollPosition(offset: hasBeenLaidOut ? $offset.target : restingPosition.offset)
        }
        focusedControlInContent = control
        let old = focus
        focus = (control ?? highlightedLayer).flatMap { layer in
            content.frameAfterLayout(of: layer, in: context).map { (layer, extent(of: $0)) }
        }
        guard focus?.layer !== old?.layer else { return }
        if hasBeenLaidOut && offsetAtTouch == nil { $offset.retarget(restingOffset, Self.glide) }
    }

    private func placeIndicator(in context: LayoutContext) {
        indicator.isHidden = !canScroll
        guard canScroll else { return }
        let share = max(Self.shortestIndicator, length * length / contentLength)
        let start = Pin.start(at: (length - share) * offset.clamped(to: offsets) / offsets.upperBound)
        let side = Pin.end(at: (axis == .vertical ? bounds.width : bounds.height) - Self.indicatorMargin)
        indicator.frame = context.snapped(
            axis == .vertical
                ? Rect(x: side, y: start, size: Size(width: Self.indicatorWidth, height: share))
                : Rect(x: start, y: side, size: Size(width: share, height: Self.indicatorWidth)))
    }

    private func resisting(_ wanted: Double) -> Double {
        let within = wanted.clamped(to: offsets)
        guard isElastic else { return within }
        let pull = Touch.rubberBand(abs(wanted - within), limit: max(1, length))
        return wanted < within ? within - pull : within + pull
    }

    private func coast(at speed: Double) {
        guard speed != 0 else { return }
        let end = (offset + speed * Touch.coastingTime).clamped(to: offsets)
        // This curve starts at three times its mean speed, so the content goes on as fast as the finger went.
        let timing = Timing(duration: 3 * abs((end - offset) / speed), curve: Curve(1.0 / 3, 1, 2.0 / 3, 1))
        $offset.animate(to: end, timing)
    }

    private func rest(at target: Double) {
        restingPosition = ScrollPosition(offset: target, showsFocus: false)
        onScroll?(restingPosition)
    }
}
