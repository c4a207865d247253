extension Array {
    /// Finds the first element that passes `test`, by binary search. Every element after it must pass too.
    package func firstFromWhichAll(pass test: (Element) -> Bool) -> Element? {
        guard let last, test(last) else { return nil }
        var candidates = 0...count - 1
        while candidates.count > 1 {
            let middle = (candidates.lowerBound + candidates.upperBound) / 2
            candidates = test(self[middle]) ? candidates.lowerBound...middle : middle + 1...candidates.upperBound
        }
        return self[candidates.lowerBound]
    }
}
