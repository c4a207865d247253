// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenLayers
import SheenRaster
import SheenText
import SheenValues
import SheenWidgets

/// Text as it is given, which wraps to its room.
public func Text(_ string: String) -> Node {
    Node { context in
        let label = context.layer { Label() }
        label.string = string
        label.follow(context.scope)
    }
}

/// Text in spans that each have their own look. They are ordered and wrapped as one text.
/// - Parameters:
///   - spans: They take from the node whatever they do not set.
///   - onLink: Called with the target of a link that is pressed.
public func Text(_ spans: [TextSpan], onLink: ((String) -> Void)? = nil) -> Node {
    Node { context in
        let text = context.layer { LinkedText() }
        text.label.spans = spans
        text.label.follow(context.scope)
        (text.label.linkColor, text.onLink) = (context.look.accentInk, onLink)
    }
}

/// Text with `**bold**`, `*italic*` and `[links](target)`.
public func Text(markdown: String, onLink: ((String) -> Void)? = nil) -> Node {
    Text([TextSpan](markdown: markdown), onLink: onLink)
}

/// An icon in the colour of text. By default it is a little higher than a line of that.
public func Symbol(_ icon: Icon, size: Double? = nil) -> Node {
    Node { context in
        let (view, scope) = (context.layer { IconView(icon) }, context.scope)
        view.sign.icon = icon
        view.sign.stroke?.fill = .color(scope.ink)
        view.side = size ?? 1.4 * (scope.values.textSize ?? scope.look.textSize)
    }
}

extension Label {
    fileprivate func follow(_ scope: Scope) {
        style = scope.textStyle
        lineLimit = scope.values.lineLimit
        fonts = scope.values.fonts
    }
}

/// A label with a control over each of its links.
private final class LinkedText: OverlayStack {
    let label: Label = Label()
    var onLink: ((String) -> Void)? { didSet { setNeedsLayout() } }

    private var controls: [Pressable] = []

    init() {
        super.init([label])
        reportsChanges = true
    }

    override func layout(in context: LayoutContext) {
        super.layout(in: context)
        label.layout(in: context)
        // A link that wraps has a control on each line, of which only the first is named and gets the focus.
        let parts = onLink == nil ? [] : label.links.flatMap { link in link.frames.indices.map { (link, $0) } }
        controls = parts.indices.map { $0 < controls.count ? controls[$0] : Pressable() }
        for (control, (link, line)) in zip(controls, parts) {
            (control.isOutOfFlow, control.takesFocus, control.cornerRadius) = (true, line == 0, 4)
            control.described = line == 0 ? Accessibility(.link, link.text) : nil
            control.frame = link.frames[line].offset(by: label.frame.origin).inset(
                by: Insets(sides: -3, topAndBottom: -2))
            control.ringColor = label.linkColor ?? .clear
            control.pressColor = control.ringColor.withAlpha(0.2)
            control.handlers.tap = { [onLink] in onLink?(link.target) }
        }
        sublayers = [label as Layer] + controls.map { $0 as Layer }
    }
}
