import SheenBase

/// The options of whiptail and of dialog, which come before a box.
package struct DialogOptions {
    /// The known options. Each entry lists an option's spellings between blanks, with its canonical name first. An `=`
    /// stands for each value that it takes.
    private static var known: [String] {
        let withMeaning = """
            title=,backtitle=,default-item=,default-button=,output-fd=,max-input=,timeout=,separator= output-separator=,\
            separate-widget=,ok-button= ok-label= exit-label=,cancel-button= cancel-label=,yes-button= yes-label=,\
            no-button= no-label=,extra-label=,help-label=,extra-button,help-button,defaultno,nocancel no-cancel,\
            noitem no-items,notags no-tags,item-help,separate-output,quoted,single-quoted,stdout,stderr,colors,\
            cr-wrap,no-collapse,no-nl-expand,trim,column-separator=,help-status,help-tags
            """
        // These options only affect how a terminal looks and behaves, so they are accepted and ignored.
        let ignored = """
            clear fb fullbuttons scrolltext topleft ascii-lines insecure keep-tite keep-window \
            no-hot-list no-kill no-lines no-mouse no-ok nook no-shadow scrollbar shadow size-err \
            tab-correct visit-items erase-on-exit cursor-off-label last-key and-widget \
            aspect= begin== hline= hfile= input-fd= sleep= tab-len=
            """
        return withMeaning.pieces(separatedBy: ",") + ignored.pieces(separatedBy: " ")
    }

    private var values: [(name: String, value: String)] = []

    package subscript(name: String) -> String? { values.last { $0.name == name }?.value }

    package func has(_ name: String) -> Bool { self[name] != nil }

    /// The options that apply to all boxes of a call. The others end with their box.
    var lasting: DialogOptions {
        DialogOptions(
            values: values.filter { ["backtitle", "output-fd", "stdout", "separate-widget"].contains($0.name) })
    }

    mutating func add(_ other: DialogOptions) { values += other.values }

    /// Takes an option, given without its dashes, and its values. False if there is no such option.
    mutating func take(_ option: String, from rest: inout ArraySlice<String>) throws(DialogError) -> Bool {
        let parts = option.pieces(separatedBy: "=")
        for spellings in Self.known.map({ $0.pieces(separatedBy: " ").map { $0.pieces(separatedBy: "=") } }) {
            guard let match = spellings.first(where: { $0[0] == parts[0] }) else { continue }
            var given: [String] = parts.count > 1 ? [parts.dropFirst().joined(separator: "=")] : []
            while given.count < match.count - 1 {
                guard let value = rest.popFirst() else { throw .badOption("--\(parts[0]) needs a value") }
                given.append(value)
            }
            values.append((spellings[0][0], try Self.checked(given.first ?? "", for: spellings[0][0])))
            return true
        }
        return false
    }

    /// Checks the value of a numeric option. As in dialog, an empty value or a negative number is accepted.
    private static func checked(_ value: String, for name: String) throws(DialogError) -> String {
        guard ["timeout", "max-input", "output-fd"].contains(name) else { return value }
        let number = value.trimmed
        guard number.isEmpty || Int(number) != nil || (name == "timeout" && Double(decimal: number) != nil) else {
            throw .badOption("--\(name) must be a number, not \(value.excerpt)")
        }
        return number
    }
}

/// What is wrong with a call. whiptail has an exit status for each kind.
package enum DialogError: Error, Equatable {
    case badOption(String)
    case badBox(String)
}
