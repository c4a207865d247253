import SheenBase

/// Where an XML file's elements and attributes are, so that some can be changed and all else kept byte for byte.
///
/// It does not look for mistakes. librsvg parses the result, and names those.
struct XMLTree {
    struct Attribute {
        let name: String
        /// From the blanks before its name to its closing quote.
        let whole: Range<Int>
        let value: Range<Int>
    }

    struct Element {
        /// Empty, or its namespace's prefix and a colon.
        let prefix: String
        let name: String
        let start: Int
        let nameEnd: Int
        let parent: Int?
        let previousSibling: Int?
        var attributes: [Attribute] = []
        var children: [Int] = []
        /// Between its tags.
        var content: Range<Int> = 0..<0
        var end: Int = 0
    }

    /// The limit on nesting, as in libxml2.
    private static var deepest: Int { 256 }
    private static var mostEntityBytes: Int { 64 << 20 }
    private static var longestEntityName: Int { 64 }

    let bytes: [UInt8]
    /// In the file's order, so the root is the first.
    private(set) var elements: [Element] = []
    /// What the DOCTYPE's entities stand for, by their names. Illustrator can put its styles there.
    private var entities: [String: ArraySlice<UInt8>] = [:]

    /// Nil unless all of the root's tags are closed.
    init?(_ bytes: [UInt8]) {
        self.bytes = bytes
        var open: [Int] = []
        var place = 0
        while let start = bytes[place...].firstIndex(of: UInt8(ascii: "<")), open.count < Self.deepest {
            let rest = bytes[start...]
            if rest.starts(with: "<!".utf8) || rest.starts(with: "<?".utf8) {
                guard let end = Self.endOfNonElement(rest) else { return nil }
                if rest.starts(with: "<!ENTITY".utf8) { declareEntity(rest[..<end].dropFirst(8).dropLast().trimmed) }
                place = end
                continue
            }
            if rest.starts(with: "</".utf8) {
                guard let index = open.popLast(), let last = rest.firstIndex(of: UInt8(ascii: ">")) else { return nil }
                place = last + 1
                elements[index].content = elements[index].content.lowerBound..<start
                elements[index].end = place
            } else {
                guard let element = readTag(at: start, parent: open.last) else { return nil }
                if let parent = open.last { elements[parent].children.append(elements.count) }
                if element.end == 0 { open.append(elements.count) }
                elements.append(element)
                place = element.content.lowerBound
            }
            if open.isEmpty {
                forgetLongEntities()
                return
            }
        }
        return nil
    }

    func value(of name: String, in index: Int) -> String? {
        elements[index].attributes.first { $0.name == name }.map { String(utf8: text(in: $0.value)) }
    }

    /// An element's `href` attribute, in any namespace.
    func link(of index: Int) -> Attribute? {
        elements[index].attributes.first { $0.name == "href" || $0.name.hasSuffix(":href") }
    }

    /// An element's ancestors, nearest first.
    func ancestors(of index: Int) -> [Int] {
        Array(sequence(first: index) { elements[$0].parent }.dropFirst())
    }

    /// The text in a range, with entities and ASCII character references replaced, and no comments or CDATA markers.
    func text(in range: Range<Int>) -> ArraySlice<UInt8> {
        var text: [UInt8] = []
        var rest = bytes[range]
        while let special = rest.firstIndex(where: { $0 == UInt8(ascii: "&") || $0 == UInt8(ascii: "<") }) {
            text += rest[..<special]
            rest = rest[special...]
            if rest.starts(with: "<!".utf8), let end = Self.endOfNonElement(rest) {
                if rest.starts(with: "<![CDATA[".utf8) { text += rest[..<end].dropFirst(9).dropLast(3) }
                rest = rest[end...]
            } else if let end = rest.prefix(8).firstIndex(of: UInt8(ascii: ";")), let byte = Self.entity(rest[..<end]) {
                text.append(byte)
                rest = rest[(end + 1)...]
            } else if let end = rest.prefix(Self.longestEntityName).firstIndex(of: UInt8(ascii: ";")),
                let value = entities[String(utf8: rest[..<end].dropFirst())]
            {
                text += value
                rest = rest[(end + 1)...]
            } else {
                text.append(rest.removeFirst())
            }
        }
        return (text + rest)[...]
    }

