import SheenValues

/// What keys do to a slider or a stepper that has the focus.
///
/// Left and Right change the number at once. A device with two or three buttons has neither, so there Enter starts a
/// draft, Up and Down change it, and Enter takes it. The draft goes round from one end to the other, which is why
/// nothing may act on it.
package struct NumberBehavior: Equatable {
    package enum Action: Equatable {
        /// The draft has begun, changed or been dropped.
        case showDraft
        case commit(Double)
    }

    /// The number that shows in place of the control's own.
    package private(set) var draft: Double?

    package init() {}

    /// Nil for a key that is not the control's.
    /// - Parameter wraps: Whether Left and Right go round too, as hours do.
    package mutating func handle(_ key: Key, value: Double, on scale: NumberScale, wraps: Bool = false) -> Action? {
        switch key {
        case .left, .right:
            return .commit(scale.number(after: draft.take() ?? value, direction: key == .left ? -1 : 1, wraps: wraps))
        case .up, .down:
            guard let number = draft else { return nil }
            draft = scale.number(after: number, direction: key == .up ? 1 : -1, wraps: true)
        case .escape:
            guard draft.take() != nil else { return nil }
        default:
            guard key.activates else { return nil }
            if let number = draft.take() { return .commit(number) }
            draft = value
        }
        return .showDraft
    }
}
