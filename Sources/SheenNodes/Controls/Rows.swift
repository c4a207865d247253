// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenLayers
import SheenValues
import SheenWidgets

// The rows of a form.

/// A row that can be pressed.
/// - Parameters:
///   - title: At its leading side.
///   - detail: Faintly, at its trailing side.
///   - icon: Before the title.
///   - signs: After the detail, such as a lock.
///   - isSelected: For one of several choices: whether it has a tick.
///   - action: Called when it is pressed and let go.
public func Item(
    _ title: String, detail: String = "", icon: Icon? = nil, signs: [Icon] = [], isSelected: Bool? = nil,
    action: @escaping () -> Void
) -> Node {
    let described = Accessibility(
        isSelected == nil ? .button : .option, title, value: isSelected == true ? "selected" : detail)
    return item(
        described, title, detail: detail, icon: icon, signs: signs, isTicked: isSelected == true, action: action)
}

/// A row that shows a value, at the other end from its title.
public func Value(_ title: String, _ value: String) -> Node {
    captioned(title, described: Accessibility(.text, title, value: value)) { Text(value).faint() }
}

func item(
    _ described: Accessibility, _ title: String, detail: String, icon: Icon? = nil, signs: [Icon],
    isTicked: Bool = false,
    action: @escaping () -> Void
) -> Node {
    let update: (Pressable, inout NodeContext) -> Void = { control, context in
        control.cornerRadius = context.look.surfaces.cornerRadius
        context.sizing.minimumHeight = context.look.theme.list.rowHeight - 1
    }
    var node = pressable(described, tap: action, update: update) {
        Row(spacing: 8) {
            if let icon { Symbol(icon) }
            Text(title)
            Gap()
            if !detail.isEmpty { Text(detail).faint() }
            if isTicked { styled { Symbol(.check).color($0.accentInk) } }
            for sign in signs { Symbol(sign, size: 16).faint() }
        }
        .padding(Cell.margins)
    }
    node.isRow = true
    return node
}

/// A control with its title before it, or over it where both do not fit. With no title, it is the control alone.
/// - Parameter described: For a row whose content has no description of its own.
func captioned(_ title: String, described: Accessibility? = nil, @NodeBuilder control: () -> Node) -> Node {
    guard !title.isEmpty else { return control() }
    let both = Node(group: [Text(title).label(""), control()])
    return Node { context in
        let row = context.layer { CaptionedRow() }
        row.described = described
        context.fill(row, with: both, slot: .row)
        context.growth = .width
    }
}

private final class CaptionedRow: Layer {
    /// In points: between the two side by side, and one over the other.
    private static var gap: (across: Double, down: Double) { (12, 4) }
    /// The share of the width that a control which grows gets, and up to which a control stays beside any caption.
    private static var controlShare: Double { 0.55 }

    var described: Accessibility?

    override init() {
        super.init()
        reportsChanges = true
    }

    override var accessibility: Accessibility? { described }

    override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        let natural = parts.reduce(Self.gap.across) { $0 + $1.size(offering: .infinity, in: context).width }
        let width = min(width, natural.rounded(.up))
        return Size(width: width, height: frames(within: width, in: context).map { $0.maxY }.max() ?? 0)
    }

    override func firstBaseline(width: Double, in context: LayoutContext) -> Double? {
        guard let frame = frames(within: width, in: context).first else { return nil }
        return parts.first?.baseline(offering: frame.width, in: context).map { frame.y + $0 }
    }

    override func layout(in context: LayoutContext) {
        let frames = frames(within: bounds.width, in: context)
        let top = (bounds.height - (frames.map { $0.maxY }.max() ?? 0)) / 2
        for (part, frame) in zip(parts, frames) { part.frame = context.snapped(frame.offset(by: Point(x: 0, y: top))) }
    }

    private var parts: [Layer] { sublayers.filter { $0.takesRoom } }

    /// The frames of the caption and the control.
    private func frames(within width: Double, in context: LayoutContext) -> [Rect] {
        let parts = parts
        guard parts.count == 2 else { return [] }
        func size(_ part: Layer, _ room: Double) -> Size { part.size(offering: room, in: context) }
        let (caption, control) = (parts[0], parts[1])
        let (own, spare) = (size(control, .infinity).width, width - Self.gap.across - size(caption, .infinity).width)
        guard own <= max(spare, Self.controlShare * width) else {
            let above = Rect(size: Size(width: width, height: size(caption, width).height))
            let below = control.sizing.fillsWidth ? width : min(own, width)
            return [
                above, Rect(x: 0, y: above.maxY + Self.gap.down, width: below, height: size(control, below).height),
            ]
        }
        let controlWidth = context.snapped(
            control.sizing.fillsWidth ? max(own, min(spare, Self.controlShare * width)) : own)
        let captionWidth = max(0, width - Self.gap.across - controlWidth + 1)
        let heights = (caption: size(caption, captionWidth).height, control: size(control, controlWidth).height)
        let middle = Pin.center(at: max(heights.caption, heights.control) / 2)
        return [
            Rect(x: .start(at: 0), y: middle, size: Size(width: captionWidth, height: heights.caption)),
            Rect(x: .end(at: width), y: middle, size: Size(width: controlWidth, height: heights.control)),
        ]
    }
}
