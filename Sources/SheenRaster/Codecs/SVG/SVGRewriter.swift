import SheenSystem

/// Spells out for librsvg what only browsers work out: CSS variables, `@media` rules, and embedded pictures' colours.
final class SVGRewriter {
    private typealias Change = (name: String, value: [UInt8]?)

    /// Each `use` is given a copy of what it shows, and those can nest.
    private static var mostCopiedBytes: Int { 16 << 20 }
    private static var deepest: Int { 300 }

    /// Functions that stand in a value with no simpler one to fall back on.
    private(set) var unknownFunctions: [String] = []
    private(set) var hasTooManyCopies: Bool = false
    let cascade: CSSCascade

    private let tree: XMLTree
    private let convertsPictures: Bool
    private let hasVariables: Bool
    private var copies: [UInt8] = []
    private var copiedBytes: Int = 0
    /// The elements whose copies are being written.
    private var copying: [Int] = []

    init(_ tree: XMLTree, convertsPictures: Bool) {
        self.tree = tree
        self.convertsPictures = convertsPictures
        cascade = CSSCascade(of: tree)
        hasVariables = tree.bytes[...].has("var(")
    }

    /// Most drawings have none of it, and are not even parsed.
    static func rewritten(_ markup: [UInt8]) -> [UInt8] {
        let text = markup[...]
        let mayNeedIt =
            CSSVariables.isUsed(in: text) || text.has("@media") || text.has("@layer") || EmbeddedPicture.mayBe(in: text)
        guard mayNeedIt, let tree = XMLTree(markup) else { return markup }
        return SVGRewriter(tree, convertsPictures: true).rewrite()
    }

    func rewrite() -> [UInt8] {
        var output = Array(tree.bytes[..<tree.elements[0].start])
        write(0, inheriting: CSSVariables(), depth: 0, to: &output)
        return output + tree.bytes[tree.elements[0].end...]
    }

    /// - Parameter id: One to give it in place of its own.
    private func write(
        _ index: Int, inheriting inherited: CSSVariables, id: String? = nil, depth: Int, to output: inout [UInt8]
    ) {
        let element = tree.elements[index]
        var variables = inherited
        var changes = restyle(index, with: &variables)
        if let id { changes.append(("id", Array(id.utf8))) }
        if let link = tree.link(of: index), let target = retarget(link, of: element, with: variables, depth: depth) {
            changes.append((link.name, target))
        }

        output += tree.bytes[element.start..<element.nameEnd]
        for attribute in element.attributes where !changes.contains(where: { $0.name == attribute.name }) {
            output += tree.bytes[attribute.whole]
        }
        for case (let name, let value?) in changes { output += Array(" \(name)=\"".utf8) + value + "\"".utf8 }
        var place = element.attributes.last?.whole.upperBound ?? element.nameEnd
        for child in element.children {
            output += tree.bytes[place..<tree.elements[child].start]
            write(child, inheriting: variables, depth: depth + 1, to: &output)
            place = tree.elements[child].end
        }
        output += tree.bytes[place..<element.content.upperBound]
        if depth == 0 { output += copies }
        output += tree.bytes[element.content.upperBound..<element.end]
    }

    /// Gives the attributes that change, and adds the element's own variables.
    private func restyle(_ index: Int, with variables: inout CSSVariables) -> [Change] {
        let all = cascade.declarations(for: index)
        let winners = all.indices.filter { place in !all[(place + 1)...].contains { $0.name == all[place].name } }
            .map { all[$0] }
        variables.declare(winners.filter { $0.isVariable })
        var changes: [Change] = []
        var style = ""
        for winner in winners where !winner.isVariable {
            let value = variables.substituted(winner.value)
            if let function = value.flatMap(Self.unknownFunction), all.count(where: { $0.name == winner.name }) == 1 {
                if !unknownFunctions.contains(function) { unknownFunctions.append(function) }
            }
            // The selectors that match an element need not match its copy.
            guard winner.needsRewriting || (winner.source == .rule && !copying.isEmpty) else { continue }
            let text = value.map { String(utf8: $0) }
            if winner.source == .attribute {
                changes.append((winner.name, text.map(XMLTree.escaped)))
            } else {
                // A value that is not valid stands for `unset`, which librsvg does not know.
                style += ";\(winner.name):\(text ?? (winner.name == "opacity" ? "1" : "inherit")) !important"
            }
        }
        guard !style.isEmpty else { return changes }
        let own = tree.elements[index].attributes.first { $0.name == "style" }.map { tree.bytes[$0.value] } ?? []
        // It may have stood in single quotes.
        let requoted: [UInt8] = own.flatMap { $0 == UInt8(ascii: "\"") ? XMLTree.escaped("\"") : [$0] }
        return changes + [("style", requoted + XMLTree.escaped(style))]
    }

    private static func unknownFunction(in value: ArraySlice<UInt8>) -> String? {
        ["oklch(", "oklab(", "lch(", "lab(", "hwb(", "color(", "color-mix(", "calc("].first(where: value.has)
    }

    /// Nil if the link stays as it is.
    private func retarget(
        _ link: XMLTree.Attribute, of element: XMLTree.Element, with variables: CSSVariables, depth: Int
    )
        -> [UInt8]?
    {
        if convertsPictures && element.name == "image" {
            // librsvg may still show one that cannot be converted, and `check` tells of it.
            return try? EmbeddedPicture(address: tree.bytes[link.value], name: "")?.convertedAddress()
        }
        guard element.name == "use", hasVariables, let id = String(utf8: tree.bytes[link.value]).after("#"),
            let target = tree.elements.indices.first(where: { tree.value(of: "id", in: $0) == id }),
            !copying.contains(target)
        else { return nil }
        return copy(target, inheriting: variables, depth: depth).map { Array(("#" + $0).utf8) }
    }

    /// What a `use` shows inherits that element's variables, so it differs from one to the next. Gives the copy's id.
    private func copy(_ target: Int, inheriting variables: CSSVariables, depth: Int) -> String? {
        let cost = tree.elements[target].end - tree.elements[target].start + 100
        guard cost <= Self.mostCopiedBytes - copiedBytes, depth < Self.deepest else {
            hasTooManyCopies = true
            return nil
        }
        copiedBytes += cost
        let id = "sheen-copy-\(copiedBytes)"
        let holder = tree.elements[0].prefix + "defs"
        var copy = Array("<\(holder)".utf8)
        var namespaces: [String] = []
        for ancestor in tree.ancestors(of: target) {
            for attribute in tree.elements[ancestor].attributes
            where attribute.name.hasPrefix("xmlns:") && !namespaces.contains(attribute.name) {
                namespaces.append(attribute.name)
                copy += tree.bytes[attribute.whole]
            }
        }
        copy += ">".utf8
        copying.append(target)
        write(target, inheriting: variables, id: id, depth: depth + 1, to: &copy)
        copying.removeLast()
        copies += copy + "</\(holder)>".utf8
        return id
    }
}
