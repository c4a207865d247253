import SheenBase

/// The input of `zenity --progress`.
enum ZenityFormat {
    static func read(_ text: String) -> [Command]? {
        if let label = text.after("#") { return [.message(withoutMarkup(label.trimmed))] }
        if let state = text.after("pulsate:") { return state.trimmed == "false" ? [] : [.pulse] }
        return text.leadingNumber.map { [.percent($0.value)] }
    }

    private static func withoutMarkup(_ label: String) -> String {
        let escapes: [(String, String)] = [
            ("\\n", "\n"), ("\\t", " "), ("\\\\", "\\"), ("&amp;", "&"), ("&lt;", "<"), ("&gt;", ">"), ("&quot;", "\""),
            ("&apos;", "'"),
        ]
        var plain: [UInt8] = []
        var rest: ArraySlice<UInt8> = Array(label.utf8)[...]
        while let byte = rest.first {
            if let (escape, meaning) = escapes.first(where: { rest.starts(with: $0.0.utf8) }) {
                plain += meaning.utf8
                rest = rest.dropFirst(escape.utf8.count)
            } else if byte == UInt8(ascii: "<"), rest.dropFirst().first?.isBlank == false,
                let end = rest.firstIndex(of: UInt8(ascii: ">"))
            {
                rest = rest[end...].dropFirst()
            } else {
                plain.append(rest.removeFirst())
            }
        }
        return String(utf8: plain)
    }
}
