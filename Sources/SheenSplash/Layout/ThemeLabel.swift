import SheenLayers
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

/// One of a theme's labels, or the slides' caption, where the theme puts it.
struct ThemeLabel {
    let style: SplashTheme.Text
    var box: TextBox

    init(
        _ style: SplashTheme.Text, _ ruler: TextRuler, usualColor: Color, _ density: Density = .usual, on screen: Size,
        in context: LayoutContext
    ) {
        self.style = style
        var placement = style.placement
        placement.marginX *= density.zoom
        placement.marginY *= density.zoom
        placement.offset = placement.offset * density.zoom
        let textStyle = TextStyle(
            size: density.textSize(style.size, in: context), color: style.color ?? usualColor,
            weight: style.isBold ? .bold : .regular, alignment: style.alignment ?? placement.alignment ?? .center,
            lineSpacing: density.lineSpacing(TextStyle().lineSpacing))
        box = TextBox(ruler, style: textStyle, in: context)
        box.limitLines(toFit: screen.height)
        let room = min(style.width ?? screen.width - 2 * placement.marginX, screen.width)
        var size = box.frameSize(within: max(textStyle.size, room))
        if style.width != nil { size.width = room }
        box.frame = context.snapped(placement.frame(of: size, on: screen))
    }

    /// The label's anchor, if it has text and nothing else places it. Labels whose anchors have the same y form a row.
    fileprivate var rowAnchor: Point? {
        let placement = style.placement
        let isPlain = placement.x == nil && placement.y == nil && placement.offset == .zero
        return isPlain && !box.string.isEmpty ? placement.anchor : nil
    }
}

extension [ThemeLabel] {
    /// Stacks labels vertically where labels from different anchors would run into each other.
    mutating func stackThoseTooWide() {
        for height in [0, 0.5, 1] {
            let groups = [0, 0.5, 1].map { side in indices.filter { self[$0].rowAnchor == Point(x: side, y: height) } }
                .filter { !$0.isEmpty }
            let areTooWide = zip(groups, groups.dropFirst()).contains { left, right in
                // With less than an em between them, two texts would read as one.
                let end = left.map { self[$0].box.frame.maxX + self[$0].box.style.size }.max() ?? 0
                return end > right.map { self[$0].box.frame.x }.min() ?? 0
            }
            guard areTooWide else { continue }
            // Left-to-right order becomes top-to-bottom order.
            var shift = 0.0
            for group in height == 1 ? groups.reversed() : groups {
                for index in group { self[index].box.frame.y += height == 1 ? -shift : shift }
                shift += group.map { self[$0].box.frame.height }.max() ?? 0
            }
        }
    }

    /// Moves the top or bottom row of labels inwards, clear of a picture there, if any label crosses the picture's
    /// edge.
    /// A theme may mean a label to lie wholly on the picture.
    mutating func move(clearOf picture: Rect, atTop: Bool, in context: LayoutContext) {
        let row = indices.filter { self[$0].rowAnchor?.y == (atTop ? 0 : 1) }
        let boxes = row.map { self[$0].box }
        guard boxes.compactMap({ $0.outline.lines }).contains(where: { $0.overlaps(picture) && !picture.surrounds($0) })
        else { return }
        let gap = (boxes.map { $0.style.size }.max() ?? 0) / 4
        let depth = boxes.map { atTop ? picture.maxY - $0.frame.y : $0.frame.maxY - picture.y }.max() ?? 0
        for index in row { self[index].box.frame.y += context.snapped(atTop ? depth + gap : -depth - gap) }
    }
}
