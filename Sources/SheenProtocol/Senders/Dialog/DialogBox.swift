import SheenBase

/// One box of a call to whiptail or dialog.
package struct DialogBox {
    /// The two programs take much the same arguments, but differ a little in how they parse them and in what they
    /// print.
    package enum Dialect {
        case whiptail, dialog
    }

    package enum Kind: String, CaseIterable {
        case msgbox, yesno, infobox, inputbox, passwordbox, textbox, menu, checklist, radiolist, gauge, pause, rangebox

        /// How many numbers follow its text. The first two are its size.
        fileprivate var numberCount: Int {
            switch self {
            case .menu, .checklist, .radiolist, .pause: 3
            case .rangebox: 4
            default: 2
            }
        }
    }

    package struct Entry {
        package let tag: String
        let item: String
        let isOn: Bool
        /// What dialog's `--item-help` adds.
        let help: String?
    }

    package let kind: Kind
    package private(set) var options: DialogOptions
    /// Its text as it was given, or a text box's file.
    package let argument: String
    /// The initial value: an input box's text, a gauge's percentage, or a range box's number.
    package private(set) var initial: String = ""
    package private(set) var entries: [Entry] = []

    /// The numbers after its size: a list's height, a pause's seconds, or a range box's least and greatest value.
    package let numbers: [Int]
    let dialect: Dialect

    /// whiptail has one box, with options anywhere. dialog has any number, each after its options.
    package static func parse(_ words: [String], as dialect: Dialect) throws(DialogError) -> [DialogBox] {
        var boxes: [DialogBox] = []
        var options = DialogOptions()
        var kind: Kind?
        var arguments: [String] = []
        var rest = words[...]
        while let word = rest.popFirst() {
            if word == "--" {
                // `--` marks the next word as no option in dialog, and all the remaining words in whiptail.
                let plain = dialect == .dialog ? rest.prefix(1) : rest
                arguments += plain
                rest = rest.dropFirst(plain.count)
            } else if let name = word.after("--"), name.utf8.first?.isLetter == true {
                if let open = kind, dialect == .dialog || name == "and-widget" {
                    boxes.append(try DialogBox(open, arguments, options, dialect))
                    options = options.lasting
                    arguments = []
                    kind = nil
                }
                if let next = Kind(rawValue: name) {
                    guard kind == nil else { throw .badBox("there can be only one box, and --\(name) is a second") }
                    kind = next
                } else if try !options.take(name, from: &rest) {
                    throw .badOption("\(word.excerpt) is no option or box that Sheen has")
                }
            } else {
                arguments.append(word)
            }
        }
        if let kind { return boxes + [try DialogBox(kind, arguments, options, dialect)] }
        guard dialect == .dialog && !words.isEmpty && arguments.isEmpty else {
            throw .badBox("a box is missing: \(Kind.allCases.map { "--" + $0.rawValue }.alternatives)")
        }
        // dialog also accepts options such as `--stdout` and `--output-fd` after the last box.
        for index in boxes.indices { boxes[index].options.add(options.lasting) }
        return boxes
    }

    private init(_ kind: Kind, _ arguments: [String], _ options: DialogOptions, _ dialect: Dialect) throws(DialogError)
    {
        self.kind = kind
        self.options = options
        self.dialect = dialect
        let isList = kind == .menu || kind == .checklist || kind == .radiolist
        let count = 1 + kind.numberCount
        let badWord = arguments.prefix(count).dropFirst().first { Int($0.trimmed) == nil }
        guard arguments.count >= count, badWord == nil else {
            throw .badBox(
                "--\(kind.rawValue) takes a text and then \(count - 1) whole numbers, of which the first two are its size"
                    + (badWord.map { "; \($0.excerpt) is no whole number" } ?? ""))
        }
        numbers = arguments[3..<count].compactMap { Int($0.trimmed) }
        argument = arguments[0]
        initial = arguments.dropFirst(count).first ?? ""
        guard kind != .rangebox || initial.isEmpty || Int(initial.trimmed) != nil else {
            throw .badBox("the first value of --rangebox must be a whole number, not \(initial.excerpt)")
        }
        if isList { entries = try entries(in: Array(arguments[count...])) }
    }

    /// The row, from 1, that starts with the focus.
    package var defaultItem: Int { (entries.firstIndex { $0.tag == options["default-item"] } ?? 0) + 1 }

    /// The rows, from 1, that are ticked at first.
    package var defaults: [Int] {
        guard kind != .menu else { return [defaultItem] }
        let ticked = entries.indices.filter { entries[$0].isOn }.map { $0 + 1 }
        return kind == .checklist ? ticked : Array(dialect == .dialog ? ticked.prefix(1) : ticked.suffix(1))
    }

    /// What the program prints for those rows, which count from 1.
    package func output(for rows: [Int]) -> String {
        let tags = rows.filter { entries.indices.contains($0 - 1) }.map { entries[$0 - 1].tag }
        let plain = tags.map(quotedIfAsked)
        guard kind == .checklist else { return plain.joined() }
        if options.has("separate-output") { return plain.map { $0 + (options["separator"] ?? "\n") }.joined() }
        guard let separator = options["separator"] else { return tags.map(quoted).joined(separator: " ") }
        return tags.map { separator + quoted($0) }.joined()
    }

    /// What dialog prints for its Help button: the row that had the focus, and with `--help-status` the ticked rows.
    package func helpOutput(for row: Int, ticked rows: [Int]) -> String {
        guard let entry = entries.dropFirst(row - 1).first else { return "" }
        let topic = options.has("help-tags") ? entry.tag : entry.help ?? entry.tag
        guard kind != .menu, options.has("help-status") else { return "HELP " + quotedIfAsked(topic) }
        guard options.has("separate-output") else {
            let ticked = rows.map { entries[$0 - 1].tag }.map(kind == .checklist ? quoted : quotedIfAsked)
            return (["HELP " + quoted(topic)] + ticked).joined(separator: options["separator"] ?? " ")
        }
        return "HELP " + quotedIfAsked(topic) + (options["separator"] ?? "\n") + output(for: rows)
    }

    private func quotedIfAsked(_ tag: String) -> String { options.has("quoted") ? quoted(tag) : tag }

    private func quoted(_ tag: String) -> String {
        let quote: Unicode.Scalar = options.has("single-quoted") ? "'" : "\""
        guard dialect == .dialog else { return String(quote) + tag + String(quote) }
        let shellSigns = "\\#$&()*;<>?[]^`{|}~" + String(quote)
        guard tag.isEmpty || tag.unicodeScalars.contains(where: (shellSigns + "\n\t ").unicodeScalars.contains) else {
            return tag
        }
        let special = (quote == "'" ? "\\'" : shellSigns).unicodeScalars
        let escaped = tag.unicodeScalars.map { (special.contains($0) ? "\\" : "") + String($0) }
        return String(quote) + escaped.joined() + String(quote)
    }

    private func entries(in words: [String]) throws(DialogError) -> [Entry] {
        // whiptail's menus have an item even where it is not shown.
        let hasItem = !options.has("noitem") || (kind == .menu && dialect == .whiptail)
        let statusColumn = hasItem ? 2 : 1
        let columns = statusColumn + (kind == .menu ? 0 : 1) + (options.has("item-help") ? 1 : 0)
        guard !words.isEmpty || kind != .menu, words.count.isMultiple(of: columns) else {
            throw .badBox("--\(kind.rawValue) takes \(columns) words for each entry, and has \(words.count) in all")
        }
        return stride(from: 0, to: words.count, by: columns).map { start in
            let status = kind == .menu ? "" : words[start + statusColumn].asciiLowercased
            let isOn = status == "on" || (dialect == .whiptail && (status == "1" || status == "yes"))
            let help = options.has("item-help") ? words[start + columns - 1] : nil
            return Entry(tag: words[start], item: hasItem ? words[start + 1] : "", isOn: isOn, help: help)
        }
    }
}
