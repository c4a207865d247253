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
        let neighbours = parts.map { part in
            parts.filter { $0.isBeside(part) && $0.label.frame.overlaps(part.label.frame) }
        }
        for (part, others) in zip(parts, neighbours) where !others.isEmpty {
            let hasMiddle = parts.contains {
                $0.style.placement.anchor?.x == 0.5 && $0.style.placement.anchor?.y == part.style.placement.anchor?.y
            }
            for member in parts where member.label === part.label || member.isBeside(part) {
                member.place(fit, on: screen, share: hasMiddle ? 1 / 3 : 1 / 2, in: context)
            }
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
        let most = share * screen.width
        let room = min(
            style.width ?? .infinity,
            style.width != nil && share == 1 ? most : most - (share == 1 ? 2 : 1.5) * placement.marginX)
        label.limitLines(toFit: screen.height, in: context)
        var size = label.sizeThatFits(width: max(label.style.size, room), in: context)
        if style.width != nil { size.width = room }
        label.frame = context.snapped(placement.frame(of: size, on: screen))
    }

    /// Whether both keep to the same edge of the screen, at different places along it.
    private func isBeside(_ other: TextPart) -> Bool {
        guard let own = style.placement.anchor, let others = other.style.placement.anchor else { return false }
        return own.y == others.y && own.x != others.x && !label.string.isEmpty && !other.label.string.isEmpty
            && style.placement.x == nil && other.style.placement.x == nil
    }
}
