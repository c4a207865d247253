import Sheen
import SheenModel

/// Places the splash's parts by a plan. The note stands at the bottom, and all else forms a column around the bar.
struct PageLayout {
    private typealias Metrics = SplashMetrics

    private let page: SplashScreen
    private let plan: PagePlan
    private let context: LayoutContext
    private let fixtures: Fixtures

    init(of page: SplashScreen, _ plan: PagePlan, in context: LayoutContext) {
        self.page = page
        self.plan = plan
        self.context = context
        fixtures = Fixtures(of: page, plan, in: context)
    }

    /// Whether all texts then show whole, on the screen and clear of each other.
    func fits() -> Bool {
        guard placeColumn(obscuredHeight: 0) >= -0.01 else { return false }
        let labels = [page.title, page.message, page.note]
        for label in labels { label.layout(in: context) }
        guard !labels.contains(where: { $0.isCut && !$0.isHidden }) else { return false }
        guard !plan.showsExtras || fixtures.areClear() else { return false }
        guard plan.followsTheme else { return true }
        guard !labels.contains(where: runsOntoLogo) else { return false }
        // A theme may mean a text to lie on the bar.
        let inks = labels.compactMap { $0.inkFrame(in: context) }.filter { !page.bar.frame.contains($0.center) }
        let parts = inks + (page.bar.isHidden ? [] : [page.bar.frame])
        return inks.allSatisfy { ink in
            ink.y >= 0 && ink.maxY <= screen.height && parts.count { $0.overlaps(ink) } == 1
        }
    }

    func arrange(obscuredHeight: Double) {
        placeColumn(obscuredHeight: obscuredHeight)
        fixtures.hideThoseRunOver()
    }

    /// Gives the height that is left over, which is below 0 if there is too little.
    @discardableResult
    private func placeColumn(obscuredHeight: Double) -> Double {
        setSizes()
        let floor = placeFoot()
        let ceiling = top + (logoAbove.map { logoRoom(of: $0) } ?? 0)
        let lifted = restingMiddle * (1 - obscuredHeight / max(1, screen.height))
        let titleGap = titleGap(barTop: lifted - barHeight / 2)
        if plan.cuts { cutTexts(toFit: floor - ceiling - barHeight - titleGap) }

        let below = captionHeight() + barHeight / 2
        let head = headHeight() + titleGap + barHeight / 2
        let steps = stepCount(within: floor - ceiling - head - below)
        let above = head + checklistHeight(steps)
        let isCentered = (steps > 0 || page.badge != nil) && barPlacement.y == nil
        let wanted = isCentered ? Metrics.columnPosition * screen.height + (above - below) / 2 : restingMiddle
        let highest = max(ceiling, (logoAbove?.maxY ?? 0) + clearance) + above
        let resting = min(max(wanted, highest), floor - below)
        let middle = max(resting * (1 - obscuredHeight / max(1, screen.height)), min(resting, top + above))

        // Beside a QR code the message needs more than the bar's width, and the bar goes along.
        let width = page.captions.isHidden || plan.followsTheme ? barWidth : max(barWidth, captionWidth)
        page.bar.place(
            x: width > barWidth ? .start(at: left(of: width)) : barX, y: .center(at: middle), width: width, in: context)
        placeHead(steps: steps, gap: titleGap)
        placeCaptions()
        moveBarAsThemed()
        placeLogo(above: resting - above, barMiddle: middle, lift: resting - middle)
        let hasPlaceForLogo =
            !plan.showsLogo || plan.followsTheme || page.logo == nil || logoAbove != nil || logoBelow != nil
        return hasPlaceForLogo ? floor - ceiling - above - below : -.infinity
    }

    // MARK: Measures

    private var theme: Theme { page.theme }
    private var screen: Size { page.bounds.size }
    private var fit: Fit { plan.fit }

