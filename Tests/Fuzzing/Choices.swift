/// Reads a fuzzer's bytes as a series of choices. Past their end, every choice is the first.
struct Choices {
    private var rest: ArraySlice<UInt8>

    init(_ bytes: [UInt8]) { rest = bytes[...] }

    var isAtEnd: Bool { rest.isEmpty }

    mutating func byte() -> Int { Int(rest.popFirst() ?? 0) }

    mutating func flag() -> Bool { byte() % 2 == 1 }

    mutating func pick<Value>(_ values: [Value]) -> Value { values[byte() % values.count] }

    /// Mostly from -20 to 100, and sometimes absurd.
    mutating func number() -> Double {
        let absurd: [Double] = [.nan, .infinity, -.infinity, 1e300, -1e300, 1e-300, 3e9, -3e9, 1e5, 360, 1e-4]
        let index = byte()
        return index < 256 - absurd.count ? Double(index) / 2 - 20 : absurd[255 - index]
    }

    /// The bytes up to the next line feed.
    mutating func line() -> ArraySlice<UInt8> {
        let line = rest.prefix { $0 != 0x0A }
        rest = rest.dropFirst(line.count + 1)
        return line
    }
}
