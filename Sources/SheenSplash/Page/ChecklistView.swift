import Sheen
import SheenModel

/// The steps of an installation. Where they do not all fit, it shows those around the one that is running.
final class ChecklistView: Layer {
    private final class Row: Layer {
        let step: Checklist.Row
        let sign: Layer
        let title: Label
        let detail: Label

        /// - Parameter wasDone: False has a tick draw itself.
        init(_ step: Checklist.Row, wasDone: Bool, theme: Theme) {
            func label(_ text: String, _ color: Color, _ alignment: TextAlignment) -> Label {
                let label = Label(text, style: TextStyle(color: color, alignment: alignment, lineSpacing: 1.2))
                label.shrinksToFit = true
                return label
            }
            self.step = step
            let isCurrent = step.state == .running || step.state == .failed
            let otherInk =
                step.state == .done
                ? theme.steps.doneColor ?? theme.message.color : theme.steps.waitingColor ?? theme.note.color
            let ink = isCurrent ? theme.steps.runningColor ?? theme.title.color : otherInk
            title = label(step.title, ink, .left)
            title.style.weight = isCurrent ? .bold : .regular
            detail = label(step.detail, theme.message.color, .right)
            switch step.state {
            case .done: sign = Badge(.tick, color: theme.successColor, drawsItself: !wasDone && !theme.reducesMotion)
            case .failed: sign = Badge(.cross, color: theme.failure.barColor)
            case .running: sign = Spinner(theme: theme)
            case .waiting:
                sign = Layer()
                sign.cornerRadius = 1e6
                sign.border = Border(.color(ink.withAlpha(0.6 * ink.alpha)), width: 1.5)
            }
            super.init()
            sublayers = [sign, title, detail]
        }
    }

    /// In message sizes: a step's text, and the distance between two steps.
    private static var textSize: Double { 1.25 }
    private static var pitch: Double { 2.8 }
    /// In text sizes: the sign, and the gaps beside the text.
    private static var signSide: Double { 1.3 }
    private static var gap: Double { 0.7 }

    private let theme: Theme
    private var rows: [Row] = []

    init(theme: Theme) { self.theme = theme }

    var count: Int { rows.count }

    func show(_ steps: [Checklist.Row], animated: Bool) {
        rows = steps.enumerated().map { index, step in
            let old = index < rows.count ? rows[index] : nil
            // A new detail must not restart the ring.
            guard let old, old.step.state == step.state, old.step.title == step.title else {
                return Row(step, wasDone: !animated, theme: theme)
            }
            old.detail.string = step.detail
            return old
        }
    }

    /// Gives each row its size, at a width from that range. Texts that are too long for it wrap, or else are cut.
    func measure(_ fit: Fit, widths: ClosedRange<Double>, wraps: Bool, in context: LayoutContext) {
        let unit = theme.steps.textSize.map { $0 / Self.textSize } ?? theme.message.size
        let size = fit.textSize(Self.textSize * unit, in: context)
        let pitch = fit.height(
            Self.pitch * unit, forText: Self.textSize * unit, in: context)
        let side = context.snapped(min(Self.signSide * size, pitch - 2))
        let gap = context.snapped(Self.gap * size)
        for row in rows {
            row.title.style.size = size
            row.detail.style.size = fit.textSize(unit, in: context)
        }
        let widest = rows.map { side + 2 * gap + $0.title.lineWidth(in: context) + $0.detail.lineWidth(in: context) }
            .max()
        bounds.width = context.snapped((widest ?? 0).clamped(to: widths))
        for row in rows {
            let line = Rect(x: side + gap, y: 0, width: bounds.width - side - gap, height: pitch)
            row.sign.frame = context.snapped(Rect(x: 0, y: (pitch - side) / 2, width: side, height: side))
            place(textsOf: row, on: line, gap: gap, wraps: wraps, in: context)
        }
    }

    /// That of so many rows, as they were last measured.
    func height(showing shown: Int) -> Double { window(of: shown).reduce(0) { $0 + $1.bounds.height } }

    func place(showing shown: Int, x: Pin, y: Pin, in context: LayoutContext) {
        let window = window(of: shown)
        var top = 0.0
        for row in window {
            row.frame.y = top
            top += row.bounds.height
        }
        sublayers = window.map { $0 as Layer }
        frame = context.snapped(Rect(x: x, y: y, size: Size(width: bounds.width, height: top)))
    }

    private func window(of shown: Int) -> ArraySlice<Row> {
        let current = rows.firstIndex { $0.step.state != .done } ?? rows.count
        return rows.dropFirst((current - shown / 2).clamped(to: 0...max(0, rows.count - shown))).prefix(shown)
    }

    /// The detail stands beside the name if both fit, and else under it.
    private func place(textsOf row: Row, on line: Rect, gap: Double, wraps: Bool, in context: LayoutContext) {
        let detailWidth = row.detail.lineWidth(in: context)
        let isBeside = row.title.lineWidth(in: context) + gap + detailWidth <= line.width + 1
        row.title.frame = line
        row.detail.frame = Rect(x: line.maxX - detailWidth, y: 0, width: detailWidth, height: line.height)
        row.detail.style.alignment = isBeside ? .right : .left
        row.detail.isHidden = !isBeside && !wraps
        var height = line.height
        if wraps && !isBeside {
            let margin = context.snapped((line.height - row.title.lineHeight(in: context)) / 2)
            row.title.place(x: .start(at: line.x), y: .start(at: margin), width: line.width, in: context)
            row.detail.place(x: .start(at: line.x), y: .start(at: row.title.frame.maxY), width: line.width, in: context)
            height = row.detail.frame.maxY + margin
        }
        row.frame = Rect(size: Size(width: line.maxX, height: height))
    }
}

extension Label {
    /// With room to spare for rounding.
    fileprivate func lineWidth(in context: LayoutContext) -> Double {
        string.isEmpty ? 0 : context.snapped(measure(width: .infinity, in: context).width + 1.5)
    }
}
