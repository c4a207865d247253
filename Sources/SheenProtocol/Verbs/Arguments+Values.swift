import SheenBase
import SheenValues

// The values of arguments, from text as people and scripts write it.
extension Arguments {
    package func number(_ name: String, in range: ClosedRange<Double>) throws(Refusal) -> Double? {
        guard let text = self[name] else { return nil }
        return try Self.number(text, for: "--" + name, in: range)
    }

    package func seconds(_ name: String) throws(Refusal) -> Double? { try number(name, in: 0...1e7) }

    package func integer(_ name: String, in range: ClosedRange<Int>) throws(Refusal) -> Int? {
        guard let text = self[name] else { return nil }
        return try Self.integer(text, for: "--" + name, in: range)
    }

    /// Numbers from 1 on, between commas or in several options of that name. They come in order, each once.
    func indices(_ name: String, upTo count: Int) throws(Refusal) -> [Int] {
        var isGiven = [Bool](repeating: false, count: count + 1)
        for list in all(name) where !list.isEmpty {
            for text in list.pieces(separatedBy: ",") {
                isGiven[try Self.integer(text.trimmed, for: "--" + name, in: 1...count)] = true
            }
        }
        return isGiven.indices.filter { isGiven[$0] }
    }

    /// An option's text on one line. Nil if it is empty, as an unset variable of a script is.
    func line(_ name: String) -> String? { self[name].flatMap { $0.isEmpty ? nil : $0.printableLine } }

    static func integer(_ text: String, for what: String, in range: ClosedRange<Int>) throws(Refusal) -> Int {
        guard let value = Int(text), range.contains(value) else {
            let limits = "from \(range.lowerBound) to \(range.upperBound)"
            throw Refusal(.badArgument, "\(what) must be a whole number \(limits), not \(text.excerpt)")
        }
        return value
    }

    package static func number(_ text: String, for what: String, in range: ClosedRange<Double>) throws(Refusal)
        -> Double
    {
        guard let value = Double(decimal: text), range.contains(value) else {
            let limits = "from \(range.lowerBound.decimalText) to \(range.upperBound.decimalText)"
            throw Refusal(.badArgument, "\(what) must be a number \(limits), not \(text.excerpt)")
        }
        return value
    }

    /// The value that `text` names among `choices`, in any letter case.
    package static func choice<Value>(_ text: String, for what: String, among choices: [(name: String, value: Value)])
        throws(Refusal) -> Value
    {
        guard let match = choices.first(where: { $0.name == text.asciiLowercased }) else {
            throw Refusal(.badArgument, "\(what) must be \(choices.map { $0.name }.alternatives), not \(text.excerpt)")
        }
        return match.value
    }

    /// A percentage or a fraction, as a percentage from 0 to 100.
    func percent(at index: Int) throws(Refusal) -> Double {
        let text = positional[index]
        let sides = text.pieces(separatedBy: "/")
        if sides.count == 2, let done = Double(decimal: sides[0]), let total = Double(decimal: sides[1]), total > 0 {
            try Self.checkCommas(inFraction: sides)
            return (done / total * 100).clamped(to: 0...100)
        }
        let number = text.hasSuffix("%") ? String(utf8: text.utf8.dropLast()).trimmed : text
        guard let value = Double(decimal: number) else {
            throw Refusal(
                .badArgument,
                "\(text.excerpt) is not an amount; give a percentage such as 42 or 42.5, or a fraction such as 3/8")
        }
        return value.clamped(to: 0...100)
    }

    /// The pixel whose coordinates are the word at that index and the next.
    func point(at index: Int) throws(Refusal) -> Point {
        let x = try Self.number(positional[index], for: "X", in: -1e5...1e5)
        let y = try Self.number(positional[index + 1], for: "Y", in: -1e5...1e5)
        return Point(x: x, y: y)
    }

    func process(at index: Int) throws(Refusal) -> Int32 {
        guard let process = Int32(positional[index]), process > 0 else {
            throw misuse("\(positional[index].excerpt) is not a process's id")
        }
        return process
    }

    func qrText() throws(Refusal) -> String? {
        guard let text = self["qr"]?.printable, !text.isEmpty else { return nil }
        guard text.utf8.count <= Limit.qrCodeBytes else {
            throw Refusal(.limit, "a QR code holds at most \(Limit.qrCodeBytes) bytes")
        }
        return text
    }

    func id() throws(Refusal) -> String? {
        guard let id = self["id"]?.printableLine else { return nil }
        guard (1...255).contains(id.utf8.count) else { throw misuse("an id has 1 to 255 bytes") }
        return id
    }

    /// Refuses a fraction with an ambiguous comma: `1,200` is twelve hundred in some countries and 1.2 in others. A
    /// comma on the other side of the slash settles it: either it can only be a decimal one, or both readings give the
    /// same fraction.
    private static func checkCommas(inFraction sides: [String]) throws(Refusal) {
        let withComma = sides.filter { $0.includes(",") }
        guard withComma.count == 1 else { return }
        let groups = (withComma[0].after("+") ?? withComma[0]).pieces(separatedBy: ",")
        let isAllDigits = groups.joined().utf8.allSatisfy { $0.isDigit }
        let isGrouped = (1...3).contains(groups[0].utf8.count) && groups[1].utf8.count == 3
        guard isAllDigits, isGrouped, !groups[0].hasPrefix("0") else { return }
        let readings = "\(groups.joined()) or \(groups.joined(separator: "."))"
        throw Refusal(.badArgument, "the comma in \(withComma[0].excerpt) is ambiguous; write \(readings)")
    }
}
