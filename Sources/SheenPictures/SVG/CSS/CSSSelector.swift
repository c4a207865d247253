import SheenBase

/// A selector of the kinds that drawings use: names, ids, classes, attributes, a few pseudo-classes and any combinator.
struct CSSSelector {
    private enum Step {
        case name(String)
        case attribute(String, value: String?)
        case className(String)
        case root, firstChild, lastChild
        /// A state such as `:hover`, which never applies in a picture.
        case never
        case ancestor, parent, previousSibling, earlierSibling
    }

    private static var mostSteps: Int { 64 }

    /// CSS's specificity: the more specific selector wins.
    private(set) var specificity: Int = 0
    /// The selector's parts, in the order of its text.
    private var steps: [Step] = []

    /// Parses a selector. Nil if it is of a kind that is not supported.
    init?(_ text: ArraySlice<UInt8>) {
        var rest = text
        func takeName() -> String {
            let name = rest.prefix { $0.isLetter || $0.isDigit || $0 >= 0x80 || "-_".utf8.contains($0) }
            rest = rest[name.endIndex...]
            return String(utf8: name)
        }
        guard !text.isEmpty else { return nil }
        while let first = rest.first {
            guard steps.count < Self.mostSteps else { return nil }
            let gap = rest.prefix { $0.isBlank || ">+~".utf8.contains($0) }
            let name = takeName()
            if !gap.isEmpty {
                steps.append(
                    gap.has(">")
                        ? .parent : gap.has("+") ? .previousSibling : gap.has("~") ? .earlierSibling : .ancestor)
                rest = rest[gap.endIndex...]
            } else if !name.isEmpty {
                add(.name(name), weight: 1)
            } else {
                rest.removeFirst()
                switch Unicode.Scalar(first) {
                case "*": break
                case "#": add(.attribute("id", value: takeName()), weight: 1 << 16)
                case ".": add(.className(takeName()))
                case ":":
                    guard let step = Self.pseudoClass(takeName()) else { return nil }
                    add(step)
                case "[":
                    let key = takeName()
                    guard let end = rest.firstIndex(outsideBracketsOfAny: "]") else { return nil }
                    let (comparison, quoted) = rest[..<end].cut(outsideBracketsAt: "=")
                    guard comparison.isEmpty else { return nil }
                    add(.attribute(key, value: quoted.map { String(utf8: $0.filter { !"\"'".utf8.contains($0) }) }))
                    rest = rest[(end + 1)...]
                default: return nil
                }
            }
        }
    }

    /// The key to index the rule by. Every element that the selector matches has it among its ``keys(of:in:)``.
    var key: String {
        for step in steps.reversed() {
            switch step {
            case .className(let name): return "." + name
            case .attribute("id", let id?): return "#" + id
            case .name(let name): return name
            case .ancestor, .parent, .previousSibling, .earlierSibling: return "*"
            default: continue
            }
        }
        return "*"
    }

    /// The keys under which to look up the rules for an element.
    static func keys(of index: Int, in tree: XMLTree) -> [String] {
        let id = tree.value(of: "id", in: index) ?? ""
        return ["*", tree.elements[index].name, "#" + id] + classes(of: index, in: tree).map { "." + $0 }
    }

    /// Matches from right to left, keeping every candidate element at each step, so it never has to backtrack.
    func matches(_ index: Int, in tree: XMLTree) -> Bool {
        var candidates = [index]
        for step in steps.reversed() where !candidates.isEmpty {
            var next: [Int] = []
            for candidate in candidates { next += Self.follow(step, from: candidate, in: tree) }
            candidates = []
            for found in next.count > 1 ? next.sorted(by: <) : next where found != candidates.last {
                candidates.append(found)
            }
        }
        return !candidates.isEmpty
    }

    private mutating func add(_ step: Step, weight: Int = 1 << 8) {
        steps.append(step)
        specificity += weight
    }

    private static func classes(of index: Int, in tree: XMLTree) -> [String] {
        Array((tree.value(of: "class", in: index) ?? "").utf8).split { $0.isBlank }.map { String(utf8: $0) }
    }

    private static func pseudoClass(_ name: String) -> Step? {
        switch name {
        case "root": .root
        case "first-child": .firstChild
        case "last-child": .lastChild
        case "hover", "focus", "focus-visible", "focus-within", "active", "target", "visited", "host": .never
        default: nil
        }
    }

    private static func follow(_ step: Step, from index: Int, in tree: XMLTree) -> [Int] {
        let element = tree.elements[index]
        func keep(if isMet: Bool) -> [Int] { isMet ? [index] : [] }
        switch step {
        case .name(let name): return keep(if: element.name == name)
        case .attribute(let name, let wanted):
            return keep(if: tree.value(of: name, in: index).map { wanted == nil || $0 == wanted } == true)
        case .className(let name):
            return keep(if: classes(of: index, in: tree).contains(name))
        case .root: return keep(if: element.parent == nil)
        case .firstChild: return keep(if: element.previousSibling == nil)
        case .lastChild: return keep(if: element.parent.map { tree.elements[$0].children.last == index } ?? true)
        case .never: return []
        case .ancestor: return tree.ancestors(of: index)
        case .parent: return element.parent.map { [$0] } ?? []
        case .previousSibling: return element.previousSibling.map { [$0] } ?? []
        case .earlierSibling: return element.parent.map { tree.elements[$0].children.filter { $0 < index } } ?? []
        }
    }
}