    private var margin: Double {
        fit.margin(max(leastMargin, Metrics.marginFraction * min(screen.width, screen.height)), in: context)
    }
    /// It is mostly the height that is short, so the sides keep more for as long as text has its size.
    private var sideMargin: Double { fit.text < 1 ? margin : max(margin, leastMargin) }
    private var leastMargin: Double { context.unscaledPoint * Metrics.leastMargin }
    private var clearance: Double { fit.gap(Metrics.clearance) }
    /// The height that the column has to stay under.
    private var top: Double { max(margin, fixtures.ceiling) }
    private var innerWidth: Double { max(0, screen.width - 2 * sideMargin) }
    private var barWidth: Double { min(theme.bar.width, context.snapped(innerWidth)) }
    /// That of its place in the column.
    private var barPlacement: Theme.Placement {
        theme.bar.placement.anchor == nil ? theme.bar.placement : .automatic
    }
    private var barX: Pin { .center(atFraction: barPlacement.x ?? 0.5, of: screen.width, margin: sideMargin) }

    /// One with an anchor leaves the texts where they would be with no bar.
    private var hasBarInColumn: Bool {
        page.contents.showsBar && !(plan.followsTheme && theme.bar.placement.anchor != nil)
    }

    private var barHeight: Double {
        hasBarInColumn ? fit.thickness(theme.bar.height, least: Metrics.thinnestBar) : 0
    }

    private var textWidth: Double {
        let usual = max(Metrics.leastTextWidth, Metrics.textWidthInBars * theme.bar.width)
        return context.snapped(fit.isWide ? innerWidth : min(innerWidth, usual))
    }

    private var captionWidth: Double {
        let usual = max(context.snapped(barWidth), min(Metrics.leastCaptionWidth, innerWidth))
        if page.messageLines.isTable {
            let table = page.messageLines.width(of: page.message, in: context) + numberWidth + page.captions.codeWidth
            return context.snapped(table.clamped(to: usual...max(usual, innerWidth)))
        }
        guard fit.isWide, !page.message.string.isEmpty else { return usual }
        guard page.message.string.utf8.count <= Metrics.longestMeasuredText else { return max(usual, innerWidth) }
        return (page.message.measure(width: .infinity, in: context).width + numberWidth + 2).clamped(
            to: usual...max(usual, innerWidth))
    }

    private var numberWidth: Double {
        guard !page.percentage.isHidden else { return 0 }
        let ems = theme.words[.percent, 100].unicodeScalars.reduce(0) { $0 + Metrics.ems(of: $1) }
        return context.snapped(max(Metrics.percentageWidth, ems) * page.percentage.style.size)
    }

    /// The height of the bar's middle while nothing is in its way.
    private var restingMiddle: Double {
        if let y = barPlacement.y { return y * screen.height }
        guard let logo = logoFrame else { return Metrics.barPosition * screen.height }
        let range = Metrics.barPositionsUnderLogo
        let wanted = logo.maxY + Metrics.roomUnderLogo * theme.title.size
        return min(range.upperBound * screen.height, max(range.lowerBound * screen.height, wanted))
    }

    /// Where something of that width starts, to be centred on the bar.
    private func left(of width: Double) -> Double {
        let center = context.snapped(barX.start(of: barWidth)) + context.snapped(barWidth) / 2
        return Pin.center(at: center).kept(within: screen.width, margin: sideMargin).start(of: width)
    }

    private func width(of line: Theme.Line, usually usual: Double) -> Double {
        min((plan.followsTheme ? line.width : nil) ?? usual, screen.width)
    }

    /// What a text adds to the column.
    private func height(of label: Label, as line: Theme.Line, width usual: Double) -> Double {
        guard plan.hasInColumn(line), !label.isHidden else { return 0 }
        return label.measure(width: width(of: line, usually: usual), in: context).height
    }

