import SheenBase
import SheenProtocol
import SheenValues

/// One row of the table of settings. The config file, the kernel command line, the flags and the help all follow from
/// it.
package struct Setting {
    /// A value as it was written. If it is empty or `auto`, it stands for the setting's default.
    struct Value {
        let text: String
        /// The setting's name as it was written, for a refusal.
        let name: String

        var isAutomatic: Bool { text.isEmpty || text.asciiLowercased == "auto" }
        /// The text, or nil if it is empty. For a path or a name, where `auto` has no special meaning.
        var unlessEmpty: String? { text.isEmpty ? nil : text }

        /// Nil for the default.
        /// - Parameter expected: The description of valid values, for the refusal.
        func read<Result>(_ expected: String, as parse: (String) -> Result?) throws(Refusal) -> Result? {
            guard !isAutomatic else { return nil }
            guard let result = parse(text) else {
                throw Refusal(.badArgument, "\(name) must be \(expected), not \(text.excerpt)")
            }
            return result
        }

        func isOn() throws(Refusal) -> Bool { try read("yes or no", as: Bool.init(word:)) ?? false }

        func rotation() throws(Refusal) -> Rotation? {
            try read("0, 90, 180, 270 or auto") { Int($0).flatMap { Rotation(rawValue: $0 < 0 ? $0 + 360 : $0) } }
        }

        /// In seconds. Nil for never.
        func delay() throws(Refusal) -> Double? {
            if Bool(word: text) == false || text.asciiLowercased == "never" { return nil }
            return try read("a number of seconds, or never", as: Double.init(seconds:))
        }
    }

    package let name: String
    /// What the help calls its value. It is empty for a switch, whose flag takes none.
    package let value: String
    package let meaning: String
    let apply: (inout Settings, Value) throws(Refusal) -> Void

    init(
        _ name: String, _ value: String, _ meaning: String,
        apply: @escaping (inout Settings, Value) throws(Refusal) -> Void
    ) {
        self.name = name
        self.value = value
        self.meaning = meaning
        self.apply = apply
    }
}
