import SheenBase

/// The style sheets of a drawing, as a browser with a light colour scheme applies them.
struct CSSCascade {
    private static var deepest: Int { 8 }

    /// Selectors and conditions that a browser would heed, and that neither this nor librsvg does.
    private(set) var skipped: [String] = []
    private let tree: XMLTree
    /// The weakest first.
    private var rules: [(selector: CSSSelector, declarations: [CSSDeclaration])] = []

    init(of tree: XMLTree) {
        self.tree = tree
        for element in tree.elements where element.name == "style" {
            read(tree.text(in: element.content).withoutComments, depth: 0)
        }
        rules = rules.ordered { $0.selector.specificity < $1.selector.specificity }
    }

    /// All that apply to an element, the weakest first.
    func declarations(for index: Int) -> [CSSDeclaration] {
        var found: [CSSDeclaration] = []
        var inline: [CSSDeclaration] = []
        for attribute in tree.elements[index].attributes {
            if attribute.name == "style" {
                inline = CSSDeclaration.all(in: tree.text(in: attribute.value).withoutComments, source: .style)
            } else if !["d", "points", "href"].contains(attribute.name) && !attribute.name.includes(":") {
                found.append(
                    CSSDeclaration(name: attribute.name, value: tree.text(in: attribute.value), source: .attribute))
            }
        }
        for rule in rules where rule.selector.matches(index, in: tree) { found += rule.declarations }
        found += inline
        return found.filter { !$0.isImportant } + found.filter { $0.isImportant }
    }

    private mutating func read(_ sheet: ArraySlice<UInt8>, depth: Int) {
        var rest = sheet
        while let opening = rest.firstIndex(outsideBracketsOfAny: "{;") {
            let head = rest[..<opening].trimmed
            let hasBlock = rest[opening] == UInt8(ascii: "{")
            rest = rest[(opening + 1)...]
            guard hasBlock else { continue }
            let block = rest[..<(rest.firstIndex(outsideBracketsOfAny: "}") ?? rest.endIndex)]
            rest = rest[block.endIndex...].dropFirst()
            if head.first != UInt8(ascii: "@") {
                addRule(head, CSSDeclaration.all(in: block, source: depth > 0 ? .nestedRule : .rule))
            } else if let applies = Self.applies(atRule: head), depth < Self.deepest {
                if applies { read(block, depth: depth + 1) }
            } else {
                skipped.append(String(utf8: head))
            }
        }
    }

    private mutating func addRule(_ selectors: ArraySlice<UInt8>, _ declarations: [CSSDeclaration]) {
        for text in selectors.pieces(outsideBracketsBetween: ",") {
            if let selector = CSSSelector(text) {
                rules.append((selector, declarations))
            } else if declarations.contains(where: { $0.needsRewriting }) {
                skipped.append(String(utf8: text))
            }
        }
    }

    /// Whether the rules within it count. Nil if that is not known, as for a screen's width.
    private static func applies(atRule head: ArraySlice<UInt8>) -> Bool? {
        let text = String(utf8: head.filter { !$0.isBlank }).asciiLowercased
        guard let queries = text.after("@media") else {
            return text.hasPrefix("@layer")
                ? true : text.hasPrefix("@supports") || text.hasPrefix("@container") ? nil : false
        }
        let answers: [Bool?] = queries.pieces(separatedBy: ",").map { query in
            let medium = query.after("only") ?? query
            let test = medium.after("screenand") ?? medium.after("alland") ?? medium
            let isUsual = test.hasSuffix(":light)") || test.hasSuffix(":no-preference)") || test.hasSuffix(":none)")
            if test.hasPrefix("(prefers-") || test.hasPrefix("(forced-colors"), !test.includes(")and") {
                return isUsual
            }
            return test == "screen" || test == "all" ? true : test.hasPrefix("print") ? false : nil
        }
        return answers.contains(true) ? true : answers.contains(nil) ? nil : false
    }
}
