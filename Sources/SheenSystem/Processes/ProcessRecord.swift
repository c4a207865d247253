import SheenBase

/// What the kernel says of a process in /proc/PID/stat.
struct ProcessRecord {
    /// The number that proc(5) gives to the first field after the process's name.
    private static var firstField: Int { 3 }

    private let fields: [String]

    init(_ line: String) {
        // The name is in brackets, and may itself hold blanks and brackets.
        fields = line.pieces(separatedBy: ")").last?.trimmed.pieces(separatedBy: " ") ?? []
    }

    /// Whether the process has ended, and its parent has yet to notice.
    var isZombie: Bool { field(3) == "Z" }
    /// The device number of its controlling terminal, or 0 if it has none.
    var terminal: Int? { field(7).flatMap { Int($0) } }
    /// The exit status, encoded as `wait` gives it. It reads 0 if the kernel withholds it from the reader.
    var exitStatus: Int32? { field(52).flatMap { Int32($0) } }

    private func field(_ number: Int) -> String? { fields.dropFirst(number - Self.firstField).first }
}
