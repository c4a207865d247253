import SheenLayers
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

// The sizes of the splash's own texts.
extension SplashLayout {
    mutating func setSizes() {
        title = sized(title, at: places.title, lineSpacing: 1.2)
        message = sized(message, at: places.message)
        percentage = sized(percentage, at: places.percentage, alignment: .right)
        note = sized(note, at: places.note)
        let narrowed = max(
            density.textSize(Metrics.smallestTitle * widgets.title.size, in: context), textWidth / Metrics.titleEms)
        title.style.size = min(title.style.size, narrowed)
        title.setting.shrinksToFit = title.string.utf8.count <= Metrics.longestMeasuredText
        // A title that shrinks to keep its words whole has room for more lines than at its own size.
        if title.setting.shrinksToFit { title.setting.lineLimit = .max }
        percentage.setting.lineLimit = 1
        if !contents.showsPercentage || !plan.showsExtras { percentage.isHidden = true }
        // A failure's text is never left out, and nor is a notice's.
        if contents.hasFailed || contents.isNotice { message.isHidden = false }
        if contents.hasFailed { message.style.color = widgets.failure.textColor }
        code.room = Metrics.tallestCode * screen.height
        code.side = density.zoom * widgets.code.size
        code.zoom = density.zoom
        setMessageAsTable()
        checklist = ChecklistLayout(
            of: measures, density, widths: min(barWidth, innerWidth)...innerWidth, wraps: !plan.cuts)
    }

    /// Cuts the texts to fit. The title keeps one line. A failure's text gets the remaining room before the title does,
    /// and any other message after the title.
    mutating func cutTexts(toFit height: Double) {
        let room = height - captionGap - badgeRoom
        let failureHeight = self.height(of: message, at: places.message, width: messageWidth)
        let kept = contents.hasFailed ? max(message.lineHeight, min(failureHeight, room - title.lineHeight)) : 0
        title.limitLines(toFit: room - kept)
        let rest = room - self.height(of: title, at: places.title, width: textWidth)
        let forStep = rest - checklistHeight(plan.steps) >= kept ? checklistHeight(plan.steps) : 0
        message.limitLines(toFit: rest - forStep)
        if rest - forStep < message.lineHeight { message.isHidden = true }
    }

    /// The height that a text adds to the column.
    func height(of box: TextBox, at place: SplashTheme.Place, width usual: Double) -> Double {
        plan.hasInColumn(place) && !box.isHidden ? box.size(within: width(at: place, usually: usual)).height : 0
    }

    /// The text, placed where the theme puts it. Otherwise it is centred in the usual width from `left` on, and pinned
    /// at `y`.
    func placed(_ text: TextBox, at place: SplashTheme.Place, from left: Double, width usual: Double, y: Pin) -> TextBox
    {
        let width = width(at: place, usually: usual)
        let placement = plan.followsTheme ? place.placement : .automatic
        let x = placement.x.map { Pin.center(atFraction: $0, of: screen.width) }
        let pinnedY = placement.y.map { Pin.center(atFraction: $0, of: screen.height) }
        var box = text
        box.place(x: x ?? .start(at: left + (usual - width) / 2), y: pinnedY ?? y, width: width)
        box.frame = moved(box.frame, size: box.frame.size, by: placement)
        return box
    }

    private func width(at place: SplashTheme.Place, usually usual: Double) -> Double {
        min((plan.followsTheme ? place.width : nil) ?? usual, screen.width)
    }

    private func sized(
        _ text: TextBox, at place: SplashTheme.Place, alignment usual: TextAlignment = .center,
        lineSpacing: Double? = nil
    ) -> TextBox {
        var box = text
        box.isHidden = !place.visibility.includes(contents.mode)
        box.style.size = density.textSize(box.style.size, in: context)
        box.style.lineSpacing = lineSpacing ?? density.lineSpacing(1.3)
        box.style.alignment = place.alignment ?? (plan.followsTheme ? place.placement.alignment : nil) ?? usual
        box.limitLines(toFit: screen.height)
        return box
    }

    private mutating func setMessageAsTable() {
        let lines = measures.messageLines
        guard lines.isTable else { return }
        var style = message.style
        lines.adapt(&style, in: context)
        message.style = style
        lines.fit(&style, within: messageWidth, in: context)
        message.style = style
        message.limitLines(toFit: screen.height)
    }
}
