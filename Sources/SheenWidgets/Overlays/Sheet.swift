import SheenBase
import SheenBehaviors
import SheenLayers
import SheenRaster
import SheenValues

/// A panel that rises from the bottom, rests at detents and can be dragged. Changes to its properties are animated.
///
/// Its background is a layer's own ``Layer/fill``. Once it has been dismissed, it can be presented again.
///
/// ```swift
/// screen.present(Sheet(content: ScrollView(licenceText), detents: [.large]))
/// ```
public final class Sheet: Layer {
    /// A height to rest at.
    public typealias Detent = SheetDetent

    /// The detents at which it may rest.
    ///
    /// If this is empty, it may rest at both.
    public var detents: [Detent]
    /// Where it rests now.
    public var detent: Detent
    /// At and below this detent, what is behind is not dimmed and still takes input.
    public var largestUndimmedDetent: Detent?
    /// The radius of its top corners, from 0 to 60.
    public var radius: Double = 0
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
    public var content: Layer { didSet { contentHolder.sublayers = [content] } }
    /// Whether it is on its way out.
    public private(set) var isDismissed: Bool = false

    private static var change: Timing { Timing(duration: 0.3) }
    private static var grabberMargin: Double { 5 }
    private static var closeButtonMargin: Double { 12 }

    /// How much of it is on screen.
    @Animated package private(set) var height: Double = 0
    /// 1 while it fills a short screen.
    @Animated private var fullness: Double = 0
    /// How much it dims what is behind it: x at the medium detent, and y at the large one.
    @Animated private var dimming: Point = .zero
    package var makesAnEntrance: Bool = true
    package var behavior: SheetBehavior = SheetBehavior()
    /// The presenter that the sheet was last given to. Any other presenter removes it.
    var presenter: ObjectIdentifier?
    /// The focus scope of the sheet's controls while it is modal.
    let focus: Focus = Focus()
    /// Whether another sheet is on top, which keeps this sheet at the large detent.
    var isCovered: Bool = false
    /// How much of the bottom of the screen a keyboard covers. A keyboard also keeps the sheet at the large detent.
    var keyboardHeight: Double = 0
    /// Darkens this sheet while another sheet is on top.
    let shade: Layer = Layer()

    /// Hands the colour of text on a sheet down to the content.
    private let contentHolder: Layer = Layer()
    private let closeButton: Button = Button("")
    private let grabber: Layer = Layer()
    private var screen: Size = .zero
    private var heightAtTouch: Double?
    private var hasBeenPlaced: Bool = false

    /// A sheet, ready to be presented at the first of its detents.
    public init(content: Layer = Layer(), detents: [Detent] = [.medium, .large], theme: Theme? = nil) {
        self.content = content
        self.detents = detents
        detent = detents.first ?? .medium
        super.init()
        closeButton.isHighlighted = true
        closeButton.isHidden = true
        // The sheet's own keys lead to this button, and Tab does not.
        closeButton.focusScope = Focus()
        closeButton.action = lifetime.callback(to: self) { $0.move(to: nil) }
        shade.isVeil = true
        clipsToBounds = true
        anchor = Point(x: 0.5, y: 0)
        contentHolder.sublayers = [content]
        sublayers = [contentHolder, grabber, closeButton, shade]
        start(in: Environment(ofWidgetWith: theme))
        focusScope = focus
    }

    /// Takes its look from the theme.
    public override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        closeButton.title = words[.close]
        guard change.hasNewTheme else { return }
        let style = change.theme.sheet
        change.follow(&radius) { $0.sheet.cornerRadius }
        change.follow(&$fill) { Fill($0.sheet.colors, angle: $0.sheet.angle) }
        shadow = Shadow(.color(style.shadowColor), radius: style.shadowRadius)
        grabber.fill = .color(style.grabberColor)
        grabber.cornerRadius = style.grabberSize.height / 2
        contentHolder.environment.textColor = style.titleColor
    }

    /// Slides it away.
    public func dismiss() {
        isDismissed = true
        acceptsInput = false
    }

    /// Has it rise again, if it has been dismissed.
    func prepareToShow() {
        guard isDismissed else { return }
        isDismissed = false
        behavior = SheetBehavior()
    }

    var theme: Theme { themeInForce }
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
        closeButton.isHidden = !behavior.focusesCloseButton
        if behavior.focusesCloseButton { placeCloseButton(in: context) }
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

    /// Escape sends it away. The up, down and page keys scroll its content, and then change the detent. Other keys move
    /// the focus among its controls, as up and down do once a control has it.
    ///
    /// Up and down lead to a Close button where they have no control to go to. Enter closes the sheet, unless a control
    /// has the focus.
    public override func handle(_ key: Key) -> Bool {
        guard !isDismissed else { return false }
        guard !isHandlingScannedKey else { return isModal }
        if let isUsed = moveFocus(for: key) { return isUsed }
        var situation = SheetBehavior.Situation(isModal: isModal)
        situation.isDismissible = isDismissible
        situation.isEnterTaken = !isModal || content.focusedControl != nil
        situation.detents = (allowed[0], allowed[allowed.count - 1])
        switch behavior.handle(key, in: situation) {
        case .dismiss: move(to: nil)
        case .scroll(let key, let detent):
            if !content.scrollContents(for: key), let detent { move(to: detent) }
        case .passOn: return false
        case nil: return isModal || key == .escape
        }
        return true
    }

    /// Moves the focus among the sheet's controls. Returns true if that used the key, false if the rest of the screen
    /// should get the key, and nil if the sheet should handle it.
    private func moveFocus(for key: Key) -> Bool? {
        guard key.focusStep != nil else { return nil }
        let wasOnCloseButton = behavior.focusesCloseButton
        behavior.focusesCloseButton = false
        guard key == .up || key == .down else {
            // Beside a sheet that is not modal, the focus goes round the whole screen.
            if isModal { _ = content.navigate(with: key) }
            return isModal
        }
        let isAtLastDetent = restingDetent == (key == .up ? allowed.last : allowed.first)
        guard content.focusedControl != nil || (isModal && isAtLastDetent) else {
            return !isModal && wasOnCloseButton && key == .down && isAtLastDetent ? false : nil
        }
        if content.navigate(with: key, goesRound: key == .up || !isDismissible) { return true }
        guard isDismissible else { return nil }
        content.removeFocus()
        behavior.focusesCloseButton = true
        return true
    }

    /// Moves to the detent that a person has chosen, or dismisses the sheet for nil, and calls the matching callback.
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
