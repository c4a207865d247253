extension Array {
    /// The elements in order. Those that are equal keep theirs.
    ///
    /// Embedded Swift compiles the standard `sorted(by:)` anew for each use. With this, all uses share one sort.
    package func ordered(by precedes: (Element, Element) -> Bool) -> [Element] {
        sortedIndices(count: count) { precedes(self[$0], self[$1]) }.map { self[$0] }
    }
}

@inline(never)
private func sortedIndices(count: Int, by precedes: (Int, Int) -> Bool) -> [Int] { (0..<count).sorted(by: precedes) }
