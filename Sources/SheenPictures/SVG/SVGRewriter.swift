import SheenBase
import SheenValues

/// Spells out for librsvg what only browsers work out: CSS variables, `@media` rules, newer notations, and embedded
/// pictures' colours.
final class SVGRewriter {
    private typealias Change = (name: String, value: [UInt8]?)

    /// A limit on copies, since each `use` is given a copy of what it shows, and `use` elements can nest.
    private static var mostCopiedBytes: Int { 16 << 20 }
    private static var deepest: Int { 300 }
    /// A limit on ``unknownFeatures``, since every shape may have an unknown value of its own.
    private static var mostFeatures: Int { 8 }

    /// Properties that librsvg does not take from a style.
    private static var unknownProperties: [String] { ["d", "translate", "rotate", "scale"] }

    /// The functions, properties and values that it has met and that librsvg lacks.
    private(set) var unknownFeatures: [String] = []
    private(set) var hasTooManyCopies: Bool = false
    /// The root element's background colour, which librsvg does not paint.
    private(set) var background: Color?

    private let tree: XMLTree
    private let cascade: CSSCascade
    private let convertsPictures: Bool
    /// The declarations that count, for each element.
    private let styles: [[CSSDeclaration]]
    /// The elements that a `use` may need a copy of, by id. It is empty if all elements have the same variables.
    private var targets: [String: Int] = [:]
    /// The properties that have been written into a `style`, where they win over every rule.
    private var forced: [String] = []
    private var copies: [UInt8] = []
    private var copiedBytes: Int = 0
    /// The elements whose copies are being written.
    private var copying: [Int] = []

    init(_ tree: XMLTree, convertsPictures: Bool) {
        let cascade = CSSCascade(of: tree)
        self.tree = tree
        self.cascade = cascade
        self.convertsPictures = convertsPictures
        styles = tree.elements.indices.map(cascade.winners)
        guard styles.dropFirst().joined().contains(where: { $0.isVariable || $0.name == "color-scheme" }) else {
            return
        }
        for index in tree.elements.indices.reversed() {
            if let id = tree.value(of: "id", in: index) { targets[id] = index }
        }
    }

    /// The selectors and conditions whose rules a browser would heed, and the rewritten drawing may not.
    var skippedRules: [String] {
        cascade.skipped
            + cascade.leftToLibrary.filter { $0.declarations.contains { forced.contains($0.name) } }.map { $0.selector }
    }

    /// A quick test of whether a drawing may need rewriting. Most do not, and are not even parsed.
    private static func mayChange(_ markup: ArraySlice<UInt8>) -> Bool {
        var rest = markup
        while let start = rest.firstIndex(ofText: "background") {
            // Illustrator writes enable-background into most files.
            if rest[..<start].last != UInt8(ascii: "-") { return true }
            rest = rest[(start + 1)...]
        }
        return CSSVariables.isUsed(in: markup) || ["@media", "media=", "@layer", "unset"].contains(where: markup.has)
            || markup.firstCall(among: ["rgb", "rgba", "hsl", "hsla", "icc-color"]) != nil
            || markup.hasCapitalsBeforeColon
            || EmbeddedPicture.mayBe(in: markup)
    }

    static func rewritten(_ markup: [UInt8]) -> (markup: [UInt8], background: Color?) {
        guard mayChange(markup[...]), let tree = XMLTree(markup) else { return (markup, nil) }
        let rewriter = SVGRewriter(tree, convertsPictures: true)
        return (rewriter.rewrite(), rewriter.background)
    }

    func rewrite() -> [UInt8] {
        var output = Array(tree.bytes[..<tree.elements[0].start])
        write(0, inheriting: CSSVariables(), depth: 0, to: &output)
        return output + tree.bytes[tree.elements[0].end...]
    }