    /// Escapes text for an attribute's value, so that it is valid between either kind of quotes and in any encoding.
    static func escaped(_ text: String) -> [UInt8] {
        var bytes: [UInt8] = []
        for scalar in text.unicodeScalars {
            let isPlain = scalar.isASCII && !"<&'\"".unicodeScalars.contains(scalar)
            if isPlain { bytes.append(UInt8(ascii: scalar)) } else { bytes += "&#\(Int(scalar.value));".utf8 }
        }
        return bytes
    }

    /// - Parameter declaration: A name, and a value in quotes.
    private mutating func declareEntity(_ declaration: ArraySlice<UInt8>) {
        let name = declaration.prefix { !$0.isBlank }
        let quoted = declaration[name.endIndex...].trimmed
        guard let quote = quoted.first, "\"'".utf8.contains(quote) else { return }
        entities[String(utf8: name)] = quoted.dropFirst().dropLast()
    }

    /// Empties long entities, since one that is referred to over and over could fill all memory.
    private mutating func forgetLongEntities() {
        guard !entities.isEmpty else { return }
        let longest = Self.mostEntityBytes / (1 + bytes.count { $0 == UInt8(ascii: "&") })
        for (name, value) in entities where value.count > longest { entities[name] = [] }
    }

    private static func entity(_ reference: ArraySlice<UInt8>) -> UInt8? {
        let text = String(utf8: reference)
        let named: [(String, Unicode.Scalar)] = [
            ("&lt", "<"), ("&gt", ">"), ("&amp", "&"), ("&quot", "\""), ("&apos", "'"),
        ]
        if let match = named.first(where: { $0.0 == text }) { return UInt8(ascii: match.1) }
        let number = text.after("&#x").flatMap { UInt32($0, radix: 16) } ?? text.after("&#").flatMap { UInt32($0) }
        return number.flatMap { $0 < 0x80 ? UInt8($0) : nil }
    }

    /// The end of a comment, CDATA, a processing instruction or a declaration. A DOCTYPE ends where the declarations
    /// within it start.
    private static func endOfNonElement(_ rest: ArraySlice<UInt8>) -> Int? {
        for (opening, closing) in [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")]
        where rest.starts(with: opening.utf8) {
            return rest.dropFirst(opening.utf8.count).firstIndex(ofText: closing).map { $0 + closing.utf8.count }
        }
        return rest.firstIndex(outsideBracketsOfAny: ">[").map { $0 + 1 }
    }

    /// Reads an opening tag. The element's `end` is 0 if a closing tag has to follow.
    private func readTag(at start: Int, parent: Int?) -> Element? {
        func isInName(_ byte: UInt8) -> Bool { !byte.isBlank && !"/>=".utf8.contains(byte) }
        let name = bytes[(start + 1)...].prefix(while: isInName)
        let local = name.firstIndex(of: UInt8(ascii: ":")).map { $0 + 1 } ?? name.startIndex
        var element = Element(
            prefix: String(utf8: name[..<local]), name: String(utf8: name[local...]), start: start,
            nameEnd: name.endIndex, parent: parent, previousSibling: parent.flatMap { elements[$0].children.last })
        var place = name.endIndex
        while true {
            let rest = bytes[place...].drop { $0.isBlank }
            let isEmpty = rest.starts(with: "/>".utf8)
            if isEmpty || rest.first == UInt8(ascii: ">") {
                let end = rest.startIndex + (isEmpty ? 2 : 1)
                element.content = end..<end
                element.end = isEmpty ? end : 0
                return element
            }
            let key = rest.prefix(while: isInName)
            let quoted = rest[key.endIndex...].drop { $0.isBlank || $0 == UInt8(ascii: "=") }
            guard let quote = quoted.first, "\"'".utf8.contains(quote),
                let last = quoted.dropFirst().firstIndex(of: quote)
            else { return nil }
            element.attributes.append(
                Attribute(name: String(utf8: key), whole: place..<last + 1, value: quoted.startIndex + 1..<last))
            place = last + 1
        }
    }
}
