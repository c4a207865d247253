import SheenBase

/// The custom properties that an element has, its own and those that it inherits.
struct CSSVariables {
    /// A limit in bytes, since variables that each name the previous one twice would otherwise fill all memory.
    private static var longestValue: Int { 1 << 16 }
    private static var deepest: Int { 32 }

    private static var functions: [String] { ["var", "light-dark"] }

    /// Whether `color-scheme` allows only the dark scheme.
    var isDark: Bool = false
    /// The values of the variables that are valid, by name.
    private var values: [String: ArraySlice<UInt8>] = [:]
    /// This element's declarations that have not been resolved yet.
    private var pending: [CSSDeclaration] = []

    static func isUsed(in text: ArraySlice<UInt8>) -> Bool { text.firstCall(among: functions) != nil }

    /// - Parameter declarations: One for each name. They may refer to each other in any order.
    mutating func declare(_ declarations: [CSSDeclaration]) {
        pending = declarations
        while let next = pending.first { _ = value(of: next.name, depth: 0) }
    }

    /// The text with `var()` and `light-dark()` replaced. Nil if a variable has neither a value nor a fallback.
    mutating func substituted(_ text: ArraySlice<UInt8>, depth: Int = 0) -> ArraySlice<UInt8>? {
        guard depth < Self.deepest else { return nil }
        var result: [UInt8] = []
        var rest = text
        while let opening = rest.firstIndex(of: UInt8(ascii: "(")) {
            let head = rest[..<opening]
            rest = rest[(opening + 1)...]
            guard let function = Self.functions.first(where: head.ends) else {
                result += head + "(".utf8
                continue
            }
            let closing = rest.firstIndex(outsideBracketsOfAny: ")") ?? rest.endIndex
            let (first, second) = rest[..<closing].cut(outsideBracketsAt: ",")
            var replacement = function == "var" ? value(of: String(utf8: first), depth: depth + 1) : nil
            if replacement == nil, let other = function == "var" || isDark ? second : first {
                replacement = substituted(other, depth: depth + 1)
            }
            guard let replacement, result.count + replacement.count < Self.longestValue else { return nil }
            result += head.dropLast(function.utf8.count) + replacement
            rest = rest[closing...].dropFirst()
        }
        return (result + rest)[...]
    }

    private mutating func value(of name: String, depth: Int) -> ArraySlice<UInt8>? {
        if let index = pending.firstIndex(where: { $0.name == name }) {
            let text = pending.remove(at: index).value
            let keyword = String(utf8: text)
            if keyword != "inherit" && keyword != "unset" {
                // The variable is invalid while it is being resolved, which breaks a cycle of references.
                values[name] = nil
                let value = keyword == "initial" ? nil : substituted(text, depth: depth)
                values[name] = value
            }
        }
        return values[name]
    }
}
