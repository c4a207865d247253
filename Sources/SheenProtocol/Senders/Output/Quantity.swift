import SheenBase

/// A number in a tool's line, with its unit: `345`, `1,200`, `12.5 %`, `40 MB` or `1.2MiB/s`.
struct Quantity {
    enum Unit {
        case plain, percent, bytes, bytesPerSecond
    }

    /// The number as it is written, before ``scale`` is applied.
    let number: Double
    let unit: Unit
    /// How many of its ``unit`` the written one holds, such as 1,024 for KiB.
    let scale: Double
    /// Where it stands among the line's bytes, with its unit.
    let range: Range<Int>

    var value: Double { number * scale }

    /// The quantities in a line, from left to right. Digits within a word, as in `x86` or `1.2.3`, do not count.
    /// - Parameter kilo: What the k of kB stands for. KiB and a bare K are always 1,024.
    static func all(in line: [UInt8], kilo: Double = 1000) -> [Quantity] {
        var found: [Quantity] = []
        var start = 0
        while start < line.count {
            var digits = line[start...].prefix { $0.isDigit || ".,".utf8.contains($0) }
            guard digits.first?.isDigit == true else {
                start += 1
                continue
            }
            while digits.last?.isDigit == false { digits.removeLast() }
            if start == 0 || !line[start - 1].isLetter, let number = number(from: digits) {
                let (unit, scale, end) = unit(startingAt: line[digits.endIndex...], kilo: kilo)
                found.append(Quantity(number: number, unit: unit, scale: scale, range: start..<end))
            }
            start = digits.endIndex
        }
        return found
    }

    /// The first value in a word, whatever its unit, for tools whose k is 1,024.
    static func binaryValue(in word: String) -> Double? { all(in: Array(word.utf8), kilo: 1024).first?.value }

    /// A comma before exactly three digits groups thousands, and any other is a decimal one.
    private static func number(from digits: ArraySlice<UInt8>) -> Double? {
        let groups = digits.split(separator: UInt8(ascii: ","))
        let isGrouped = groups.dropFirst().allSatisfy { $0.prefix { $0.isDigit }.count == 3 }
        return Double(decimal: String(utf8: isGrouped ? Array(groups.joined()) : Array(digits)))
    }

    private static func unit(startingAt rest: ArraySlice<UInt8>, kilo: Double) -> (Unit, scale: Double, end: Int) {
        // GLib puts a no-break space before a unit, which becomes a question mark in the C locale.
        let gap = [" ", "\u{A0}", "\u{202F}", "?"].first { rest.starts(with: $0.utf8) }?.utf8.count ?? 0
        if rest.dropFirst(gap).first == UInt8(ascii: "%") { return (.percent, 1, rest.startIndex + gap + 1) }
        let name = rest.dropFirst(gap).prefix { $0.isLetter }
        guard let scale = bytes(in: name, isAttached: gap == 0, kilo: kilo) else { return (.plain, 1, rest.startIndex) }
        let periods: [(name: String, seconds: Double)] = [("/sec", 1), ("/s", 1), ("/min", 60)]
        guard let period = periods.first(where: { rest[name.endIndex...].starts(with: $0.name.utf8) }) else {
            return (.bytes, scale, name.endIndex)
        }
        return (.bytesPerSecond, scale / period.seconds, name.endIndex + period.name.utf8.count)
    }

    /// The bytes in a unit of size, or nil if the name is not one. A bare prefix such as `K` counts only directly after
    /// its number, and `m` is minutes.
    private static func bytes(in name: ArraySlice<UInt8>, isAttached: Bool, kilo: Double) -> Double? {
        let power = name.first.flatMap { Array("KMGT".utf8).firstIndex(of: $0 == UInt8(ascii: "k") ? 0x4B : $0) }
        let ending = String(utf8: name.dropFirst(power == nil ? 0 : 1))
        let isBinary = power != nil && (ending == "iB" || (ending.isEmpty && isAttached))
        guard isBinary || ["B", "byte", "bytes", "Bytes"].contains(ending) else { return nil }
        return (0..<(power ?? -1) + 1).reduce(1) { size, _ in size * (isBinary ? 1024 : kilo) }
    }
}
