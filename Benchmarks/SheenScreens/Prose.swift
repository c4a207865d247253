/// Endless filler text. It breaks its own lines, since toolkits that wrapped it would each break at other words.
struct Prose {
    private let words: [String] = [
        "the", "kiosk", "prints", "a", "ticket", "for", "every", "journey", "and", "shows", "which", "platform",
        "Monday", "trains", "leave", "from", "before", "noon,", "with", "24", "quiet", "carriages.", "Please",
    ]
    private let charactersInALine: Int
    private var seed: Int = 1

    /// Text whose lines nearly fill a width, in a font of that size.
    init(width: Int, size: Int) { charactersInALine = width * 100 / (size * 53) }

    mutating func lines(_ count: Int) -> String { (0..<count).map { _ in line() }.joined(separator: "\n") }

    private mutating func line() -> String {
        var line = word()
        while true {
            let next = word()
            guard line.utf8.count + 1 + next.utf8.count <= charactersInALine else { return line }
            line += " " + next
        }
    }

    private mutating func word() -> String {
        seed = (seed * 75 + 74) % 65_537
        return words[seed % words.count]
    }
}
