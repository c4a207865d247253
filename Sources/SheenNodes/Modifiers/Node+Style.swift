import SheenLayers
import SheenRaster
import SheenText
import SheenValues
import SheenWidgets

// The modifiers for colours, fonts, backgrounds, themes and languages.

/// The sizes and weights of text, which follow the theme.
public enum TextRole: Sendable {
    /// For a figure that is read from afar.
    case large
    /// For a page's heading.
    case title
    /// For the heading of a part.
    case headline
    /// For running text.
    case body
    /// For small print.
    case caption

    /// The size, as a multiple of running text's, and the weight.
    fileprivate var font: (scale: Double, weight: FontWeight) {
        switch self {
        case .large: (2.6, .bold)
        case .title: (1.5, .bold)
        case .headline: (1.15, .bold)
        case .body: (1, .regular)
        case .caption: (0.85, .regular)
        }
    }
}

extension Node {
    /// This node with all its text and icons at one of the theme's sizes.
    public func font(_ role: TextRole) -> Node {
        inheriting { ($0.textSize, $0.weight) = (role.font.scale * $0.look.textSize, role.font.weight) }
    }

    /// This node with all its text at that size in points, that weight or in those fonts. What is nil is inherited.
    public func font(size: Double? = nil, weight: FontWeight? = nil, family: FontFamily? = nil) -> Node {
        inheriting {
            ($0.textSize, $0.weight, $0.fonts) = (size ?? $0.textSize, weight ?? $0.weight, family ?? $0.fonts)
        }
    }

    /// This node with digits of their natural widths. By default all are equally wide, so that figures do not jitter.
    public func proportionalDigits() -> Node { inheriting { $0.hasTabularDigits = false } }

    /// This node with the lines of its texts at one side, or centred.
    public func textAlignment(_ alignment: TextAlignment) -> Node { inheriting { $0.alignment = alignment } }

    /// This node with its texts cut by an ellipsis after so many lines.
    public func lineLimit(_ lines: Int) -> Node { inheriting { $0.lineLimit = max(1, lines) } }

    /// This node with its texts, icons, gauges, charts and bars in that colour. With nil, they have the theme's.
    public func color(_ color: Color?) -> Node { inheriting { $0.color = color } }

    /// This node in the theme's colour for text that matters less.
    public func faint() -> Node { inheriting { $0.color = $0.look.faintInk } }

    /// This node on a rounded rectangle, which it is clipped to.
    /// - Parameters:
    ///   - color: A new one is blended in.
    ///   - cornerRadius: In points.
    ///   - blur: How much all that lies behind it is blurred, as by frosted glass. See ``Layer/backdropBlur``.
    public func background(_ color: Color, cornerRadius: Double = 0, blur: Double = 0) -> Node {
        wrapped { box, context in
            box.$fill.move(to: .color(color), animated: context.isAnimated)
            (box.cornerRadius, box.clipsToBounds, box.backdropBlur) = (cornerRadius, cornerRadius > 0, blur)
        }
    }

    /// This node on a card in the theme's ``Theme/surfaces``.
    public func card(padding: Double = 12) -> Node {
        wrapped { box, context in
            box.padding = Insets(all: padding)
            box.takeSurface(of: context.look)
            box.clipsToBounds = padding < box.cornerRadius / 3
        }
    }

    /// This node in another theme, and on that theme's background.
    public func theme(_ theme: Theme) -> Node {
        wrapped { box, context in
            box.environment.theme = theme
            box.fill = theme.background.fill
            context.enter(box.environment)
        }
    }

    /// This node in another language, which also gives it its direction.
    public func language(_ language: Language?) -> Node {
        wrapped { box, context in
            box.environment.language = language
            context.enter(box.environment)
        }
    }

    /// This node in one direction whatever the language is, as a keypad or a map must be.
    public func layoutDirection(_ direction: LayoutDirection) -> Node {
        wrapped { box, _ in box.layoutDirection = direction }
    }

    func inheriting(_ change: @escaping (inout Scope.Values) -> Void) -> Node { modified { $0.changeScope(change) } }
}

extension NodeContext {
    /// Has the nodes within this one take their look from an environment. It uses the node's state.
    fileprivate mutating func enter(_ own: Environment) {
        let environment = own.within(look.environment)
        let cached = state { Look(environment) }
        if cached.wrappedValue.environment != environment { cached.wrappedValue = Look(environment) }
        changeScope { $0.look = cached.wrappedValue }
    }
}

extension Layer {
    func takeSurface(of look: Look) {
        (fill, border, cornerRadius) = (.color(look.surfaces.color), look.outline, look.surfaces.cornerRadius)
    }
}
