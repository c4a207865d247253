import SheenValues

/// A rough count of the instructions that decoding one frame takes. It decides whether a helper decodes it.
package struct DecodingCost: Equatable, Sendable {
    /// Instructions per pixel, as are the next three.
    private static var toDecompress: Int64 { 60 }
    private static var toScale: Int64 { 60 }
    private static var toCopy: Int64 { 8 }
    private static var toConvert: Int64 { 200 }
    /// Instructions per picture. Little CMS's time depends on the profile, so this figure always sends it to a helper.
    private static var toReadProfile: Int64 { DecodingSchedule.instructionsInTheLoop }

    /// The cost to assume for a picture that may take any time, such as an SVG.
    static var unknown: DecodingCost {
        DecodingCost(stored: PixelSize(width: PixelSize.longestSide, height: PixelSize.longestSide))
    }

    let stored: PixelSize
    var isCompressed: Bool = true
    var convertsColors: Bool = false
    var usesProfile: Bool = false

    package func instructions(at size: PixelSize) -> Int64 {
        let source = PixelRect(size: stored).area
        let scaling = size == stored ? 0 : Self.toScale * (source + PixelRect(size: size).area)
        let converting = (convertsColors ? Self.toConvert * source : 0) + (usesProfile ? Self.toReadProfile : 0)
        return (isCompressed ? Self.toDecompress : Self.toCopy) * source + converting + scaling
    }
}
