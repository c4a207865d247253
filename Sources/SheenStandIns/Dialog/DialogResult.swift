import SheenBase
import SheenCommandLine
import SheenProtocol

/// How a box has ended.
struct DialogResult {
    enum Ending: Equatable {
        case ok, cancel, help, extra, escape, timeout, error
    }

    enum Entry {
        case nothing
        case text(String)
        /// A list's ticked rows and the row that the keys were on, from 1.
        case rows([Int], current: Int)
    }

    let ending: Ending
    var entry: Entry = .nothing

    /// What the program prints. Nil where it prints nothing at all.
    /// - Parameter box: The box with each byte of its words as a character, so that they come back as they came.
    func output(of box: DialogBox) -> [UInt8]? {
        switch (ending, entry) {
        case (.help, .rows(let rows, let current)): box.helpOutput(for: current, ticked: rows).narrowed
        case (.ok, .rows(let rows, _)), (.extra, .rows(let rows, _)): box.output(for: rows).narrowed
        case (.ok, .text(let text)), (.extra, .text(let text)), (.help, .text(let text)):
            Self.restore(box.initial.narrowed, in: text)
        default: nil
        }
    }

    /// Restores the original bytes of the start of the initial text that a person has left unchanged. On the screen a
    /// tab shows as a blank, and a byte that is not valid UTF-8 as a replacement mark.
    private static func restore(_ initial: [UInt8], in typed: String) -> [UInt8] {
        func shown(_ count: Int) -> String { String(utf8: initial.prefix(count)).printableLine }
        let bytes = Array(typed.utf8)
        let kept = (0...initial.count).last { bytes.starts(with: shown($0).utf8) } ?? 0
        return Array(initial.prefix(kept)) + bytes.dropFirst(shown(kept).utf8.count)
    }
}