    /// Writes an element and its children.
    /// - Parameter id: An id to give the element in place of its own.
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
        let isIdle = element.name == "style" && cascade.inactiveSheets.contains(index)
        let end = isIdle && element.children.isEmpty ? element.content.lowerBound : element.content.upperBound
        output += tree.bytes[place..<end]
        if depth == 0 { output += copies }
        output += tree.bytes[element.content.upperBound..<element.end]
    }

    /// Gives the attributes that change, and adds the element's own variables.
    private func restyle(_ index: Int, with variables: inout CSSVariables) -> [Change] {
        let winners = styles[index]
        if let scheme = winners.first(where: { $0.name == "color-scheme" && $0.source != .attribute })?.value {
            variables.isDark = scheme.has("dark") && !scheme.has("light")
        }
        variables.declare(winners.filter { $0.isVariable })
        var changes: [Change] = []
        var style = ""
        for winner in winners where !winner.isVariable {
            let value = variables.substituted(winner.value).map {
                CSSValue(text: $0, property: winner.name).respelled ?? $0
            }
            if let value { inspect(winner, of: index, value: value) }
            // The selectors that match an element need not match its copy.
            guard winner.needsRewriting || (winner.source == .rule && !copying.isEmpty) else { continue }
            let text = value.map { String(utf8: $0) }
            if winner.source == .attribute {
                changes.append((winner.name, text.map(XMLTree.escaped)))
            } else {
                if winner.needsRewriting && !forced.contains(winner.name) { forced.append(winner.name) }
                // A value that is not valid stands for `unset`, which librsvg does not know.
                style += ";\(winner.name):\(text ?? (winner.name == "opacity" ? "1" : "inherit")) !important"
            }
        }
        guard !style.isEmpty else { return changes }
        let own = tree.elements[index].attributes.first { $0.name == "style" }.map { tree.bytes[$0.value] } ?? []
        // The original style may have stood in single quotes, so its double quotes are escaped.
        let requoted: [UInt8] = own.flatMap { $0 == UInt8(ascii: "\"") ? XMLTree.escaped("\"") : [$0] }
        return changes + [("style", requoted + XMLTree.escaped(style))]
    }

    /// Takes note of what librsvg would pass over in a declaration.
    private func inspect(_ declaration: CSSDeclaration, of index: Int, value: ArraySlice<UInt8>) {
        let name = declaration.name
        let isStyle = declaration.source != .attribute
        var unknown = declaration.hasFallback ? nil : value.unknownFunction
        if index == 0 && isStyle && (name == "background" || name == "background-color") {
            let text = String(utf8: value)
            background = Color(css: text)
            if background == nil && text != "none" { unknown = unknown ?? name }
        } else if name == "transform-origin" || name == "transform-box" {
            let isUsual = value.allSatisfy { "0px% ".utf8.contains($0) } || value.has("view-box")
            if !isUsual && styles[index].contains(where: { $0.name == "transform" }) { unknown = name }
        } else if isStyle && Self.unknownProperties.contains(name) {
            unknown = "property " + name
        } else if unknown == nil && !CSSValue(text: value, property: name).isKnown {
            unknown = "value \(String(utf8: value).excerpt) for \(name)"
        }
        guard let unknown, unknownFeatures.count < Self.mostFeatures, !unknownFeatures.contains(unknown) else { return }
        unknownFeatures.append(unknown)
    }

    /// The new value for an `href`: a converted picture, or a copy for a `use`. Nil if the link stays as it is.
    private func retarget(
        _ link: XMLTree.Attribute, of element: XMLTree.Element, with variables: CSSVariables, depth: Int
    )
        -> [UInt8]?
    {
        if convertsPictures && EmbeddedPicture.holders.contains(element.name) {
            // librsvg may still show a picture that cannot be converted, and `sheen check` reports it.
            return try? EmbeddedPicture(address: tree.bytes[link.value], name: "")?.convertedAddress()
        }
        guard element.name == "use", let id = String(utf8: tree.bytes[link.value]).after("#"),
            let target = targets[id], !copying.contains(target)
        else { return nil }
        return copy(target, inheriting: variables, depth: depth).map { Array(("#" + $0).utf8) }
    }

    /// Copies the target of a `use` and returns the copy's id. The target inherits the variables of the `use`, so each
    /// needs its own copy.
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
