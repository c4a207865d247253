/// The wordings of a tool's latest plain lines with figures. A wording that recurs with other figures is a meter's.
struct Wordings {
    enum Occurrence: Equatable {
        case first
        /// The wording has been seen before. `refuting` is its first line, if this line is the first to show that to be
        /// a meter's.
        case again(refuting: String?)
    }

    private static var capacity: Int { 32 }

    private var seen: [(wording: [UInt8], onlyLine: String?)] = []

    mutating func add(_ line: String, wording: [UInt8]) -> Occurrence {
        let earlier = seen.firstIndex { $0.wording == wording }.map { seen.remove(at: $0) }
        let isOnlyLine = earlier == nil || earlier?.onlyLine == line
        seen = seen.suffix(Self.capacity - 1) + [(wording, isOnlyLine ? line : nil)]
        return earlier.map { .again(refuting: isOnlyLine ? nil : $0.onlyLine) } ?? .first
    }
}
