import SheenValues

/// What a layer hands down to all that it holds: a theme, a language and a keyboard. What is nil is inherited.
///
/// Any of it can change while the screen shows. The layers stay, with their focus and their scroll positions.
///
/// ```swift
/// sidebar.environment.theme = .light
/// screen.environment.language = Language("ar")
/// ```
public struct Environment: Equatable {
    /// The language of Sheen's own words, such as OK and Shift, which are English if Sheen has no translation.
    ///
    /// The layout's direction and the keyboard follow the language, unless they are set too.
    public var language: Language?
    /// The layout that the keyboard on the screen starts with. With no language either, it is the text console's.
    public var keyboardLayout: KeyboardLayout?
    /// Whether text is typed on a keyboard on the screen. By default it is where the screen is worked by touch.
    public var showsKeyboard: Bool?
    /// For labels with no colour of their own. By default it is the theme's, and white where there is no theme.
    public var textColor: Color?
    package var style: (any Style)?
    /// The screen's `ScreenLink`, whose type plain layers do not know.
    package var screen: AnyObject?

    /// An environment that inherits everything.
    public init() {}

    /// This environment, with the values that it leaves nil taken from `outer`.
    package func within(_ outer: Environment) -> Environment {
        var result = self
        result.language = language ?? outer.language
        result.keyboardLayout = keyboardLayout ?? outer.keyboardLayout
        result.showsKeyboard = showsKeyboard ?? outer.showsKeyboard
        result.textColor = textColor ?? style?.textColor ?? outer.textColor
        result.style = style ?? outer.style
        result.screen = screen ?? outer.screen
        return result
    }

    /// Whether both environments set the same values.
    public static func == (a: Environment, b: Environment) -> Bool {
        a.language == b.language && a.keyboardLayout == b.keyboardLayout && a.showsKeyboard == b.showsKeyboard
            && a.textColor == b.textColor && a.style === b.style && a.screen === b.screen
    }
}

/// A theme, as far as plain layers know it. The widgets have the rest.
package protocol Style: AnyObject {
    var words: Words { get }
    /// Nil leaves the labels' colour as it is inherited.
    var textColor: Color? { get }
}

/// What a layer is told in ``Layer/environmentDidChange(_:)``.
public struct EnvironmentChange {
    /// The environment before the change. Nil in the first call, which comes from a widget's initializer.
    package let old: ResolvedEnvironment?
    package let new: ResolvedEnvironment

    /// The language that is now in force, if one has been set.
    public var language: Language? { new.values.language }
}
