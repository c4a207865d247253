/// Scripts and texts that several suites use.
enum Samples {
    static let update = [
        "mode update", "message Writing root filesystem (2 of 3)", "note Do not switch off. About 2 minutes left.",
        "progress 62",
    ]
    static let long = String(repeating: "The licence of this software has changed in several ways. ", count: 8)
}
