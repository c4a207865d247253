extension Array {
    /// As `sorted(by:)`, of which Embedded Swift would compile some kilobytes afresh for each call.
    package func ordered(by precedes: (Element, Element) -> Bool) -> [Element] {
        sortedIndices(count) { precedes(self[$0], self[$1]) }.map { self[$0] }
    }
}

/// Unoptimised, so that it is not specialised for each closure either.
@inline(never) @_optimize(none)
private func sortedIndices(_ count: Int, by precedes: (Int, Int) -> Bool) -> [Int] { (0..<count).sorted(by: precedes) }
