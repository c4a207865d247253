/// How much of a screen is on.
package enum DisplayPower: String, Sendable {
    case on, dimmed, off
}
