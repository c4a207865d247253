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

    /// Places them all. Those that would run into each other from different anchors stand one over the other.
    static func place(_ parts: [TextPart], _ fit: Fit, on screen: Size, in context: LayoutContext) {
        for part in parts { part.place(fit, on: screen, in: context) }
        for height in [0, 0.5, 1] {
            let row = parts.filter { $0.rowAnchor?.y == height }
            let groups = [0, 0.5, 1].map { side in row.filter { $0.rowAnchor?.x == side }.map { $0.label } }.filter {
                !$0.isEmpty
            }
            let areTooWide = zip(groups, groups.dropFirst()).contains { left, right in
                // With less than an em between them, two texts would read as one.
                left.map { $0.frame.maxX + $0.style.size }.max() ?? 0 > right.map { $0.frame.x }.min() ?? 0
            }
            guard areTooWide else { continue }
            // They read from the left to the right, and then from the top down.
            var shift = 0.0
            for group in height == 1 ? groups.reversed() : groups {
                for label in group { label.frame.y += height == 1 ? -shift : shift }
                shift += group.map { $0.frame.height }.max() ?? 0
            }
        }
    }

    /// Moves the labels along the top or the bottom to the inner side of a picture there, if one lies across its edge.
    /// A theme may mean a label to lie wholly on the picture.
    static func move(_ parts: [TextPart], clearOf picture: Rect, atTop: Bool, in context: LayoutContext) {
        let row = parts.filter { $0.rowAnchor?.y == (atTop ? 0 : 1) }.map { $0.label }
        for label in row { label.layout(in: context) }
        let inks = row.compactMap { $0.linesFrame(in: context) }
        guard inks.contains(where: { $0.overlaps(picture) && !picture.surrounds($0) }) else { return }
        let gap = (row.map { $0.style.size }.max() ?? 0) / 4
        let depth = row.map { atTop ? picture.maxY - $0.frame.y : $0.frame.maxY - picture.y }.max() ?? 0
        for label in row { label.frame.y += context.snapped(atTop ? depth + gap : -depth - gap) }
    }

    func place(_ fit: Fit = .usual, on screen: Size, in context: LayoutContext) {
        var placement = style.placement
        placement.marginX *= fit.zoom
        placement.marginY *= fit.zoom
        placement.offset = placement.offset * fit.zoom
        label.style.size = fit.textSize(style.size, in: context)
        label.style.lineSpacing = fit.lineSpacing(TextStyle().lineSpacing)
        let room = min(style.width ?? screen.width - 2 * placement.marginX, screen.width)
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
