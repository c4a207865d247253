import SheenLayers
import SheenThemes
import SheenValues
import SheenWidgets

/// The frames of the splash's parts, as a pure function of their measures and a plan. It touches no layer.
///
/// The note stands at the bottom, and all else forms a column around the bar.
struct SplashLayout {
    typealias Metrics = SplashMetrics

    /// The buttons that stand in for awaited keys.
    struct KeyRow {
        let frame: Rect
        let leastButtonWidth: Double
    }

    let measures: SplashMeasures
    let plan: LayoutPlan

    // The results of the layout. A frame is nil for a part that does not show.
    var title: TextBox
    var message: TextBox
    var percentage: TextBox
    var note: TextBox
    var fixtures: Fixtures
    var bar: Rect = Rect(size: .zero)
    var checklist: ChecklistLayout = ChecklistLayout()
    var shownSteps: Int = 0
    var checklistFrame: Rect?
    var badge: Rect?
    var code: QRMeasures
    /// The area of the QR code and of the message beside it.
    var codeArea: Rect?
    var keyRow: KeyRow?
    var spinner: Rect?
    /// Where the logo is, or would be if the plan did not leave it out.
    var logo: Rect?
    /// Below 1 where a sheet has lifted the title too near the logo.
    var logoOpacity: Double = 1
    /// The height that the column leaves over. It is below 0 if there is too little.
    private(set) var spareHeight: Double = 0

    /// - Parameter obscuredHeight: How much of the bottom a sheet covers. The title and the bar keep above that.
    init(of measures: SplashMeasures, _ plan: LayoutPlan, obscuredHeight: Double = 0) {
        self.measures = measures
        self.plan = plan
        let (widgets, context) = (measures.theme.widgets, measures.context)
        title = TextBox(measures.title, style: widgets.title.textStyle, in: context)
        message = TextBox(measures.message, style: widgets.message.textStyle, in: context)
        percentage = TextBox(measures.percentage, style: widgets.percentage.textStyle, in: context)
        note = TextBox(
            plan.showsFigures ? measures.noteWithFigures : measures.note, style: widgets.note.textStyle, in: context)
        code = measures.code
        fixtures = Fixtures(of: measures, plan)
        setSizes()
        placeColumn(obscuredHeight: obscuredHeight)
    }

    /// Whether all texts show whole, on the screen and clear of each other.
    var fits: Bool {
        guard spareHeight >= -0.01 else { return false }
        let texts = [title, message, note].map { (outline: $0.outline, lineHeight: $0.lineHeight) }
        guard !texts.contains(where: { $0.outline.isCut }), !plan.showsExtras || areFixturesClear else { return false }
        guard plan.followsTheme else { return true }
        guard !texts.contains(where: { runsOntoLogo($0.outline.ink, lineHeight: $0.lineHeight) }) else { return false }
        // A theme may mean a text to lie on the bar.
        let inks = texts.compactMap { $0.outline.ink }.filter { !bar.contains($0.center) }
        let parts = inks + (contents.showsBar ? [bar] : [])
        return inks.allSatisfy { ink in
            ink.y >= 0 && ink.maxY <= screen.height && parts.count { $0.overlaps(ink) } == 1
        }
    }

    /// Hides the fixtures that the column overlaps, for a layout that is shown whether or not it fits.
    mutating func hideFixturesThatAreRunOver() {
        guard !fixtures.isEmpty else { return }
        // If the theme has placed the bar and the logo, any label that lies on them is meant to.
        fixtures.hideThoseRunOver(byTexts: textFrames, pictures: plan.followsTheme ? [] : pictureFrames)
    }

    private mutating func placeColumn(obscuredHeight: Double) {
        let floor = placeFoot()
        let ceiling = top + (logoAbove.map { logoRoom(of: $0) } ?? 0)
        let lifted = restingMiddle * (1 - obscuredHeight / max(1, screen.height))
        let titleGap = titleGap(barTop: lifted - barHeight / 2)
        if plan.cuts { cutTexts(toFit: floor - ceiling - barHeight - titleGap) }

        let below = captionHeight + barHeight / 2
        let head = headHeight + titleGap + barHeight / 2
        shownSteps = stepCount(within: floor - ceiling - head - below)
        let above = head + checklistHeight(shownSteps)
        let isCentered = (shownSteps > 0 || contents.isDone) && barPlacement.y == nil
        let wanted = isCentered ? Metrics.columnPosition * screen.height + (above - below) / 2 : restingMiddle
        let highest = max(ceiling, (logoAbove?.maxY ?? 0) + clearance) + above
        let resting = min(max(wanted, highest), floor - below)
        let middle = max(resting * (1 - obscuredHeight / max(1, screen.height)), min(resting, top + above))

        // Beside a QR code the message needs more than the bar's width, and the bar goes along.
        let width = !showsCode || plan.followsTheme ? barWidth : max(barWidth, captionWidth)
        let x = width > barWidth ? Pin.start(at: left(of: width)) : barX
        bar = context.snapped(Rect(x: x, y: .center(at: middle), size: Size(width: width, height: barHeight)))
        placeHead(gap: titleGap)
        placeCaptions()
        if plan.followsTheme {
            let size = Size(width: min(widgets.bar.width, screen.width), height: widgets.bar.height)
            bar = moved(bar, size: size, by: places.bar.placement)
        }
        placeLogo(above: resting - above, barMiddle: middle, lift: resting - middle)
        let hasPlaceForLogo = logoFrame == nil || plan.followsTheme || logoAbove != nil || logoBelow != nil
        spareHeight = hasPlaceForLogo ? floor - ceiling - above - below : -.infinity
    }

    private var areFixturesClear: Bool {
        let pinnedLogo = plan.showsLogo && measures.logo?.isPinned == true ? logo : nil
        return fixtures.isEmpty
            || fixtures.areClear(ofTexts: textFrames, pictures: pictureFrames, pinnedLogo: pinnedLogo)
    }

    /// The frames of the bar, and of a logo that the layout may move.
    private var pictureFrames: [Rect] {
        [contents.showsBar ? bar : nil, plan.showsLogo && measures.logo?.isPinned == false ? logo : nil].compactMap {
            $0
        }
    }

    /// The bounds of everything that has to be read or pressed.
    private var textFrames: [Rect] {
        // The percentage changes with no new layout, so its whole frame counts.
        let number = plan.hasInColumn(places.percentage) && !percentage.isHidden ? percentage.frame : nil
        let others = [number, checklistFrame, codeArea, badge, keyRow?.frame]
        return ([title, message, note].map { $0.outline.lines } + others).compactMap { $0 }
    }
}
