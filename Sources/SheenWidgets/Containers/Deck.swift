import SheenBase
import SheenLayers
import SheenValues

/// Shows one of several pages, and moves from one to another. It reports a swipe, and its owner turns the page.
package final class Deck: Layer {
    /// Which swipes turn a page.
    package enum Swiping {
        case never, back, bothWays
    }

    private static var turning: Timing { Timing(duration: 0.3, curve: .easeOut) }
    /// How far a page that is being covered moves, as a fraction of the way that the page over it does.
    private static var parallax: Double { 0.3 }

    package var transition: PageTransition = .slide
    package var swiping: Swiping = .never
    /// Called with the index of the page that a person has asked for.
    package var onTurn: ((Int) -> Void)?

    private var pages: [Layer] = []
    private var index: Int = 0
    /// How far the current page is from its place, in widths and towards the trailing side.
    @Animated private var shift: Double = 0
    /// The page that was current before, until it is out of sight. It may no longer be among `pages`.
    private var outgoing: Layer?
    private var shiftAtTouch: Double?
    /// The controls that had the focus on pages which have been covered.
    private var leftControls: [Control] = []

    package override init() {
        super.init()
        reportsChanges = true
        clipsToBounds = true
    }

    package var current: Layer? { index < pages.count ? pages[index] : nil }

    package func show(_ newPages: [Layer], at wanted: Int, animated: Bool) {
        let newIndex = wanted.clamped(to: 0...max(0, newPages.count - 1))
        guard newIndex != index || !newPages.elementsEqual(pages, by: ===) else { return }
        let (old, oldIndex) = (current, index)
        (pages, index) = (newPages, newIndex)
        setNeedsLayout()
        if let old, old !== current { turn(from: old, forwards: index >= oldIndex, animated: animated) }
        restack()
    }

    /// That of the current page alone, so that it stays the same throughout a transition.
    package override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        current?.size(offering: width, in: context) ?? .zero
    }

    package override func firstBaseline(width: Double, in context: LayoutContext) -> Double? {
        current?.baseline(offering: width, in: context)
    }

    /// It clips its pages, and so leaves the bars around it their room.
    package override func leastHeight(width: Double, in context: LayoutContext) -> Double { 0 }

    package override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        tick.advance(&_shift)
    }

    package override func layout(in context: LayoutContext) {
        if shift == 0 && outgoing != nil { outgoing = nil }
        restack()
        let other = neighbour
        for (place, page) in sublayers.enumerated() {
            let distance = page === current ? shift : page === other ? shift - (shift > 0 ? 1 : -1) : 0
            // The pages on both sides are laid out in advance, so that their pictures are ready.
            guard !page.isHidden || abs(place - index) == 1 else { continue }
            let travel = transition == .fade ? 0 : transition == .cover && distance < 0 ? Self.parallax : 1
            page.frame = bounds.offset(by: Point(x: context.snapped(travel * distance * bounds.width), y: 0))
            page.opacity = transition == .fade ? 1 - abs(distance) : 1
        }
    }

    package override func wants(_ touch: Touch) -> Bool {
        guard touch.phase != .began else { return allowedShifts != 0...0 }
        return touch.isHorizontalDrag && touch.translation.x.clamped(to: allowedShifts) != 0
    }

    package override func handle(_ touch: Touch) {
        if shiftAtTouch == nil && touch.isHorizontalDrag { (shiftAtTouch, outgoing) = (shift, nil) }
        guard let start = shiftAtTouch else { return }
        let width = max(1, bounds.width)
        if touch.phase != .cancelled { shift = (start + touch.translation.x / width).clamped(to: allowedShifts) }
        guard touch.phase == .ended || touch.phase == .cancelled else { return }
        shiftAtTouch = nil
        $shift.animate(to: 0, Self.turning)
        let heading = shift + Touch.coastingTime * touch.velocity.x / width
        if touch.phase == .ended && abs(heading) > 0.5 && heading * shift > 0 { onTurn?(index + (shift > 0 ? -1 : 1)) }
    }

    private var allowedShifts: ClosedRange<Double> {
        (swiping == .bothWays && index + 1 < pages.count ? -1 : 0)...(swiping != .never && index > 0 ? 1 : 0)
    }

    /// The page that shows beside the current one.
    private var neighbour: Layer? {
        let beside = index + (shift > 0 ? -1 : 1)
        return shift == 0 ? nil : outgoing ?? (pages.indices.contains(beside) ? pages[beside] : nil)
    }

    private func turn(from old: Layer, forwards: Bool, animated: Bool) {
        if let control = old.focusedControl { leftControls.append(control) }
        // A page that is covered must not keep a keyboard up, nor bring one back with it.
        old.removeFocus()
        leftControls.last { current?.contains($0) == true && $0.textEntry == nil }?.isFocused = true
        leftControls.removeAll { control in !pages.contains { $0 !== current && $0.contains(control) } }

        shiftAtTouch = nil
        let moves = animated && transition != .none
        shift = moves ? (shift + (forwards ? 1 : -1)).clamped(to: -1...1) : 0
        outgoing = moves ? old : nil
        if moves { $shift.animate(to: 0, Self.turning) }
    }

    /// Has only the pages in sight show, and only the current one take input.
    private func restack() {
        let leaving = outgoing.flatMap { old in pages.contains { $0 === old } ? nil : [old] } ?? []
        let wanted = shift > 0 ? leaving + pages : pages + leaving
        if !wanted.elementsEqual(sublayers, by: ===) { sublayers = wanted }
        let other = neighbour
        for page in wanted {
            page.isHidden = page !== current && page !== other
            page.acceptsInput = page === current
        }
    }
}

/// How one page gives way to another.
public enum PageTransition: Sendable {
    /// Both move sideways together.
    case slide
    /// The later page slides over the earlier one.
    case cover
    /// One fades into the other.
    case fade
    /// At once.
    case none
}
