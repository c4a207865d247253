// Double("1.5") and its like call these functions, which Swift 6.3's Embedded runtime lacks.
// Scripts/build-device compiles this file by itself, and links it into applications.

@_extern(c) func newlocale(_ mask: CInt, _ name: UnsafePointer<UInt8>, _ base: OpaquePointer?) -> OpaquePointer?
@_extern(c) func strcasecmp(_ first: Text, _ second: UnsafePointer<UInt8>) -> CInt
@_extern(c) func strlen(_ text: Text) -> Int
@_extern(c) func strtod_l(_ text: Text, _ end: UnsafeMutablePointer<Text>, _ locale: OpaquePointer?) -> Double
@_extern(c) func strtof_l(_ text: Text, _ end: UnsafeMutablePointer<Text>, _ locale: OpaquePointer?) -> Float

public typealias Text = UnsafePointer<CChar>

/// - Returns: Where the number ends.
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

@c(_swift_stdlib_strtod_clocale)
public func parseDouble(_ text: Text, _ result: UnsafeMutablePointer<Double>) -> Text {
    parse(text, into: &result.pointee) { strtod_l(text, &$0, $1) }
}

@c(_swift_stdlib_strtof_clocale)
public func parseFloat(_ text: Text, _ result: UnsafeMutablePointer<Float>) -> Text {
    parse(text, into: &result.pointee) { strtof_l(text, &$0, $1) }
}