    private func setSizes() {
        page.note.string = plan.showsFigures ? page.contents.lines.noteWithFigures : page.contents.lines.note
        let lines = [
            (page.title, theme.title), (page.message, theme.message), (page.percentage, theme.percentage),
            (page.note, theme.note),
        ]
        for (label, line) in lines {
            label.isHidden = !line.visibility.includes(page.contents.mode)
            label.style.size = fit.textSize(line.size, in: context)
            label.style.lineSpacing = label === page.title ? 1.2 : fit.lineSpacing(1.3)
            let usual: TextAlignment = label === page.percentage ? .right : .center
            label.style.alignment = line.alignment ?? (plan.followsTheme ? line.placement.alignment : nil) ?? usual
            label.limitLines(toFit: screen.height, in: context)
        }
        let narrowed = max(
            fit.textSize(Metrics.smallestTitle * theme.title.size, in: context), textWidth / Metrics.titleEms)
        page.title.style.size = min(page.title.style.size, narrowed)
        page.title.shrinksToFit = page.title.string.utf8.count <= Metrics.longestMeasuredText
        // A title that shrinks to keep its words whole has room for more lines than at its own size.
        if page.title.shrinksToFit { page.title.lineLimit = .max }
        page.percentage.lineLimit = 1
        if !page.contents.showsPercentage || !plan.showsExtras { page.percentage.isHidden = true }
        // A failure's text is never left out, and nor is a notice's.
        if page.contents.hasFailed || page.contents.isNotice { page.message.isHidden = false }
        page.captions.isHidden = !plan.showsExtras || page.captions.code.isEmpty
        page.captions.code.room = Metrics.tallestCode * screen.height
        page.captions.code.side = fit.zoom * theme.code.size
        page.captions.zoom = fit.zoom
        page.messageLines.read(page.message, in: context)
        if page.messageLines.isTable {
            page.messageLines.fit(page.message, within: messageWidth, in: context)
            page.message.limitLines(toFit: screen.height, in: context)
        }
        page.bar.isHidden = !page.contents.showsBar
        page.bar.sizing.height = barHeight
        let widths = min(barWidth, innerWidth)...innerWidth
        page.checklist.measure(fit, widths: widths, wraps: !plan.cuts, in: context)
    }

    /// The title keeps a line. After that, a failure's text has its turn before the title, and any other message after it.
    private func cutTexts(toFit height: Double) {
        let messageLine = page.message.lineHeight(in: context)
        let room = height - captionGap - badgeRoom
        let failureHeight = self.height(of: page.message, as: theme.message, width: messageWidth)
        let kept =
            page.contents.hasFailed
            ? max(messageLine, min(failureHeight, room - page.title.lineHeight(in: context))) : 0
        page.title.limitLines(toFit: room - kept, in: context)
        let rest = room - self.height(of: page.title, as: theme.title, width: textWidth)
        let forStep = rest - checklistHeight(plan.steps) >= kept ? checklistHeight(plan.steps) : 0
        page.message.limitLines(toFit: rest - forStep, in: context)
        if rest - forStep < messageLine { page.message.isHidden = true }
    }

    /// Where the theme puts it. Else it is centred in the usual width from `left` on, and pinned at `y`.
    private func place(_ label: Label, as line: Theme.Line, from left: Double, width usual: Double, y: Pin) {
        let width = width(of: line, usually: usual)
        let placement = plan.followsTheme ? line.placement : .automatic
        let x = placement.x.map { Pin.center(atFraction: $0, of: screen.width) }
        let pinnedY = placement.y.map { Pin.center(atFraction: $0, of: screen.height) }
        label.place(x: x ?? .start(at: left + (usual - width) / 2), y: pinnedY ?? y, width: width, in: context)
        move(label, size: label.bounds.size, by: placement)
    }

    /// To its anchor, or else by its offset.
    private func move(_ layer: Layer, size: Size, by placement: Theme.Placement) {
        guard placement.anchor != nil || placement.offset != .zero else { return }
        let frame =
            placement.anchor == nil ? layer.frame.offset(by: placement.offset) : placement.frame(of: size, on: screen)
        layer.frame = context.snapped(frame)
    }

    private func moveBarAsThemed() {
        guard plan.followsTheme else { return }
        move(
            page.bar, size: Size(width: min(theme.bar.width, screen.width), height: theme.bar.height),
            by: theme.bar.placement)
    }

    // MARK: Above the bar

