import SheenBase
import SheenLayers
import SheenThemes
import SheenValues
import SheenWidgets

// What stands above the bar: the logo, the tick of a success, the title and the checklist.
extension SplashLayout {
    var badgeRoom: Double { contents.isDone ? badgeSide + density.gap(Metrics.badgeGap) : 0 }
    var headHeight: Double { badgeRoom + height(of: title, at: places.title, width: textWidth) }

    func titleGap(barTop: Double) -> Double {
        let widest = logoFrame == nil ? Metrics.widestTitleGap.alone : Metrics.widestTitleGap.underLogo
        let gap = density.gap(min(Metrics.titleGap * widgets.title.size, widest * barTop))
        return contents.steps.isEmpty ? gap : 0.7 * gap
    }

    func checklistHeight(_ steps: Int) -> Double {
        steps == 0 ? 0 : checklist.height(showing: steps) + density.gap(Metrics.checklistGap)
    }

    /// How many steps of the checklist show in that height: as many as fit, but at least the plan's minimum unless it
    /// cuts.
    func stepCount(within room: Double) -> Int {
        let fitting = (0...checklist.rows.count).last { checklistHeight($0) <= room + 0.01 } ?? 0
        return plan.cuts ? fitting : max(plan.steps, fitting)
    }

    mutating func placeHead(gap: Double) {
        var floor = bar.y - gap
        if shownSteps > 0 {
            let size = Size(width: checklist.width, height: checklist.height(showing: shownSteps))
            checklistFrame = context.snapped(Rect(x: .start(at: left(of: size.width)), y: .end(at: floor), size: size))
            floor -= checklistHeight(shownSteps)
        }
        title = placed(title, at: places.title, from: left(of: textWidth), width: textWidth, y: .end(at: floor))
        guard contents.isDone else { return }
        badge = context.snapped(
            Rect(x: left(of: badgeSide), y: floor - headHeight, width: badgeSide, height: badgeSide))
    }

    private var badgeSide: Double {
        context.snapped(density.height(measures.theme.successSize, forText: widgets.message.size, in: context))
    }

    // MARK: The logo

    /// Where the logo is before a tall column moves it up. Nil if it does not show.
    var logoFrame: Rect? {
        guard plan.showsLogo, let logo = measures.logo else { return nil }
        var frame = logo.restingFrame
        if plan.logoShare < 1 {
            frame = context.snapped(Rect(center: frame.center, size: frame.scaled(by: plan.logoShare).size))
        }
        if !logo.isPinned && frame.y < fixtures.ceiling { frame.y = context.snapped(top) }
        return frame
    }

    /// The logo's frame if it is above the column. Nil for a logo that the theme has put lower, or behind the bar.
    var logoAbove: Rect? {
        guard let logoFrame, measures.logo?.isPinned == true else { return logoFrame }
        return logoFrame.maxY < restingMiddle - barHeight / 2 && plan.hasInColumn(places.title) ? logoFrame : nil
    }

    var logoBelow: Rect? { logoFrame.flatMap { $0.y > restingMiddle && !plan.followsTheme ? $0 : nil } }

    /// Whether a text overlaps the logo by accident. A theme may mean a line or two to lie on its logo, but hardly a
    /// long text, or any text on a screen smaller than it was made for.
    func runsOntoLogo(_ ink: Rect?, lineHeight: Double) -> Bool {
        guard let logo, let ink, ink.overlaps(logo) else { return false }
        return ink.height > 2 * lineHeight || screen.height < Metrics.lowestForeseenScreen
    }

    /// The height that the logo takes from the column, below the top margin.
    func logoRoom(of frame: Rect) -> Double {
        max(0, (measures.logo?.isPinned == true ? frame.maxY - top : frame.height) + clearance)
    }

    /// The logo moves up for a tall column if it may, and fades where a sheet lifts the title too near.
    mutating func placeLogo(above head: Double, barMiddle: Double, lift: Double) {
        guard let measured = measures.logo else { return }
        let usual = logoFrame ?? measured.restingFrame
        let rise = measured.isPinned ? 0 : max(0, usual.maxY + clearance - head)
        let frame = usual.offset(by: Point(x: 0, y: -context.snapped(rise)))
        let isTall = !contents.steps.isEmpty || contents.isDone
        let spare =
            isTall ? head - lift - frame.maxY : barMiddle - frame.maxY - Metrics.leastRoomUnderLogo * widgets.title.size
        let lacking = frame.maxY < barMiddle + lift ? -min(0, max(spare, -lift)) : 0
        logo = frame
        logoOpacity = (1 - lacking / Metrics.logoFadeDistance).clamped(to: 0...1)
    }
}
