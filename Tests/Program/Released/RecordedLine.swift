import Foundation
import SheenBase

/// A line that a release gave. The head of transcript.txt says how a later version's may differ.
struct RecordedLine {
    private static let wildcard = "…"

    let text: String

    init(_ text: String) { self.text = text }

    func matches(_ line: String) -> Bool {
        for prefix in ["", "ok "] where text.hasPrefix(prefix + "{") {
            guard line.hasPrefix(prefix),
                let recorded = JSON(parsing: Array(text.utf8.dropFirst(prefix.count))),
                let actual = JSON(parsing: Array(line.utf8.dropFirst(prefix.count)))
            else { return false }
            return Self.isKept(recorded, in: actual)
        }
        guard let gap = text.range(of: Self.wildcard) else { return line == text }
        let head = text[..<gap.lowerBound]
        return line.hasPrefix(head) && line.dropFirst(head.count).hasSuffix(text[gap.upperBound...])
    }

    private static func isKept(_ recorded: JSON, in actual: JSON) -> Bool {
        switch (recorded, actual) {
        case (.string(wildcard), _):
            true
        case (.object(let keys, _), .object(let actualKeys, _)):
            keys.allSatisfy { actualKeys.contains($0) && isKept(recorded[$0], in: actual[$0]) }
        case (.array(let elements), .array(let actualElements)):
            elements.elementsEqual(actualElements) { isKept($0, in: $1) }
        default:
            recorded == actual
        }
    }
}
