extension Array {
    /// The first element that passes a test which, once one has passed, all later ones pass. It takes few tests.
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
