import SheenLayers
import SheenText
import SheenValues

/// Wraps a theme for the environment. Layers share the object, and compare its identity to detect a new theme.
final class ThemeStyle: Style, Sendable {
    static let `default`: ThemeStyle = ThemeStyle(.default, colorsLabels: false)

    let theme: Theme
    let textColor: Color?

    init(_ theme: Theme, colorsLabels: Bool) {
        self.theme = theme
        textColor = colorsLabels ? theme.title.color : nil
    }

    var words: Words { theme.words }
}

extension Environment {
    /// The look of the widgets, and the colour of labels that have none of their own.
    public var theme: Theme? {
        get { themeStyle?.theme }
        set { if newValue != theme { style = newValue.map { ThemeStyle($0, colorsLabels: true) } } }
    }

    /// The environment of a widget that was made with that theme, or with none.
    ///
    /// Labels within the widget keep their colour, since they lie on the widget and not on the theme's background.
    package init(ofWidgetWith theme: Theme?) {
        self.init()
        style = theme.map { ThemeStyle($0, colorsLabels: false) }
    }

    /// The theme's fonts, with the forms of Chinese characters that the language has.
    package var fontChoice: FontChoice {
        var choice = theme?.fonts ?? FontChoice()
        choice.hanForms = HanForms(for: language ?? .english)
        return choice
    }

    /// The style as a `ThemeStyle`. The unchecked cast is safe, since no other type conforms to `Style`.
    fileprivate var themeStyle: ThemeStyle? { style.map { unsafeDowncast($0 as AnyObject, to: ThemeStyle.self) } }
}

extension ResolvedEnvironment {
    /// Inlined, reading one value of it does not copy all the others.
    @inline(__always)
    package var theme: Theme { themeStyle.theme }

    fileprivate var themeStyle: ThemeStyle { values.themeStyle ?? .default }
}

extension Layer {
    /// The theme that it has been given or has inherited.
    @inline(__always)
    package final var themeInForce: Theme { inherited.theme }

    /// Sheen's own words, in the language that is in force.
    package final var words: Words { inherited.words }
}

extension EnvironmentChange {
    /// The theme that is now in force.
    public var theme: Theme { new.themeStyle.theme }

    /// Whether ``theme`` is another theme than before, or the layer's first.
    public var hasNewTheme: Bool { old?.themeStyle !== new.themeStyle }

    /// Gives a property the new theme's value, unless a program has set it to something other than the old theme's.
    package func follow<Value: Equatable>(_ property: inout Value, _ read: (Theme) -> Value) {
        if isFromOldTheme(property, read) { property = read(theme) }
    }

    /// Does the same for an animated property. A running animation goes on unless the theme replaces its target.
    package func follow<Value>(_ property: inout Animated<Value>, _ read: (Theme) -> Value) {
        if isFromOldTheme(property.target, read) { property.wrappedValue = read(theme) }
    }

    private func isFromOldTheme<Value: Equatable>(_ value: Value, _ read: (Theme) -> Value) -> Bool {
        guard let old else { return true }
        return hasNewTheme && value == read(old.themeStyle.theme) && value != read(theme)
    }
}