    private var badgeSide: Double {
        context.snapped(fit.height(theme.successSize, forText: theme.message.size, in: context))
    }
    private var badgeRoom: Double { page.badge == nil ? 0 : badgeSide + fit.gap(Metrics.badgeGap) }

    private func titleGap(barTop: Double) -> Double {
        let widest = logoFrame == nil ? Metrics.widestTitleGap.alone : Metrics.widestTitleGap.underLogo
        let gap = fit.gap(min(Metrics.titleGap * theme.title.size, widest * barTop))
        return page.contents.steps.isEmpty ? gap : 0.7 * gap
    }

    private func headHeight() -> Double { badgeRoom + height(of: page.title, as: theme.title, width: textWidth) }

    private func checklistHeight(_ steps: Int) -> Double {
        steps == 0 ? 0 : page.checklist.height(showing: steps) + fit.gap(Metrics.checklistGap)
    }

    /// As many as fit.
    private func stepCount(within room: Double) -> Int {
        let fitting = (0...page.checklist.count).last { checklistHeight($0) <= room + 0.01 } ?? 0
        return plan.cuts ? fitting : max(plan.steps, fitting)
    }

    private func placeHead(steps: Int, gap: Double) {
        var floor = page.bar.frame.y - gap
        page.checklist.isHidden = steps == 0
        if steps > 0 {
            let x = Pin.start(at: left(of: page.checklist.bounds.width))
            page.checklist.place(showing: steps, x: x, y: .end(at: floor), in: context)
            floor -= checklistHeight(steps)
        }
        place(page.title, as: theme.title, from: left(of: textWidth), width: textWidth, y: .end(at: floor))
        page.badge?.frame = context.snapped(
            Rect(x: left(of: badgeSide), y: floor - headHeight(), width: badgeSide, height: badgeSide))
    }

    // MARK: Under the bar

    private var captionGap: Double { hasBarInColumn ? fit.gap(Metrics.captionGap * theme.message.size) : 0 }

    private var sharesLine: Bool {
        !page.percentage.isHidden && plan.hasInColumn(theme.percentage) && plan.hasInColumn(theme.message)
    }

    private var messageWidth: Double {
        let beside = page.captions.isHidden ? captionWidth : page.captions.textWidth(within: captionWidth, in: context)
        return beside - (sharesLine ? numberWidth : 0)
    }

    private func captionHeight() -> Double {
        var text = height(of: page.message, as: theme.message, width: messageWidth)
        if !page.captions.isHidden {
            page.messageRoom.sizing.height = page.message.measure(width: messageWidth, in: context).height
            text = page.captions.preferredSize(width: captionWidth, in: context).height
        }
        let hasNumber = !page.percentage.isHidden && plan.hasInColumn(theme.percentage)
        let height = max(text, hasNumber ? page.percentage.lineHeight(in: context) : 0)
        return height > 0 ? captionGap + height : 0
    }

    private func placeCaptions() {
        let top = Pin.start(at: page.bar.frame.maxY + captionGap)
        let width = captionWidth
        let start = left(of: width)
        let isFlush = sharesLine || !page.captions.isHidden
        if isFlush && theme.message.alignment == nil && !page.messageLines.isTable {
            page.message.style.alignment = .natural
        }
        place(page.percentage, as: theme.percentage, from: start + width - numberWidth, width: numberWidth, y: top)
        place(page.message, as: theme.message, from: start, width: messageWidth, y: top)
        if !page.captions.isHidden { page.captions.place(x: .start(at: start), y: top, width: width, in: context) }
    }

