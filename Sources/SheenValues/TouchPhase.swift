/// The stages of a touch.
public enum TouchPhase: Sendable {
    case began
    case moved
    case ended
    /// It was lost or taken over, and must not count as a tap.
    case cancelled
}
