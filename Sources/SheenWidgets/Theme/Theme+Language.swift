import SheenLayers

extension Theme {
    /// Sets the language of Sheen's own words, such as OK and Shift, and the layout of the keyboard on the screen.
    ///
    /// Without it the words are English, and the keyboard follows the text console's keymap.
    /// - Parameter code: Such as `de` or `pt-BR`, or a locale such as `fr_FR.UTF-8`.
    /// - Throws: A ``SheenError`` that lists the languages, if there are no words for this one.
    public mutating func setLanguage(_ code: String) throws(SheenError) {
        guard let wanted = Language(code) else {
            throw SheenError("\(code.excerpt) is not a language's code, such as de")
        }
        guard words.closest(to: wanted) != nil else { throw SheenError(words.complaint(about: wanted)) }
        words.speak(closestTo: wanted)
    }
}
