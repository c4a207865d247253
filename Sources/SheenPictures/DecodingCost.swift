import SheenValues

/// Roughly the instructions that one frame of a picture takes. It decides whether a helper decodes it.
package struct DecodingCost: Equatable, Sendable {
    /// For each pixel.
    private static var toDecompress: Int64 { 60 }
    private static var toScale: Int64 { 60 }
    private static var toCopy: Int64 { 8 }
    private static var toConvert: Int64 { 200 }
    /// For each picture. What Little CMS takes depends on the profile, so it is always left to a helper.
    private static var toReadProfile: Int64 { DecodingSchedule.instructionsInTheLoop }

    /// For what may take any time.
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
