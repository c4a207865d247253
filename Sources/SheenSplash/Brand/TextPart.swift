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

    func place(on screen: Size, in context: LayoutContext) {
        let room = min(style.width ?? screen.width - 2 * style.placement.marginX, screen.width)
        label.limitLines(toFit: screen.height, in: context)
        var size = label.sizeThatFits(width: max(style.size, room), in: context)
        if style.width != nil { size.width = room }
        label.frame = context.snapped(style.placement.frame(of: size, on: screen))
    }
}
