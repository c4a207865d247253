import SheenLayers

/// A panel that rises from the bottom, rests at detents and can be dragged. Changes to its properties are animated.
///
/// Its background is a layer's own ``Layer/fill``. It can be presented only once.
///
/// ```swift
/// screen.present(Sheet(content: ScrollView(licenceText), detents: [.large]))
/// ```
public final class Sheet: Layer {
    /// A height to rest at.
    public typealias Detent = SheetDetent

    /// Where it may rest. With none given, both.
    public var detents: [Detent]
    /// Where it rests now.
    public var detent: Detent
    /// At and below this detent, what is behind is not dimmed and still takes input.
    public var largestUndimmedDetent: Detent?
    /// The radius of its top corners, from 0 to 60.
    public var radius: Double
    /// Whether the handle at its top shows.
    public var showsGrabber: Bool = true
    /// Whether it keeps its detents on a short, wide screen, which it would otherwise fill.
    public var isEdgeAttached: Bool = false
    /// Whether a person can send it away: by dragging, with Escape, with a tap on what is dimmed, or with the Close
    /// button that the Down key leads to.
    public var isDismissible: Bool = true
    /// Called when a person has moved it to another detent.
    public var onDetentChange: ((Detent) -> Void)?
    /// Called when a person has sent it away.
    public var onDismiss: (() -> Void)?
    /// What it shows. The sheet sets this layer's frame to the part that is on screen.
    public var content: Layer {
        didSet { sublayers = [content] + sublayers.filter { $0 !== oldValue && $0 !== content } }
    }
    /// Whether it is on its way out.
    public private(set) var isDismissed: Bool = false

    private static var change: Timing { Timing(duration: 0.3) }
    private static var grabberMargin: Double { 5 }
    private static var closeButtonMargin: Double { 12 }

    /// How much of it is on screen.
    @Animated package private(set) var height: Double = 0
    /// 1 while it fills a short screen.
    @Animated private var fullness: Double = 0
    /// How much it dims at the medium and the large detent.
    @Animated private var dimming: Point = .zero
    package var makesAnEntrance: Bool = true
    package var grabberColor: Color = .clear { didSet { grabber.fill = .color(grabberColor) } }
    package var focusesCloseButton: Bool {
        get { !closeButton.isHidden }
        set { (closeButton.isHidden, closeButton.isFocused) = (!newValue, newValue) }
    }
    /// Whether another sheet is on top, which holds this one at large.
    var isCovered: Bool = false
    /// How much of the bottom of the screen a keyboard covers, which holds it at large too.
    var keyboardHeight: Double = 0
    /// Darkens it behind that other sheet.
    let shade: Layer = Layer()

    let theme: Theme
    /// For a device whose two or three buttons have no Escape. It shows only while it has the focus.
    private let closeButton: Button
    private let grabber: Layer = Layer()
    private var screen: Size = .zero
    private var heightAtTouch: Double?
    private var hasBeenPlaced: Bool = false

    /// A sheet, ready to be presented at the first of its detents.
    public init(content: Layer = Layer(), detents: [Detent] = [.medium, .large], theme: Theme = .default) {
        self.content = content
        self.detents = detents
        self.theme = theme
        detent = detents.first ?? .medium
        radius = theme.sheet.cornerRadius
        closeButton = Button(theme.words[.close], theme: theme)
        super.init()
        closeButton.takesKeys = false
        closeButton.isHidden = true
        closeButton.action = lifetime.callback(to: self) { $0.move(to: nil) }
        shade.isVeil = true
        fill = Fill(theme.sheet.colors, angle: theme.sheet.angle)
        clipsToBounds = true
        anchor = Point(x: 0.5, y: 0)
        shadow = Shadow(.color(theme.sheet.shadowColor), radius: theme.sheet.shadowRadius)
        grabber.fill = .color(theme.sheet.grabberColor)
        grabber.cornerRadius = theme.sheet.grabberSize.height / 2
        sublayers = [content, grabber, closeButton, shade]
    }

    /// Slides it away.
    public func dismiss() {
        isDismissed = true
        acceptsInput = false
    }

