extension String {
    /// The candidate that this is most likely a misspelling of, if any is close.
    package func nearest(in candidates: [String]) -> String? {
        let typed: [UInt8] = Array(utf8.prefix(40))
        func distance(to candidate: String) -> Int {
            var row: [Int] = Array(0...typed.count)
            for byte in candidate.utf8 {
                var diagonal: Int = row[0]
                row[0] += 1
                for index in typed.indices {
                    let above = row[index + 1]
                    row[index + 1] = Swift.min(row[index] + 1, above + 1, diagonal + (typed[index] == byte ? 0 : 1))
                    diagonal = above
                }
            }
            return row[typed.count]
        }
        return candidates.map { ($0, distance(to: $0)) }.filter {
            $0.1 <= Swift.max(2, typed.count / 3) && $0.1 < typed.count
        }.min { $0.1 < $1.1 }?.0
    }

    /// What to add to a message about an unknown name.
    package func suggestion(among candidates: [String]) -> String {
        nearest(in: candidates).map { "; did you mean \($0)?" } ?? ""
    }
}
