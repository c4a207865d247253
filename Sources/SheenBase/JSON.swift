/// A JSON value. Objects keep their order, so output is stable.
package enum JSON: Equatable, Sendable {
    case null
    case bool(Bool)
    case number(Double)
    case string(String)
    case array([JSON])
    case object(keys: [String], values: [JSON])

    /// Inlined, its two loops would be repeated for every object that the program writes.
    @inline(never)
    package init(_ members: KeyValuePairs<String, JSON>) {
        self = .object(keys: members.map { $0.key }, values: members.map { $0.value })
    }
    package init(_ number: Double?) { self = number.map { .number($0) } ?? .null }
    package init(_ integer: Int) { self = .number(Double(integer)) }
    package init(counter: Int64?) { self.init(counter.map { Double($0) }) }
    package init(_ string: String?) { self = string.map { .string($0) } ?? .null }

    /// Null if there is no such member.
    package subscript(key: String) -> JSON {
        guard case .object(let keys, let values) = self, let index = keys.firstIndex(of: key) else { return .null }
        return values[index]
    }

    package var string: String? { if case .string(let value) = self { value } else { nil } }
    package var number: Double? { if case .number(let value) = self { value } else { nil } }
    package var integer: Int? { number.map { Int(rounding: $0) } }
    /// The value as a whole number from 0 to 2^53, the range that a JSON number holds exactly. Nil for anything else.
    package var counter: Int64? { number.flatMap { (0...0x1p53).contains($0) ? Int64(exactly: $0) : nil } }
    package var isTrue: Bool { self == .bool(true) }
    package var elements: [JSON] { if case .array(let values) = self { values } else { [] } }

    /// An object with the members of both.
    @inline(never)
    package func merging(_ other: JSON) -> JSON {
        guard case .object(let keys, let values) = self, case .object(let moreKeys, let moreValues) = other else {
            return self
        }
        return .object(keys: keys + moreKeys, values: values + moreValues)
    }

    /// On one line, with numbers to six decimals.
    package var text: String { String(utf8: JSONWriter.bytes(of: self, isExact: false)) }
}