    /// Places the note, the buttons for keys and the spinner, and gives the height that the column has to stay above.
    private func placeFoot() -> Double {
        let usualMargin = max(margin, Metrics.noteMargin * screen.height - Metrics.clearance)
        var floor = min(screen.height - margin, min(logoBelow?.y ?? .infinity, fixtures.floor) - clearance)
        let hasButtons = !page.contents.awaitedKeys.isEmpty
        if plan.cuts {
            let lines =
                page.title.lineHeight(in: context) * ((page.contents.hasFailed ? 2 : 1) + (hasButtons ? 1.5 : 0))
            page.note.limitLines(toFit: floor - margin - lines - barHeight - badgeRoom - 3 * clearance, in: context)
        }
        let bottom = fit.spacing < 1 ? floor : min(floor, screen.height - usualMargin)
        place(page.note, as: theme.note, from: left(of: textWidth), width: textWidth, y: .end(at: bottom))
        if height(of: page.note, as: theme.note, width: textWidth) > 0 { floor = page.note.frame.y - clearance }
        if hasButtons {
            page.keyButtons.place(above: min(floor, bottom), within: page.bounds.inset(by: margin), fit, in: context)
            floor = page.keyButtons.frame.y - clearance
        }
        return placeSpinner(above: floor)
    }

    private func placeSpinner(above floor: Double) -> Double {
        guard let spinner = page.brand.looseSpinner else { return floor }
        spinner.isHidden = !plan.showsExtras
        guard plan.showsExtras else { return floor }
        let size = spinner.bounds.size
        let gap = fit.gap(Metrics.spinnerGap)
        let isTall = !page.contents.steps.isEmpty || fit.spacing < 1
        let wanted =
            isTall ? floor : max(Metrics.spinnerPosition * screen.height, restingMiddle + Metrics.roomForCaptions)
        let top = min(wanted, floor - gap / 2 - size.height)
        spinner.frame = context.snapped(Rect(x: .center(at: screen.width / 2), y: .start(at: top), size: size))
        return top - gap
    }

    // MARK: The logo

    private var logoFrame: Rect? {
        guard plan.showsLogo, let logo = page.logo else { return nil }
        var frame = logo.restingFrame
        if plan.logoShare < 1 {
            frame = context.snapped(Rect(center: frame.center, size: frame.scaled(by: plan.logoShare).size))
        }
        if !logo.isPinned && frame.y < fixtures.ceiling { frame.y = context.snapped(top) }
        return frame
    }

    /// Nil for one that the theme has put lower, or behind the bar.
    private var logoAbove: Rect? {
        guard let logoFrame, page.logo?.isPinned == true else { return logoFrame }
        return logoFrame.maxY < restingMiddle - barHeight / 2 && plan.hasInColumn(theme.title) ? logoFrame : nil
    }

    private var logoBelow: Rect? { logoFrame.flatMap { $0.y > restingMiddle && !plan.followsTheme ? $0 : nil } }

    /// A theme may mean a line or two to lie on its logo, but hardly a long text, or on a screen that it did not foresee.
    private func runsOntoLogo(_ label: Label) -> Bool {
        guard let logo = page.logo, let ink = label.inkFrame(in: context), ink.overlaps(logo.frame) else {
            return false
        }
        return ink.height > 2 * label.lineHeight(in: context) || screen.height < Metrics.lowestForeseenScreen
    }

    /// What it takes from the column, under the margin.
    private func logoRoom(of frame: Rect) -> Double {
        max(0, (page.logo?.isPinned == true ? frame.maxY - top : frame.height) + clearance)
    }

    /// It moves up for a tall column if it may, and fades where a sheet lifts the title too near.
    private func placeLogo(above head: Double, barMiddle: Double, lift: Double) {
        guard let logo = page.logo else { return }
        let usual = logoFrame ?? logo.restingFrame
        let rise = logo.isPinned ? 0 : max(0, usual.maxY + clearance - head)
        logo.isHidden = !plan.showsLogo
        logo.frame = usual.offset(by: Point(x: 0, y: -context.snapped(rise)))
        let isTall = !page.contents.steps.isEmpty || page.badge != nil
        let spare =
            isTall
            ? head - lift - logo.frame.maxY
            : barMiddle - logo.frame.maxY - Metrics.leastRoomUnderLogo * theme.title.size
        let lacking = logo.frame.maxY < barMiddle + lift ? -min(0, max(spare, -lift)) : 0
        logo.restingOpacity = logo.style.opacity * (1 - lacking / Metrics.logoFadeDistance).clamped(to: 0...1)
    }
}
