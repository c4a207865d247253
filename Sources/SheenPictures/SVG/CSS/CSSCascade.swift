import SheenBase

/// The style sheets of a drawing, as a browser with a light colour scheme applies them.
struct CSSCascade {
    private struct Rule {
        let selector: CSSSelector
        let declarations: [CSSDeclaration]
        /// The rule's precedence by its `@layer`. A greater rank wins, whatever the selector.
        let rank: Int
    }

    private static var deepest: Int { 8 }
    /// The rank of rules in no `@layer`, which come after all layers.
    private static var noLayer: Int { .max }

    /// Selectors and conditions that a browser would heed, and that neither this nor librsvg does.
    private(set) var skipped: [String] = []
    /// Rules whose selectors only librsvg can match.
    private(set) var leftToLibrary: [(selector: String, declarations: [CSSDeclaration])] = []
    /// The `style` elements that are for other media, which librsvg would apply all the same.
    private(set) var inactiveSheets: [Int] = []
    private let tree: XMLTree
    /// The rules, weakest first.
    private var rules: [Rule] = []
    private var rulesByKey: [String: [Int]] = [:]
    private var layers: [String] = []

    init(of tree: XMLTree) {
        self.tree = tree
        for (index, element) in tree.elements.enumerated() where element.name == "style" {
            let media = tree.value(of: "media", in: index) ?? ""
            if media.isEmpty || enters(Array(("@media " + media).utf8)[...]) {
                read(tree.text(in: element.content).withoutComments, layer: Self.noLayer, depth: 0)
            } else {
                inactiveSheets.append(index)
            }
        }
        rules = rules.sorted { ($0.rank, $0.selector.specificity) < ($1.rank, $1.selector.specificity) }
        for (index, rule) in rules.enumerated() { rulesByKey[rule.selector.key, default: []].append(index) }
    }

    /// For each property of an element, the declaration that counts.
    func winners(for index: Int) -> [CSSDeclaration] {
        let all = declarations(for: index)
        var last: [String: Int] = [:]
        for (place, declaration) in all.enumerated() { last[declaration.name] = place }
        return all.indices.filter { last[all[$0].name] == $0 }.map { all[$0] }
    }

    /// All the declarations that apply to an element, weakest first.
    private func declarations(for index: Int) -> [CSSDeclaration] {
        var found: [CSSDeclaration] = []
        var inline: [CSSDeclaration] = []
        for attribute in tree.elements[index].attributes {
            if attribute.name == "style" {
                inline = CSSDeclaration.all(in: tree.text(in: attribute.value).withoutComments, source: .style)
            } else if Self.mayBeProperty(attribute.name) {
                found.append(
                    CSSDeclaration(name: attribute.name, value: tree.text(in: attribute.value), source: .attribute))
            }
        }
        let candidates = CSSSelector.keys(of: index, in: tree).flatMap { rulesByKey[$0] ?? [] }
        for place in candidates.sorted(by: <) where rules[place].selector.matches(index, in: tree) {
            found += rules[place].declarations
        }
        found += inline
        return found.filter { !$0.isImportant } + found.filter { $0.isImportant }
    }

    /// Whether an attribute may be a CSS property. Those ruled out are long, or hold arbitrary text.
    private static func mayBeProperty(_ attribute: String) -> Bool {
        !["d", "points", "href", "id", "class"].contains(attribute) && !attribute.includes(":")
            && !attribute.hasPrefix("data-") && !attribute.hasPrefix("aria-")
    }

    private mutating func read(_ sheet: ArraySlice<UInt8>, layer: Int, depth: Int) {
        var rest = sheet
        while let opening = rest.firstIndex(outsideBracketsOfAny: "{;") {
            let head = rest[..<opening].trimmed
            let hasBlock = rest[opening] == UInt8(ascii: "{")
            rest = rest[(opening + 1)...]
            let named = layer == Self.noLayer ? declareLayers(head) : nil
            guard hasBlock else { continue }
            let block = rest[..<(rest.firstIndex(outsideBracketsOfAny: "}") ?? rest.endIndex)]
            rest = rest[block.endIndex...].dropFirst()
            if head.first != UInt8(ascii: "@") {
                if block.firstIndex(outsideBracketsOfAny: "{") != nil {
                    skipped.append(String(utf8: head) + " { … { … } }")
                }
                addRule(head, CSSDeclaration.all(in: block, source: depth > 0 ? .nestedRule : .rule), layer: layer)
            } else if depth == Self.deepest {
                skipped.append(String(utf8: head))
            } else if named != nil || enters(head) {
                read(block, layer: named ?? layer, depth: depth + 1)
            }
        }
    }

    /// Records the layers that an `@layer` rule names, which rank in order of first mention. Returns the last one's
    /// index, or nil for another kind of rule.
    private mutating func declareLayers(_ head: ArraySlice<UInt8>) -> Int? {
        // A full stop names a layer within a layer.
        guard head.starts(with: "@layer".utf8), !head.has(".") else { return nil }
        var place: Int?
        for name in head.dropFirst("@layer".utf8.count).pieces(outsideBracketsBetween: ",").map({ String(utf8: $0) }) {
            if name.isEmpty || !layers.contains(name) { layers.append(name) }
            place = layers.lastIndex(of: name)
        }
        return place
    }

    private mutating func addRule(_ selectors: ArraySlice<UInt8>, _ declarations: [CSSDeclaration], layer: Int) {
        for text in selectors.pieces(outsideBracketsBetween: ",") {
            if let selector = CSSSelector(text) {
                // Among important declarations, the layers count the other way round.
                for isImportant in [false, true] {
                    let some = declarations.filter { $0.isImportant == isImportant }
                    guard !some.isEmpty else { continue }
                    rules.append(Rule(selector: selector, declarations: some, rank: isImportant ? -layer : layer))
                }
            } else if text.firstCall(among: [":is", ":where", ":has"]) != nil
                || declarations.contains(where: {
                    $0.needsRewriting || $0.value.unknownFunction != nil
                        || !CSSValue(text: $0.value, property: $0.name).isKnown
                })
            {
                skipped.append(String(utf8: text))
            } else {
                leftToLibrary.append((String(utf8: text), declarations))
            }
        }
    }

    /// Whether the rules within an at-rule are to be read. One that might count in a browser is noted as skipped.
    private mutating func enters(_ head: ArraySlice<UInt8>) -> Bool {
        let applies = Self.applies(atRule: head)
        if applies == nil { skipped.append(String(utf8: head)) }
        return applies == true
    }

    /// Whether the rules within an at-rule apply. Nil if that is not known, as for a condition on the screen's width.
    private static func applies(atRule head: ArraySlice<UInt8>) -> Bool? {
        let text = String(utf8: head.filter { !$0.isBlank }).asciiLowercased
        guard let queries = text.after("@media") else {
            return ["@layer", "@supports", "@container", "@scope", "@property"].contains(where: text.hasPrefix)
                ? nil : false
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
