import Testing

@testable import SheenTestSupport

/// A file in the form that the head of transcript.txt describes.
struct Transcript {
    struct Section {
        let title: String
        var steps: [Step] = []

        var needsDaemon: Bool { !title.hasSuffix("(no daemon)") }
    }

    enum Step {
        case shell(Call)
        case send(String)
        case receive(RecordedLine)
    }

    struct Call {
        let line: String
        var output: [RecordedLine] = []
        var errors: [RecordedLine] = []
        var status: Int32 = 0
    }

    private(set) var sections: [Section] = []

    init(at path: String) throws {
        for line in try lines(ofFile: path) {
            if line.hasPrefix("## ") {
                sections.append(Section(title: String(line.dropFirst(3))))
            } else if !line.hasPrefix("#") {
                guard !sections.isEmpty else { throw Failure("this line is in no section: \(line)") }
                try sections[sections.count - 1].add(line)
            }
        }
        guard !sections.isEmpty else { throw Failure("\(path) has no section") }
    }
}

extension Transcript.Section {
    fileprivate mutating func add(_ line: String) throws {
        let text = String(line.dropFirst(2))
        switch line.first {
        case "$": steps.append(.shell(Transcript.Call(line: text)))
        case ">": steps.append(.send(text))
        case "<": steps.append(.receive(RecordedLine(text)))
        case "|": try changeLastCall { $0.output.append(RecordedLine(text)) }
        case "!": try changeLastCall { $0.errors.append(RecordedLine(text)) }
        case "?": try changeLastCall { $0.status = try #require(Int32(text)) }
        default: throw Failure("this line has no known mark: \(line)")
        }
    }

    private mutating func changeLastCall(_ change: (inout Transcript.Call) throws -> Void) throws {
        guard case .shell(var call)? = steps.popLast() else { throw Failure("a result in \(title) follows no call") }
        try change(&call)
        steps.append(.shell(call))
    }
}