    var isGone: Bool { isDismissed && height <= 0 && !$height.isAnimating }

    private var fillsScreen: Bool { screen.height < 320 && screen.width > screen.height && !isEdgeAttached }
    private var allowed: [Detent] { Detent.allCases.filter { detents.isEmpty || detents.contains($0) } }
    private var restingDetent: Detent {
        isCovered || keyboardHeight > 0 ? .large : allowed.contains(detent) ? detent : allowed[0]
    }

    private func height(of detent: Detent) -> Double {
        screen.height * (fillsScreen ? 1 : detent == .large ? theme.sheet.largeHeight : theme.sheet.mediumHeight)
    }

    /// How far it has risen towards the medium detent, and from there towards the large one.
    var rise: (toMedium: Double, toLarge: Double) {
        let fraction: Double = height / max(1, screen.height)
        let medium = theme.sheet.mediumHeight
        let large = theme.sheet.largeHeight
        return ((fraction / medium).clamped(to: 0...1), ((fraction - medium) / (large - medium)).clamped(to: 0...1))
    }

    /// How much it dims what is behind it, from 0 to 1.
    var dim: Double { rise.toMedium * dimming.x.interpolated(to: dimming.y, by: rise.toLarge) }

    var dimColor: Color { theme.sheet.dimColor }

    /// Whether input is kept from what is behind it.
    package var isModal: Bool { !isDismissed && !isUndimmed(restingDetent) }

    private func isUndimmed(_ detent: Detent) -> Bool {
        largestUndimmedDetent == .large || largestUndimmedDetent == detent
    }

    /// Aims every animation at what the properties ask for, and sets the frame. All changes thus start together.
    func place(on screen: Size, in context: LayoutContext) {
        self.screen = screen
        let wantedHeight: Double = isDismissed ? 0 : height(of: restingDetent)
        let wantedRadius: Double = fillsScreen ? 0 : radius.clamped(to: Limit.sheetRadii)
        let wantedDimming = Point(x: isUndimmed(.medium) ? 0 : 1, y: isUndimmed(.large) ? 0 : 1)
        if !hasBeenPlaced {
            hasBeenPlaced = true
            cornerRadius = wantedRadius
            fullness = fillsScreen ? 1 : 0
            dimming = wantedDimming
            grabber.opacity = showsGrabber ? 1 : 0
            if !makesAnEntrance { height = wantedHeight }
        }
        $cornerRadius.retarget(wantedRadius, Self.change)
        $fullness.retarget(fillsScreen ? 1 : 0, Self.change)
        $dimming.retarget(wantedDimming, Self.change)
        grabber.$opacity.retarget(showsGrabber ? 1 : 0, Self.change)
        if isDismissed || isCovered { heightAtTouch = nil }
        if heightAtTouch == nil && $height.target != wantedHeight {
            if theme.reducesMotion {
                height = wantedHeight
            } else {
                $height.snap(to: wantedHeight, .settling)
            }
        }

        let width: Double = context.snapped(
            min(screen.width, theme.sheet.maximumWidth).interpolated(to: screen.width, by: fullness))
        let top: Double = $height.isAnimating ? screen.height - height : context.snapped(screen.height - height)
        let shown: Double = max(height, height(of: allowed[0]))
        // It goes on below the screen, so that its lower corners stay out of sight even when it is scaled back.
        let overhang: Double = cornerRadius + 0.1 * screen.height * rise.toLarge
        let left: Double = Pin.center(atFraction: theme.sheet.x ?? 0.5, of: screen.width).start(of: width)
        frame = Rect(x: context.snapped(left), y: top, width: width, height: shown + overhang)
        content.frame = Rect(size: Size(width: width, height: max(0, shown - keyboardHeight)))
        grabber.frame = context.snapped(
            Rect(x: .center(at: width / 2), y: .start(at: Self.grabberMargin), size: theme.sheet.grabberSize))
        if focusesCloseButton { placeCloseButton(in: context) }
        shade.frame = bounds
        shadow?.fill = .color(theme.sheet.shadowColor.withAlpha(theme.sheet.shadowColor.alpha * rise.toMedium))
    }

