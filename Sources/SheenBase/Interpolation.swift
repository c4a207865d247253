// Embedded Swift inlines the whole of `append` for each piece of a string literal, which comes to a sixth of the device
// build. Within this package, these take the place of the standard library's.

extension DefaultStringInterpolation {
    @inline(never)
    package mutating func appendLiteral(_ literal: String) { write(literal) }

    @inline(never)
    package mutating func appendInterpolation(_ text: String) { write(text) }

    @inline(never)
    package mutating func appendInterpolation(_ number: Int) { write(String(number)) }
}
