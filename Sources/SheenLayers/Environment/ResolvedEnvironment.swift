import SheenValues

/// The environment in force for a layer. It is immutable, and layers that set nothing share their superlayer's.
package final class ResolvedEnvironment {
    package let values: Environment
    /// Nil for a layer that is in no screen, dialog or sheet.
    package let focus: Focus?
    /// Sheen's own words, in the language that is in force.
    package private(set) lazy var words: Words = {
        var words = values.style?.words ?? Words()
        words.setLanguage(closestTo: values.language ?? .english)
        return words
    }()

    private lazy var chosenLayout: KeyboardLayout? = values.keyboardLayout ?? values.language?.keyboardLayout

    package init(_ own: Environment = Environment(), focus: Focus? = nil, within outer: ResolvedEnvironment? = nil) {
        values = own.within(outer?.values ?? Environment())
        self.focus = focus ?? outer?.focus
    }

    /// The layout that a keyboard on the screen starts with.
    /// - Parameter console: The layout of the text console's keymap.
    package func keyboardLayout(console: KeyboardLayout?) -> KeyboardLayout {
        .first(chosen: chosenLayout, console: console, otherwise: nil)
    }
}
