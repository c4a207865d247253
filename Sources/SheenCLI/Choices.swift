import SheenBase
import SheenCommandLine
import SheenProtocol
import SheenSystem
import SheenValues

/// The buttons or items of a question, as the script gave them. What `sheen` prints for a choice is those very bytes.
struct Choices {
    /// The words that stand for the items which have been read from standard input.
    private(set) var words: [Word] = []
    private var names: [[UInt8]] = []

    /// Takes the choices from the command line.
    init(option: String, syntax: Syntax, wordCount: Int) throws(Exit) {
        let widened = ThisProcess.rawArguments.suffix(wordCount).map { Word(String(widening: $0)) }
        let arguments = try Exit.misusing { () throws(Refusal) in try Arguments(widened, syntax: syntax) }
        names = arguments.all(option).map { value in
            let bytes = value.narrowed
            return option == "item" ? Array(bytes.prefix { $0 != 0x0A }) : bytes
        }
    }

    /// An item from each line that is not blank. Its name is the first column, and all columns show.
    init(linesOf input: FileDescriptor) throws(Exit) {
        let bytes = try Exit.failing { () throws(SheenError) in try input.readToEnd(limit: Limit.listLineBytes) }
        for line in TextFile.Lines(of: bytes) where !line.trimmed.isEmpty {
            let columns = String(utf8: line).pieces(separatedBy: "\t").map { $0.trimmed }.filter { !$0.isEmpty }
            words += [Word("--item"), Word(columns.joined(separator: "\n"))]
            names.append(Array(line.prefix { $0 != 0x09 }))
        }
    }

    /// The command, with the exact bytes of every name that differs from its title on the screen.
    func named(in command: Command) -> Command {
        switch command {
        case .open(.alert(var alert)):
            alert.exactNames = ExactNames(names, shownAs: alert.buttons)
            return .open(.alert(alert))
        case .open(.list(var list)):
            list.exactNames = ExactNames(names, shownAs: list.items.indices.map { list.title(of: $0 + 1) })
            return .open(.list(list))
        default: return command
        }
    }

    /// What to print for a reply, a line for each choice. Nil if it is not the answer to an alert or a list.
    static func lines(in reply: JSON) -> [[UInt8]]? {
        func name(_ title: JSON, _ bytes: JSON?) -> [UInt8] {
            bytes?.string.flatMap { [UInt8](hexadecimal: $0) } ?? Array((title.string ?? "").utf8)
        }
        guard case .array(let titles) = reply["titles"] else {
            return reply["title"].string == nil ? nil : [name(reply["title"], reply["bytes"])]
        }
        let bytes = reply["bytes"].elements
        return titles.indices.map { name(titles[$0], bytes.dropFirst($0).first) }
    }
}
