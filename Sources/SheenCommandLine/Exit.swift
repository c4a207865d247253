import SheenClient

/// The end of the program, when it is not a success.
package struct Exit: Error {
    package let status: Int32
    package let message: String

    package init(status: Int32, message: String) {
        self.status = status
        self.message = message
    }

    /// Prints the message, and exits with the status.
    package func endProcess() -> Never {
        // If even this write fails, the exit status still reports the failure.
        try? FileDescriptor.standardError.writeLine("sheen: " + message.printableLine)
        ThisProcess.exit(status)
    }

    package static func failure(_ error: SheenError) -> Exit { Exit(status: 1, message: error.description) }

    /// The exit for arguments that were refused: status 2 for wrong usage, or 1 if they are over a limit.
    package static func misuse(_ refusal: Refusal) -> Exit {
        Exit(status: refusal.code == .limit ? 1 : 2, message: refusal.description)
    }

    package static func misusing<Value>(_ parse: () throws(Refusal) -> Value) throws(Exit) -> Value {
        do { return try parse() } catch { throw .misuse(error) }
    }

    package static func failing<Value>(_ step: () throws(SheenError) -> Value) throws(Exit) -> Value {
        do { return try step() } catch { throw .failure(error) }
    }

    package static func unreachable(_ error: ClientError) -> Exit {
        if case .refused = error {
            Exit(status: 1, message: error.description)
        } else {
            Exit(status: 3, message: error.description)
        }
    }
}
