import SheenBase
import SheenProtocol
import SheenSystem

/// The options of `run` and `pipe`. They concern only the picture, so a wrong value is warned of and left out.
package struct ProgressOptions {
    let format: ProgressFormat?
    /// What a customer sees in place of the tool's own words.
    let failureText: String?
    let terminals: CommandOutputs.Terminals
    private let totalBytes: Double?
    private let okStatuses: [Int32]

    package init(format: ProgressFormat) {
        self.format = format
        failureText = nil
        terminals = .none
        totalBytes = nil
        okStatuses = []
    }

    package init(_ arguments: Arguments, log: Log) {
        func value<Value>(of name: String, _ parse: (String) throws(Refusal) -> Value) -> Value? {
            guard let text = arguments[name] else { return nil }
            do { return try parse(text.trimmed) } catch {
                log.warning(error.description + "; going on without it")
                return nil
            }
        }
        let format: ProgressFormat? = value(of: "format", Self.format)
        self.format = format
        terminals = format == .bmaptool ? .all : arguments.has("terminal") ? .exceptForData : .none
        totalBytes = value(of: "total") { text throws(Refusal) in
            let bytes: Double = try Self.bytes(text)
            guard format == .dd || format == .any else {
                throw Refusal(.badArgument, "--total goes with --format dd or any")
            }
            return bytes
        }
        okStatuses = value(of: "ok-status", Self.statuses) ?? []
        failureText = arguments["failure"].flatMap { $0.trimmed.isEmpty ? nil : $0.printable }
    }

    var decoder: OutputDecoder { OutputDecoder(format, totalBytes: totalBytes) }

    func isSuccess(_ status: Int32) -> Bool { status == 0 || okStatuses.contains(status) }

    /// Gives an empty value to each option that lacks one. An empty shell variable without quotes leaves its option
    /// with no value, and the option would then take the next word.
    package static func fillingMissingValues(in words: [Word]) -> [Word] {
        var filled: [Word] = []
        var rest: ArraySlice<Word> = words[...]
        while let option = rest.first, isOption(option) {
            filled.append(rest.removeFirst())
            let name: String = option.text.asciiLowercased
            guard names.contains(name) else { continue }
            filled.append(startsWithValue(rest, for: name) ? rest.removeFirst() : Word(""))
        }
        return filled + rest
    }

    private static var names: [String] { ["--format", "--total", "--failure", "--ok-status"] }

    private static func isOption(_ word: Word) -> Bool {
        (names + ["--terminal"]).contains(word.text.pieces(separatedBy: "=")[0].asciiLowercased)
    }

    private static func startsWithValue(_ words: ArraySlice<Word>, for name: String) -> Bool {
        func isOurs(_ word: Word) -> Bool { word.text == "--" || isOption(word) }
        guard let word = words.first, !isOurs(word) else { return false }
        if words.dropFirst().first.map(isOurs) ?? true { return true }
        // With no `--` before it, the word may be the command.
        let isValid: Bool = name == "--failure" || (name == "--format" && (try? format(word.text)) != nil)
        return isValid || !Files.isProgram(word.text)
    }

    private static func format(_ name: String) throws(Refusal) -> ProgressFormat {
        try Arguments.choice(name, for: "--format", among: ProgressFormat.allCases.map { ($0.rawValue, $0) })
    }

    /// As dd takes sizes: K is 1,024 and KB is 1,000.
    private static func bytes(_ text: String) throws(Refusal) -> Double {
        var units: [(suffix: String, size: Double)] = []
        var binary: Double = 1
        var decimal: Double = 1
        for prefix in ["k", "m", "g", "t"] {
            binary *= 1024
            decimal *= 1000
            units += [(prefix, binary), (prefix + "ib", binary), (prefix + "b", decimal)]
        }
        let (suffix, size) = units.first { text.asciiLowercased.hasSuffix($0.suffix) } ?? ("", 1)
        guard let count = Double(decimal: String(utf8: text.utf8.dropLast(suffix.utf8.count))), count > 0 else {
            throw Refusal(
                .badArgument, "--total must be a number of bytes, such as 1048576 or 512M, not \(text.excerpt)")
        }
        return count * size
    }

    private static func statuses(_ text: String) throws(Refusal) -> [Int32] {
        let statuses: [UInt8?] = text.pieces(separatedBy: ",").map { UInt8($0.trimmed) }
        guard !statuses.contains(nil) else {
            throw Refusal(.badArgument, "--ok-status must be numbers from 0 to 255, such as 0,4, not \(text.excerpt)")
        }
        return statuses.compactMap { $0.map { Int32($0) } }
    }
}
