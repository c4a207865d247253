import SheenBase

/// `rauc install`: a percentage, and what it is doing.
struct RAUCFormat {
    /// The text of the `LastError:` line, which can come before or after the line that reports the failed installation.
    private var lastError: String = ""

    mutating func read(_ text: String) -> [Command]? {
        if let error = text.after("LastError: ") {
            lastError = error
            return [.log(text), .fail(error)]
        }
        if text.hasPrefix("Installing `") && text.hasSuffix("` failed") { return [.log(text), .fail(lastError)] }
        guard let (percent, rest) = text.leadingNumber, let message = rest.after("% ") else { return nil }
        // A step that has failed counts as done, so a failed installation ends at 100%.
        if message == "Installing failed." { return [.log(message), .fail(lastError)] }
        return message.hasSuffix(" failed.") ? [.log(message)] : [.percent(percent), .message(message)]
    }
}
