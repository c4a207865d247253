/// The stages of a touch.
public enum TouchPhase: Sendable {
    /// The finger has come down.
    case began
    /// It has moved while down.
    case moved
    /// It has lifted.
    case ended
    /// It was lost or taken over, and must not count as a tap.
    case cancelled
}
