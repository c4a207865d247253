import Sheen

/// One of a theme's labels, or the slides' caption.
struct TextPart {
    let style: Theme.Text
    let label: Label

    init(_ style: Theme.Text, usualColor: Color) {
        let alignment = style.alignment ?? style.placement.alignment ?? .center
        self.style = style
        label = Label(
            style: TextStyle(
                size: style.size, color: style.color ?? usualColor, weight: style.isBold ? .bold : .regular,
                alignment: alignment))
    }

    /// Places them all. Those that would run into each other from different anchors share the screen's width.
    static func place(_ parts: [TextPart], _ fit: Fit, on screen: Size, in context: LayoutContext) {
        for part in parts { part.place(fit, on: screen, in: context) }
        for height in [0, 0.5, 1] {
            let row = parts.filter { $0.rowAnchor?.y == height }
            // From the left to the right, what each anchor's labels reach across.
            let spans: [ClosedRange<Double>] = [0, 0.5, 1].compactMap { side in
                let frames = row.filter { $0.rowAnchor?.x == side }.map { $0.label.frame }
                guard let left = frames.map({ $0.x }).min() else { return nil }
                return left...frames.reduce(left) { max($0, $1.maxX) }
            }
            guard zip(spans, spans.dropFirst()).contains(where: { $0.upperBound > $1.lowerBound }) else { continue }
            let share: Double = row.contains { $0.rowAnchor?.x == 0.5 } ? 1 / 3 : 1 / 2
            for part in row { part.place(fit, on: screen, share: share, in: context) }
        }
    }

    /// - Parameter share: The most that it may take of the screen's width, with its margins.
    func place(_ fit: Fit = .usual, on screen: Size, share: Double = 1, in context: LayoutContext) {
        var placement = style.placement
        placement.marginX *= fit.zoom
        placement.marginY *= fit.zoom
        placement.offset = placement.offset * fit.zoom
        label.style.size = fit.textSize(style.size, in: context)
        label.style.lineSpacing = fit.lineSpacing(TextStyle().lineSpacing)
        // Two neighbours share the margin between them.
        let room =
            share < 1
            ? min(style.width ?? .infinity, share * screen.width - 1.5 * placement.marginX)
            : min(style.width ?? screen.width - 2 * placement.marginX, screen.width)
        label.limitLines(toFit: screen.height, in: context)
        var size = label.sizeThatFits(width: max(label.style.size, room), in: context)
        if style.width != nil { size.width = room }
        label.frame = context.snapped(placement.frame(of: size, on: screen))
    }

    /// Its anchor, if it has a text and nothing else places it. It then stands in a row with others of that height.
    private var rowAnchor: Point? {
        let placement = style.placement
        let isPlain = placement.x == nil && placement.y == nil && placement.offset == .zero
        return isPlain && !label.string.isEmpty ? placement.anchor : nil
    }
}
