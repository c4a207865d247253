// The standard's score for what would mislead a reader. The mask with the lowest score is used.
extension QRMatrix {
    var penalty: Int {
        var total = blockPenalty + balancePenalty
        for line in 0..<side {
            total += Self.penalty(ofRuns: runs(from: line * side, step: 1))
            total += Self.penalty(ofRuns: runs(from: line, step: side))
        }
        return total
    }

    /// For squares of two by two modules in one colour.
    private var blockPenalty: Int {
        var count = 0
        for y in 1..<side {
            for index in y * side + 1..<(y + 1) * side where isDark[index] == isDark[index - 1] {
                if isDark[index] == isDark[index - side] && isDark[index] == isDark[index - side - 1] { count += 1 }
            }
        }
        return 3 * count
    }

    /// For each five percent by which the dark modules are not half of all.
    private var balancePenalty: Int {
        let percent = (100 * isDark.count { $0 } + isDark.count / 2) / isDark.count
        return abs(percent - 50) / 5 * 10
    }

    /// The lengths of a line's light and dark runs in turn. The first and the last are light, and may be empty.
    private func runs(from start: Int, step: Int) -> [Int] {
        var lengths = [0]
        for place in 0..<side {
            if isDark[start + place * step] != (lengths.count % 2 == 0) { lengths.append(0) }
            lengths[lengths.count - 1] += 1
        }
        return lengths.count % 2 == 0 ? lengths + [0] : lengths
    }

    /// For long runs, and for runs in a finder pattern's ratio of 1:1:3:1:1 that have a light area on one side.
    private static func penalty(ofRuns runs: [Int]) -> Int {
        var total = runs.reduce(0) { $0 + ($1 >= 5 ? $1 - 2 : 0) }
        for middle in stride(from: 3, to: runs.count - 3, by: 2) where runs[middle] % 3 == 0 {
            let unit = runs[middle] / 3
            guard [-2, -1, 1, 2].allSatisfy({ runs[middle + $0] == unit }) else { continue }
            let isAtAnEnd = middle == 3 || middle == runs.count - 4
            if isAtAnEnd || max(runs[middle - 3], runs[middle + 3]) >= 4 * unit { total += 40 }
        }
        return total
    }
}
