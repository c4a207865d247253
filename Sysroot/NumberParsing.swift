// Double("1.5") and its like call these functions, which Swift 6.3's Embedded runtime lacks.
// Scripts/build-device compiles this file by itself, and links it into applications.

@_extern(c) func newlocale(_ mask: CInt, _ name: UnsafePointer<UInt8>, _ base: OpaquePointer?) -> OpaquePointer?
@_extern(c) func strcasecmp(_ first: Text, _ second: UnsafePointer<UInt8>) -> CInt
@_extern(c) func strlen(_ text: Text) -> Int
@_extern(c, "strtod_l")
func strtod(_ text: Text, _ end: UnsafeMutablePointer<Text>, _ locale: OpaquePointer?) -> Double
@_extern(c, "strtof_l")
func strtof(_ text: Text, _ end: UnsafeMutablePointer<Text>, _ locale: OpaquePointer?) -> Float

/// A C string.
public typealias Text = UnsafePointer<CChar>

private func parse<Number: FloatingPoint>(
    _ text: Text, into result: inout Number, with convert: (inout Text, OpaquePointer?) -> Number
) -> Text {
    // Swift has this word, and C does not.
    let sign = text[0] == UInt8(ascii: "-") || text[0] == UInt8(ascii: "+") ? 1 : 0
    if strcasecmp(text + sign, ("snan" as StaticString).utf8Start) == 0 {
        result = .signalingNaN
        return text + strlen(text)
    }
    // The program's own locale may have a decimal comma. For this one, glibc allocates nothing.
    let locale = newlocale(0, ("C" as StaticString).utf8Start, nil)
    var end = text
    result = convert(&end, locale)
    return end
}

/// Reads the number that the text starts with, and returns where it ends.
@c(_swift_stdlib_strtod_clocale)
public func parseDouble(_ text: Text, _ result: UnsafeMutablePointer<Double>) -> Text {
    parse(text, into: &result.pointee) { strtod(text, &$0, $1) }
}

/// The same for a `Float`.
@c(_swift_stdlib_strtof_clocale)
public func parseFloat(_ text: Text, _ result: UnsafeMutablePointer<Float>) -> Text {
    parse(text, into: &result.pointee) { strtof(text, &$0, $1) }
}
