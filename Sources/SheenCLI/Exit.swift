import SheenClient

/// The end of the program, when it is not a success.
struct Exit: Error {
    let status: Int32
    let message: String

    static func failure(_ error: SheenError) -> Exit { Exit(status: 1, message: error.description) }

    /// What is wrong with the words themselves is wrong usage.
    static func misuse(_ refusal: Refusal) -> Exit {
        Exit(status: refusal.code == .limit ? 1 : 2, message: refusal.description)
    }

    static func misusing<Value>(_ parse: () throws(Refusal) -> Value) throws(Exit) -> Value {
        do { return try parse() } catch { throw .misuse(error) }
    }

    static func failing<Value>(_ step: () throws(SheenError) -> Value) throws(Exit) -> Value {
        do { return try step() } catch { throw .failure(error) }
    }

    static func unreachable(_ error: ClientError) -> Exit {
        if case .refused = error {
            Exit(status: 1, message: error.description)
        } else {
            Exit(status: 3, message: error.description)
        }
    }
}
