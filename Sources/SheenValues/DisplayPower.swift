/// A display's power state.
public enum DisplayPower: String, Sendable {
    /// As bright as it has been set to be.
    case on
    /// Darker, by its backlight if it has one. Repeating animations pause.
    case dimmed
    /// Dark, and drawing nothing.
    case off
}
