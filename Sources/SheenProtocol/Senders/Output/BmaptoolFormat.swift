import SheenBase

/// What `bmaptool copy` prints on a terminal.
enum BmaptoolFormat {
    static func read(_ text: String) -> [Command]? {
        guard let error = text.after("bmaptool: ERROR: ") else { return readMeter(text) }
        // The line that announces a traceback is followed by one with the cause.
        return [.log(text), .fail(error.hasSuffix(":") ? "" : error)]
    }

    static func readMeter(_ text: String) -> [Command]? {
        // bmaptool shows a spinner while the size is unknown.
        if ["-", "\\", "|", "/"].contains(text) { return [.pulse] }
        guard let (percent, rest) = text.after("bmaptool: info: ")?.leadingNumber, rest == "% copied" else {
            return nil
        }
        return [.percent(percent)]
    }
}
