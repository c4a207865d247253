/// A display's power state.
package enum DisplayPower: String, Sendable {
    case on, dimmed, off
}
