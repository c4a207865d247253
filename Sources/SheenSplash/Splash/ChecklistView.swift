import SheenLayers
import SheenModel
import SheenNodes
import SheenRaster
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

/// The steps of an installation.
final class ChecklistView: Layer {
    private final class Row: Layer {
        let step: Checklist.Row
        let sign: Layer
        let title: Label
        let detail: Label

        /// - Parameter wasDone: False animates the drawing of a done step's tick.
        init(_ step: Checklist.Row, wasDone: Bool, theme: SplashTheme) {
            func label(_ text: String, _ color: Color, _ alignment: TextAlignment) -> Label {
                Label(text, style: TextStyle(color: color, alignment: alignment, lineSpacing: 1.2))
            }
            self.step = step
            let isCurrent = step.state == .running || step.state == .failed
            let otherInk =
                step.state == .done
                ? theme.steps.doneColor ?? theme.widgets.message.color
                : theme.steps.waitingColor ?? theme.widgets.note.color
            let ink = isCurrent ? theme.steps.runningColor ?? theme.widgets.title.color : otherInk
            title = label(step.title, ink, .left)
            title.style.weight = isCurrent ? .bold : .regular
            detail = label(step.detail, theme.widgets.message.color, .right)
            switch step.state {
            case .done:
                sign = Badge(
                    .tick, color: theme.widgets.successColor, drawsItself: !wasDone && !theme.widgets.reducesMotion)
            case .failed: sign = Badge(.cross, color: theme.widgets.failure.barColor)
            case .running: sign = Spinner()
            case .waiting:
                sign = Layer()
                sign.cornerRadius = 1e6
                sign.border = Border(.color(ink.withAlpha(0.6 * ink.alpha)), width: 1.5)
            }
            super.init()
            sublayers = [sign, title, detail]
        }
    }

    private let theme: SplashTheme
    private let tree: NodeTree = NodeTree()
    private var rows: [Row] = []

    init(theme: SplashTheme) { self.theme = theme }

    var steps: [ChecklistLayout.Step] {
        rows.map { row in
            ChecklistLayout.Step(
                isDone: row.step.state == .done, title: (TextRuler(for: row.title), row.title.style),
                detail: (TextRuler(for: row.detail), row.detail.style))
        }
    }

    func show(_ steps: [Checklist.Row], animated: Bool) {
        // A step gets a new row with each new state. A new detail must not restart its ring.
        let nodes = steps.map { step in
            Node { [theme] in $0.layer { Row(step, wasDone: !animated, theme: theme) }.detail.string = step.detail }
                .id(step.state.rawValue + " " + step.title)
        }
        tree.show(Node(group: nodes), in: self, animated: animated)
        rows = tree.layers.compactMap { $0 as? Row }
    }

    func apply(_ layout: ChecklistLayout, showing shown: Int, in area: Rect) {
        var top = 0.0
        for index in layout.window(of: shown) {
            let (row, place) = (rows[index], layout.rows[index])
            row.frame = Rect(x: 0, y: top, width: layout.width, height: place.height)
            row.sign.frame = place.sign
            place.title.apply(to: row.title)
            place.detail.apply(to: row.detail)
            top += place.height
        }
        sublayers = layout.window(of: shown).map { rows[$0] }
        (frame, isHidden) = (area, shown == 0)
    }
}
