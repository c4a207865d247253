/// A height that a sheet rests at.
public enum SheetDetent: String, CaseIterable, Sendable {
    /// Half of the screen, unless the theme says otherwise.
    case medium
    /// All but a gap at the top.
    case large
}
