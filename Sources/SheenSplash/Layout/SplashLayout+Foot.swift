import SheenBase
import SheenLayers
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

// What stands under the bar: the captions, which are the message, the percentage and a QR code, and then the spinner,
// the buttons for keys and the note.
extension SplashLayout {
    var captionGap: Double { hasBarInColumn ? density.gap(Metrics.captionGap * widgets.message.size) : 0 }

    var captionWidth: Double {
        let usual = max(context.snapped(barWidth), min(Metrics.leastCaptionWidth, innerWidth))
        let widths = usual...max(usual, innerWidth)
        if measures.messageLines.isTable {
            let table = measures.messageLines.width(as: message.style, in: context) + numberWidth + code.addedWidth
            return context.snapped(table.clamped(to: widths))
        }
        guard density.isWide, !message.string.isEmpty else { return usual }
        guard message.string.utf8.count <= Metrics.longestMeasuredText else { return widths.upperBound }
        return (message.size(within: .infinity).width + numberWidth + 2).clamped(to: widths)
    }

    var messageWidth: Double {
        (showsCode ? code.textWidth(within: captionWidth, in: context) : captionWidth) - (sharesLine ? numberWidth : 0)
    }

    var captionHeight: Double {
        let text = showsCode ? codeAreaHeight : height(of: message, at: places.message, width: messageWidth)
        let hasNumber = !percentage.isHidden && plan.hasInColumn(places.percentage)
        let height = max(text, hasNumber ? percentage.lineHeight : 0)
        return height > 0 ? captionGap + height : 0
    }

    mutating func placeCaptions() {
        let top = Pin.start(at: bar.maxY + captionGap)
        let width = captionWidth
        let start = left(of: width)
        let isFlush = sharesLine || showsCode
        if isFlush && places.message.alignment == nil && !measures.messageLines.isTable {
            message.style.alignment = .natural
        }
        percentage = placed(
            percentage, at: places.percentage, from: start + width - numberWidth, width: numberWidth, y: top)
        message = placed(message, at: places.message, from: start, width: messageWidth, y: top)
        guard showsCode else { return }
        codeArea = context.snapped(Rect(x: .start(at: start), y: top, size: Size(width: width, height: codeAreaHeight)))
    }

    /// Places the note, the buttons for keys and the spinner, and returns the y coordinate that the column has to stay
    /// above.
    mutating func placeFoot() -> Double {
        let usualMargin = max(margin, Metrics.noteMargin * screen.height - Metrics.clearance)
        var floor = min(screen.height - margin, min(logoBelow?.y ?? .infinity, fixtures.floor) - clearance)
        let hasButtons = !measures.keyButtonWidths.isEmpty
        if plan.cuts {
            let lines = title.lineHeight * ((contents.hasFailed ? 2 : 1) + (hasButtons ? 1.5 : 0))
            note.limitLines(toFit: floor - margin - lines - barHeight - badgeRoom - 3 * clearance)
        }
        let bottom = density.spacing < 1 ? floor : min(floor, screen.height - usualMargin)
        note = placed(note, at: places.note, from: left(of: textWidth), width: textWidth, y: .end(at: bottom))
        if height(of: note, at: places.note, width: textWidth) > 0 { floor = note.frame.y - clearance }
        if hasButtons {
            let row = keyRow(above: min(floor, bottom))
            keyRow = row
            floor = row.frame.y - clearance
        }
        return placeSpinner(above: floor)
    }

    /// The room that the message takes beside or over the QR code, even if the theme has put it elsewhere.
    var messageHeightAtCode: Double { message.size(within: messageWidth).height }

    private var codeAreaHeight: Double {
        code.height(withTextOfHeight: messageHeightAtCode, width: captionWidth, in: context)
    }

    /// Whether the message and the percentage stand side by side.
    private var sharesLine: Bool {
        !percentage.isHidden && plan.hasInColumn(places.percentage) && plan.hasInColumn(places.message)
    }

    private var numberWidth: Double {
        guard !percentage.isHidden else { return 0 }
        let ems = measures.fullPercentage.unicodeScalars.reduce(0) { $0 + Metrics.ems(of: $1) }
        return context.snapped(max(Metrics.percentageWidth, ems) * percentage.style.size)
    }

    private func keyRow(above floor: Double) -> KeyRow {
        let room = screen.width - 2 * margin
        let count = Double(measures.keyButtonWidths.count)
        let least = min(Metrics.narrowestKeyButton, room / count - Metrics.keyButtonGap)
        let buttons = measures.keyButtonWidths.reduce(0) { $0 + context.snapped(min(room, max($1, least))) }
        let size = Size(
            width: min(room, buttons + (count - 1) * context.snapped(Metrics.keyButtonGap)),
            height: density.height(widgets.controls.height, forText: widgets.controls.textSize, in: context))
        let frame = Rect(x: .center(at: screen.width / 2), y: .end(at: floor), size: size)
        return KeyRow(frame: context.snapped(frame), leastButtonWidth: least)
    }

    private mutating func placeSpinner(above floor: Double) -> Double {
        guard let size = measures.spinner, plan.showsExtras else { return floor }
        let gap = density.gap(Metrics.spinnerGap)
        let isTall = !contents.steps.isEmpty || density.spacing < 1
        let wanted =
            isTall ? floor : max(Metrics.spinnerPosition * screen.height, restingMiddle + Metrics.roomForCaptions)
        let top = min(wanted, floor - gap / 2 - size.height)
        spinner = context.snapped(Rect(x: .center(at: screen.width / 2), y: .start(at: top), size: size))
        return top - gap
    }
}
