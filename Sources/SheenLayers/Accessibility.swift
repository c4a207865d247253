/// What a layer is to a test or a screen reader: its kind, its name and its state.
public struct Accessibility: Equatable, Sendable {
    /// The kinds of thing on a screen.
    public enum Role: String, Sendable {
        /// Something to read or look at.
        case text, image, progress, chart
        /// Something to press.
        case button, link, tab, option
        /// Something with a value that a person can change.
        case toggle, slider, stepper, field, picker, pager
        /// Something whose contents are listed after it.
        case list, group

        /// Whether the texts within a layer of this role stand for themselves, and are no part of its label.
        package var isContainer: Bool { self == .list || self == .group }
    }

    /// Its kind.
    public var role: Role
    /// Its name. If this is empty, the texts within the layer stand in for it.
    public var label: String
    /// Its state in words, such as `on`, `selected` or `16 A`. It is never a secret.
    public var value: String

    /// A description with that role, label and value.
    public init(_ role: Role, _ label: String = "", value: String = "") {
        self.role = role
        self.label = label
        self.value = value
    }
}
