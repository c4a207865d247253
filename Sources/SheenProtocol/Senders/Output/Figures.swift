import SheenBase

/// What the numbers in one line of an unknown tool say. Dates, paths and ratios of compression say nothing.
struct Figures {
    /// Words that mark the two numbers after them as a date, or as a count of something other than work.
    private static var otherSubjects: [String] { ["on", "since", "until", "date", "dated", "try", "retry", "attempt"] }
    /// Nouns that come before the count in a heading. A verb such as "Installing" may come there too.
    private static var partNames: [String] {
        ["step", "stage", "phase", "part", "pass", "task", "item", "file", "package", "image", "layer", "partition"]
    }

    /// The progress, from a percentage, or else from two sizes such as `1.2 MB / 40 MB`.
    private(set) var percent: Double?
    private(set) var count: Reading.Count?
    private(set) var transfer: Transfer = Transfer()

    private let line: [UInt8]
    private let all: [Quantity]

    init(in text: String) {
        line = Array(text.utf8)
        all = Quantity.all(in: line)
        let pairs = zip(all, all.dropFirst()).filter { isPair($0, $1) }
        let sizes = all.filter { $0.unit == .bytes }
        let speed = all.last { $0.unit == .bytesPerSecond }?.value

        // zstd prints `4 MiB => 75%`, which is what the size has shrunk to.
        let hasRatio = zip(all, all.dropFirst()).contains {
            $0.unit == .bytes && ["=>", "==>", "->"].contains(self.text(between: $0, and: $1))
        }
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
            // In `40 MB -> /dev/sda`, the size is the total to write, not the bytes so far.
            let isSoFar = sizes.count == 1 && word(before: sizes[0]) != "of" && !follows(sizes[0], "->")
            transfer = Transfer(bytes: isSoFar ? sizes[0].value : nil, speed: speed)
        }

        // With several counts, none is known to be the overall one. e2fsck's summary has several, and a `(4.9%
        // non-contiguous)` that is not progress either.
        let counts = pairs.compactMap { count($0, of: $1) }
        if counts.count == 1 { count = counts[0] }
        if counts.count > 1, let stated = all.last(where: { $0.unit == .percent }), isRemark(stated) { percent = nil }
    }

    /// The words that the line starts with. They end at a colon, so they hold no address's password.
    var label: String {
        let head = line[..<(all.first?.range.lowerBound ?? 0)]
        return String(utf8: head.prefix { !":[(|#=".utf8.contains($0) }).cut(toBytes: 80).trimmed
    }

    /// The line's letters without its figures and units, which stay the same from one report of a meter to the next.
    var wording: [UInt8] {
        var rest = line
        for quantity in all.reversed() { rest.removeSubrange(quantity.range.clamped(to: rest.indices)) }
        // The blocks, arrows and spinners that bars are drawn with are the three-byte characters from U+2000 to U+2FFF.
        while let start = rest.firstIndex(of: 0xE2) { rest.removeSubrange(start..<min(start + 3, rest.count)) }
        return Meter.letters(of: String(utf8: rest))
    }

    /// Whether the line has a single figure, either alone or with words such as "Total progress".
    var isPlainlyProgress: Bool {
        let words = String(utf8: wording).asciiLowercased
        return all.count == 1 && ["", "all", "total", "overall"].contains { words == $0 || words == $0 + "progress" }
    }

    /// Whether the quantity opens a parenthesis that goes on in words.
    private func isRemark(_ quantity: Quantity) -> Bool {
        line[..<quantity.range.lowerBound].last == UInt8(ascii: "(")
            && line[quantity.range.upperBound...].first { !$0.isBlank }?.isLetter == true
    }

    private func text(between first: Quantity, and second: Quantity) -> String {
        String(utf8: line[first.range.upperBound..<second.range.lowerBound]).trimmed
    }

    /// Whether two quantities are written as a fraction that stands by itself, and not within a path or a full date.
    private func isPair(_ first: Quantity, _ second: Quantity) -> Bool {
        let between = text(between: first, and: second)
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
            !Self.otherSubjects.contains(word(before: first)), !isDateAndTime(first, second)
        else { return nil }
        return Reading.Count(
            number: done, total: total, isHeading: isHeading(first, second), mayBeDate: mayBeDate(first, second))
    }

    /// Whether a count is a heading, as in `Step 1/3`, `[1/3] Copying`, `1/3 Copying` or `System 1/3: copying`, but not
    /// in `Using slot 1/2`.
    private func isHeading(_ first: Quantity, _ second: Quantity) -> Bool {
        let next = line[second.range.upperBound...].first { !$0.isBlank } ?? 0
        let opensSentence = first.range.lowerBound == 0 && (UInt8(ascii: "A")...UInt8(ascii: "Z")).contains(next)
        // Flatpak's ellipsis is a question mark in the C locale.
        let leadsOn = [":", "…", "...", "?"].contains { follows(second, $0) }
        return opensSentence || leadsOn || isInBrackets(first) || isNamedAsAPart(first)
    }

    private func isNamedAsAPart(_ quantity: Quantity) -> Bool {
        let name = word(before: quantity)
        return Self.partNames.contains(name) || (name.hasSuffix("ing") && name != "using")
    }

    private func isInBrackets(_ quantity: Quantity) -> Bool {
        line[..<quantity.range.lowerBound].last { !$0.isBlank }.map { "([".utf8.contains($0) } ?? false
    }

    /// Whether the pair is a date with a time after it, as in `12/25 10:30`.
    private func isDateAndTime(_ first: Quantity, _ second: Quantity) -> Bool {
        let next = line[second.range.upperBound...].dropFirst().prefix { $0 != UInt8(ascii: " ") }
        let isBeforeTime = next.first?.isDigit == true && next.contains(UInt8(ascii: ":"))
        return isBeforeTime && first.number >= 1 && second.number <= 31 && follows(first, "/")
    }

    /// Whether the pair may be a date, such as `10/2024` or `01/02`, with nothing to mark it as a count.
    private func mayBeDate(_ first: Quantity, _ second: Quantity) -> Bool {
        guard first.number >= 1, follows(first, "/"), !isInBrackets(first) else { return false }
        let isPadded = line[first.range.lowerBound] == UInt8(ascii: "0")
        let hasYear = first.number <= 12 && (1970...2099).contains(second.number)
        if Self.partNames.contains(word(before: first)) { return hasYear && isPadded && first.range.count == 2 }
        return hasYear || (isPadded && second.number <= 31)
    }

    private func follows(_ quantity: Quantity, _ text: String) -> Bool {
        line[quantity.range.upperBound...].drop { $0.isBlank }.starts(with: text.utf8)
    }

    /// The word before a quantity, in lower case.
    private func word(before quantity: Quantity) -> String {
        let letters = line[..<quantity.range.lowerBound].reversed().drop { " :(".utf8.contains($0) }
        return String(utf8: Array(letters.prefix { $0.isLetter }.reversed())).asciiLowercased
    }
}