    private func placeCloseButton(in context: LayoutContext) {
        let margin = min(Self.closeButtonMargin, bounds.width / 32)
        var size = closeButton.sizeThatFits(width: bounds.width, in: context)
        size = Size(width: min(size.width, bounds.width / 2), height: min(size.height, screen.height / 3))
        closeButton.frame = context.snapped(Rect(x: .end(at: bounds.width - margin), y: .start(at: margin), size: size))
    }

    /// Advances its height too.
    public override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_height)
        tick.advance(&_fullness)
        tick.advance(&_dimming)
    }

    /// Takes every touch that its content leaves.
    public override func wants(_ touch: Touch) -> Bool {
        !isDismissed && (touch.phase == .began || touch.isVerticalDrag)
    }

    /// Follows a drag, and goes to the detent that the drag was heading for.
    public override func handle(_ touch: Touch) {
        if touch.isDrag && heightAtTouch == nil && touch.phase != .cancelled && !isDismissed { heightAtTouch = height }
        guard let start = heightAtTouch else { return }
        guard touch.phase != .cancelled else {
            heightAtTouch = nil
            return
        }
        let highest: Double = height(of: allowed[allowed.count - 1])
        let wanted: Double = start - touch.translation.y
        height =
            wanted <= highest
            ? max(0, wanted) : highest + Touch.rubberBand(wanted - highest, limit: max(1, screen.height - highest))
        guard touch.phase == .ended else { return }

        heightAtTouch = nil
        let speed: Double = wanted > highest ? min(0, -touch.velocity.y) : -touch.velocity.y
        let heading: Double = height + Touch.coastingTime * speed
        let stops: [Detent?] = [restingDetent] + allowed.map { Optional($0) } + (isDismissible ? [nil] : [])
        func level(_ stop: Detent?) -> Double { stop.map { height(of: $0) } ?? 0 }
        let stop: Detent? = stops.min { abs(level($0) - heading) < abs(level($1) - heading) } ?? nil
        let isFling: Bool = abs(speed) > 500
        $height.snap(
            to: level(stop), isFling ? Spring(dampingRatio: 0.8, period: 0.3) : .settling, velocity: speed)
        move(to: stop)
    }

    /// Escape sends it away. Up and down change the detent, unless a control in it has the focus or there is none left.
    /// Other keys move the focus, or scroll.
    ///
    /// Where Down has nothing more to do, it leads to a Close button. Enter closes it too, if no control has the focus.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        guard !isHandlingScannedKey else { return isModal }
        let wasOnCloseButton = focusesCloseButton
        focusesCloseButton = false
        if key.activates && (wasOnCloseButton || (key == .enter && isModal && content.focusedControl == nil)) {
            move(to: nil)
            return true
        }
        if key == .down && isDismissible && (content.focusedControl != nil || restingDetent == allowed.first) {
            let entersContent = isModal || content.focusedControl != nil
            if entersContent && content.navigate(with: key, goesRound: false) { return true }
            // Beside a sheet that is not modal, the focus goes on to the rest of the screen.
            guard isModal || !wasOnCloseButton else { return false }
            content.focus(nil)
            focusesCloseButton = true
            return true
        }
        let stop: Detent? =
            key == .up || key == .pageUp ? allowed.last : key == .down || key == .pageDown ? allowed.first : nil
        if key == .escape {
            move(to: nil)
        } else if let stop {
            let prefersContent = content.focusedControl != nil || (isModal && stop == restingDetent)
            if !(prefersContent && content.navigate(with: key)) { move(to: stop) }
        } else {
            // Beside a sheet that is not modal, the focus goes round the whole screen.
            guard isModal else { return false }
            _ = content.navigate(with: key)
        }
        return true
    }

    /// Does what a person asked for: another detent, or none at all.
    func move(to stop: Detent?) {
        if let stop, stop != detent {
            detent = stop
            onDetentChange?(stop)
        } else if stop == nil && isDismissible && !isDismissed {
            dismiss()
            onDismiss?()
        }
    }
}
