/// One line of the checklist.
package struct ChecklistStep: Equatable, Sendable {
    package let title: String
    /// The step's share of the bar, relative to the other steps' weights.
    package let weight: Double

    package init(_ title: String, weight: Double = 1) {
        self.title = title
        self.weight = weight
    }
}
