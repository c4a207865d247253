import SheenBase

// What a box shows: its texts as whiptail or dialog would lay them out.
extension DialogBox {
    /// Its text, with the lines and the blanks that the program would keep.
    package var message: String {
        text(of: dialect == .dialog ? tidied(argument) : argument).asLaidOut
    }

    package var title: String { options["title"].map(text)?.printableLine.trimmed ?? "" }

    /// What a list's rows say.
    package var rows: [String] {
        let tags = entries.map { options.has("notags") ? "" : line(of: $0.tag) }
        let items = alignedColumns(in: entries.map { options.has("noitem") ? "" : line(of: $0.item) })
        // Some scripts start each item with a colon, which whiptail's padding of the tags then lines up.
        let leadsOnFromTags = items.count { $0.hasPrefix(": ") } > 1
        guard items.haveColumns || tags.haveColumns || leadsOnFromTags else {
            return zip(tags, items).map { Self.row(tag: $0.trimmed, item: $1.trimmed) }
        }
        let tagWidth = tags.map { $0.columns }.max() ?? 0
        return zip(tags, items).map { tag, item in
            (tagWidth == 0 ? item : tag.padded(to: tagWidth + (tagWidth <= 2 ? 3 : 2)) + item).withoutTrailingBlanks
        }
    }

    /// The text with each `\n` turned into a line feed, and without dialog's colour codes.
    package func text(of given: String) -> String {
        let parts = given.pieces(separatedBy: "\\")
        let rest: [String] = parts.dropFirst().map { part in
            if let line = part.after("n"), !options.has("no-nl-expand") { return "\n" + line }
            return part.hasPrefix("Z") && options.has("colors") ? String(utf8: part.utf8.dropFirst(2)) : "\\" + part
        }
        return parts[0] + rest.joined()
    }

    private static func row(tag: String, item: String) -> String {
        guard !tag.isEmpty, !item.isEmpty else { return tag + item }
        // A number or a letter says too little to be a row's first line.
        let isMere = tag.utf8.count <= 2 || tag.utf8.allSatisfy { $0.isDigit }
        return tag + (isMere ? "  " : "\n") + item
    }

    private func line(of given: String) -> String { text(of: given).expandingTabs.printableLine.withoutTrailingBlanks }

    /// Splits each item at dialog's `--column-separator`, and pads each cell to the widest in its column.
    private func alignedColumns(in items: [String]) -> [String] {
        guard let separator = options["column-separator"]?.unicodeScalars.first else { return items }
        let cells = items.map { $0.pieces(separatedBy: separator) }
        var widths = [Int](repeating: 0, count: cells.map { $0.count }.max() ?? 0)
        for row in cells {
            for (index, cell) in row.enumerated() { widths[index] = max(widths[index], cell.columns) }
        }
        return cells.map { row in zip(row, widths).map { $0.padded(to: $1 + 3) }.joined().withoutTrailingBlanks }
    }

    /// Tidies white space as dialog does. Scripts indent their texts along with their code, and count on this.
    ///
    /// In a text with `\n` escapes, only the escapes break lines, and blanks stay. Otherwise runs of blanks collapse.
    private func tidied(_ given: String) -> String {
        let lines = (options.has("no-collapse") ? given : given.pieces(separatedBy: "\t").joined(separator: " "))
            .pieces(separatedBy: "\n")
        if given.includes("\\n") && !options.has("no-nl-expand") {
            return lines.dropFirst().reduce(lines[0]) { text, line in
                if text.withoutTrailingBlanks.hasSuffix("\\n") { return text.withoutTrailingBlanks + line }
                return text + (options.has("cr-wrap") ? "\n" : text.isEmpty || text.hasSuffix(" ") ? "" : " ") + line
            }
        }
        guard options.has("trim") || !options.has("no-collapse") else { return given }
        let collapsed = lines.map { $0.pieces(separatedBy: " ").filter { !$0.isEmpty }.joined(separator: " ") }
        return options.has("trim") && !options.has("cr-wrap")
            ? collapsed.filter { !$0.isEmpty }.joined(separator: " ") : collapsed.joined(separator: "\n")
    }
}
