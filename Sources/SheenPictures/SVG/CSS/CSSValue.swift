import SheenBase
import SheenValues

/// A property's value, checked against what librsvg accepts. librsvg silently ignores anything else.
struct CSSValue {
    private static var colorProperties: [String] {
        list("fill stroke color stop-color flood-color lighting-color")
    }
    private static var lengthProperties: [String] {
        list("stroke-width stroke-dasharray stroke-dashoffset x y cx cy r rx ry width height")
    }
    private static var inheritedPrefixes: [String] {
        list("fill stroke color clip-rule marker paint-order visibility font")
    }

    /// The properties that shape a drawing, each with its keywords and functions. A 0 stands for any number.
    private static var vocabularies: [(properties: [String], words: String)] {
        [
            // An animation's `fill` is `freeze` or `remove`.
            (colorProperties, "none currentcolor context-fill context-stroke url( rgb( rgba( hsl( hsla( freeze remove"),
            (lengthProperties, "none auto 0 0px 0% 0em 0ex 0in 0cm 0mm 0pt 0pc"),
            (list("opacity fill-opacity stroke-opacity stop-opacity flood-opacity"), "0 0%"),
            (list("clip-path mask marker marker-start marker-mid marker-end"), "none url("),
            (list("fill-rule clip-rule"), "nonzero evenodd"),
            (list("stroke-linecap stroke-linejoin"), "butt round square miter bevel"),
            (list("vector-effect mask-image offset-path"), "none"),
            (
                ["filter"],
                "none url( blur( brightness( contrast( drop-shadow( grayscale( hue-rotate( invert( opacity( saturate( sepia("
            ),
            (
                ["transform"],
                "none matrix( translate( translatex( translatey( scale( scalex( scaley( rotate( skew( skewx( skewy( "
                    + "0 0px 0deg 0rad 0grad"
            ),
            (
                ["mix-blend-mode"],
                "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light "
                    + "difference exclusion hue saturation color luminosity"
            ),
        ]
    }

    let text: ArraySlice<UInt8>
    let property: String

    /// The value rewritten in a form that librsvg accepts. Nil if it needs no rewriting, or if no form would do.
    var respelled: ArraySlice<UInt8>? {
        if text.count == 5, text.ends(inName: "unset"), Self.inheritedPrefixes.contains(where: property.hasPrefix) {
            return Array("inherit".utf8)[...]
        }
        guard text.last == UInt8(ascii: ")"), Self.colorProperties.contains(property) else { return nil }
        // Drop `icc-color()`: the colour before it is its sRGB equivalent.
        if let start = text.firstIndex(ofText: "icc-color(") { return text[..<start].trimmed }
        // With no commas, browsers let numbers and percentages mix.
        return text.has(",") ? nil : Color(css: String(utf8: text)).map { Array($0.text.utf8)[...] }
    }

    /// Whether librsvg knows every word of the value. True for any property that does not shape a drawing.
    var isKnown: Bool {
        guard let vocabulary = Self.vocabularies.first(where: { $0.properties.contains(property) }) else { return true }
        let known = Self.list(vocabulary.words) + ["inherit"]
        let isColor = Self.colorProperties.contains(property)
        // A colour function that still has no commas is one that ``respelled`` could not convert.
        if isColor, !text.has(","), text.firstCall(among: ["rgb", "rgba", "hsl", "hsla"]) != nil { return false }
        return words.allSatisfy { known.contains($0) || (isColor && Color(css: $0) != nil) }
    }

    /// The value's words in lower case, with 0 for each number. Functions' arguments are included only for a transform.
    private var words: [String] {
        var words: [String] = []
        var rest = text
        func isGap(_ byte: UInt8) -> Bool { byte.isBlank || ",)".utf8.contains(byte) }
        while let first = rest.first {
            let word = rest.prefix { !isGap($0) && $0 != UInt8(ascii: "(") }
            rest = rest[word.endIndex...]
            let name = String(utf8: word).asciiLowercased
            if rest.first == UInt8(ascii: "(") {
                words.append(name + "(")
                rest = rest.dropFirst()
                if property != "transform" {
                    rest = rest[(rest.firstIndex(outsideBracketsOfAny: ")") ?? rest.endIndex)...]
                }
            } else if word.isEmpty {
                rest = rest.dropFirst()
            } else if first.isDigit || "+-.".utf8.contains(first) {
                let unit = name.utf8.reversed().prefix { !$0.isDigit }
                words.append("0" + String(utf8: unit.reversed()))
            } else {
                words.append(name)
            }
        }
        return words
    }

    private static func list(_ words: String) -> [String] { words.pieces(separatedBy: " ") }
}
