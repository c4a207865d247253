/// The keys that a keyboard on the screen is showing.
package enum KeyboardPage: String, Sendable {
    case lower, upper, symbols
}
