import SheenBase

/// What the numbers in one line of an unknown tool say. Dates, paths and ratios of compression say nothing.
struct Figures {
    /// What stands before two numbers that are a date, or that count something other than work.
    private static var otherSubjects: [String] { ["on", "since", "until", "date", "dated", "try", "retry", "attempt"] }

    /// From a percentage, or else from two sizes such as `1.2 MB / 40 MB`.
    private(set) var percent: Double?
    private(set) var count: Reading.Count?
    private(set) var transfer: Transfer = Transfer()

    private let line: [UInt8]

    init(in text: String) {
        line = Array(text.utf8)
        let all = Quantity.all(in: line)
        let pairs = zip(all, all.dropFirst()).filter { isPair($0, $1) }
        let sizes = all.filter { $0.unit == .bytes }
        let speed = all.last { $0.unit == .bytesPerSecond }?.value

        // zstd prints `4 MiB => 75%`, which is what the size has shrunk to.
        let hasRatio = sizes.contains { size in ["=>", "==>", "->"].contains { follows(size, $0) } }
        // qemu-img prints `14.21/100%`.
        let ofHundred = pairs.last { $1.unit == .percent && $1.number == 100 && $0.number <= 100 }?.0.number
        // apt prints the whole first, and then its files in brackets: `12% [1 vim 25%]`.
        let beforeBrackets = text.split(before: "[")?.head.lastPercentage
        percent = hasRatio ? nil : ofHundred ?? beforeBrackets ?? text.lastPercentage

        if let (first, second) = pairs.last(where: { $1.unit == .bytes }) {
            let done = first.unit == .bytes ? first.value : first.number * second.scale
            // xz prints `1 MiB / 2 MiB = 0.5`, the compressed size and the plain one so far.
            let isRatio = follows(second, "= ") || follows(second, "> ")
            transfer = Transfer(bytes: isRatio ? second.value : done, total: isRatio ? nil : second.value, speed: speed)
            if percent == nil, let total = transfer.total { percent = min(100, 100 * done / total) }
        } else {
            let isSoFar = sizes.count == 1 && word(before: sizes[0]) != "of"
            transfer = Transfer(bytes: isSoFar ? sizes[0].value : nil, speed: speed)
        }

        // A line with several counts is a summary, as e2fsck's last one is, unless its percentage restates one of them.
        let counts = pairs.compactMap { count($0, of: $1) }
        if counts.count == 1 { count = counts[0] }
        if counts.count > 1, let stated = percent, !counts.contains(where: { $0.agrees(with: stated) }) {
            percent = nil
        }
    }

    /// Whether two quantities are written as a fraction that stands by itself, as one in a path or a full date does not.
    private func isPair(_ first: Quantity, _ second: Quantity) -> Bool {
        let between = String(utf8: line[first.range.upperBound..<second.range.lowerBound]).trimmed
        guard ["/", "of", "out of"].contains(between), first.unit == .plain || first.unit == second.unit else {
            return false
        }
        let head = line[..<first.range.lowerBound].reversed().prefix { !" ([|]".utf8.contains($0) }
        let isAfterLabel =
            head.first?.isLetter == false && head.allSatisfy { $0.isLetter || ":.".utf8.contains($0) }
        let tail = line[second.range.upperBound...].prefix { !" ()]|".utf8.contains($0) }
        return (head.isEmpty || isAfterLabel) && tail.allSatisfy { $0 >= 0x80 || ".,:;?".utf8.contains($0) }
    }

    private func count(_ first: Quantity, of second: Quantity) -> Reading.Count? {
        let (done, total) = (first.number, second.number)
        guard second.unit == .plain, done.rounded() == done, total.rounded() == total, done <= total, total > 0,
            !Self.otherSubjects.contains(word(before: first)), !isDate(first, second)
        else { return nil }
        let rest = line[second.range.upperBound...]
        // Flatpak's ellipsis is a question mark in the C locale.
        let hasEllipsis = ["…", "...", "?"].contains { rest.starts(with: $0.utf8) }
        return Reading.Count(number: done, total: total, isUnderWay: hasEllipsis)
    }

    /// As `10/2024`, `01/02`, or `12/25 10:30`. A count may be padded too, but then it is in brackets or is a long one.
    private func isDate(_ first: Quantity, _ second: Quantity) -> Bool {
        let isInBrackets = line[..<first.range.lowerBound].last.map { "([".utf8.contains($0) } ?? false
        guard first.number >= 1, line[first.range.upperBound] == UInt8(ascii: "/") else { return false }
        if first.number <= 12 && (1970...2099).contains(second.number) { return !isInBrackets }
        guard second.number <= 31 else { return false }
        let next = line[second.range.upperBound...].dropFirst().prefix { $0 != UInt8(ascii: " ") }
        let isBeforeTime = next.first?.isDigit == true && next.contains(UInt8(ascii: ":"))
        return isBeforeTime || (line[first.range.lowerBound] == UInt8(ascii: "0") && !isInBrackets)
    }

    private func follows(_ quantity: Quantity, _ text: String) -> Bool {
        line[quantity.range.upperBound...].drop { $0.isBlank }.starts(with: text.utf8)
    }

    /// In lower case.
    private func word(before quantity: Quantity) -> String {
        let letters = line[..<quantity.range.lowerBound].reversed().drop { " :(".utf8.contains($0) }
        return String(utf8: Array(letters.prefix { $0.isLetter }.reversed())).asciiLowercased
    }
}
