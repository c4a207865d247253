/// What an alert's buttons stand for. Buttons count from 1.
package struct ButtonRoles: Equatable {
    package let count: Int
    /// The button that Escape picks.
    package let cancel: Int?
    package let destructive: [Int]
    private let defaultButton: Int?

    package init(count: Int, default defaultButton: Int?, cancel: Int?, destructive: [Int]) {
        self.count = max(1, count)
        self.defaultButton = defaultButton
        self.cancel = cancel
        self.destructive = destructive
    }

    /// The button that starts with the focus, and that may be picked for a person who has let the time run out.
    /// Nil if all are destructive.
    package var harmless: Int? { defaultIfUnseen ?? (1...count).first { !destructive.contains($0) } }

    /// The button that may be picked for a person who has not even seen the question.
    package var defaultIfUnseen: Int? {
        [defaultButton, cancel, count == 1 ? 1 : nil].compactMap { $0 }.first {
            (1...count).contains($0) && !destructive.contains($0)
        }
    }
}
