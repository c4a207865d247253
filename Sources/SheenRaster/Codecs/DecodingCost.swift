import SheenSystem

/// Roughly the instructions that one frame of a picture takes. It decides whether a helper decodes it.
package struct DecodingCost: Equatable, Sendable {
    /// For each pixel.
    private static var toDecompress: Int64 { 60 }
    private static var toScale: Int64 { 60 }
    private static var toCopy: Int64 { 8 }

    /// For what may take any time.
    static var unknown: DecodingCost {
        DecodingCost(stored: PixelSize(width: PixelSize.longestSide, height: PixelSize.longestSide))
    }

    let stored: PixelSize
    var isCompressed: Bool = true

    package func instructions(at size: PixelSize) -> Int64 {
        let source = PixelRect(size: stored).area
        let scaling = size == stored ? 0 : Self.toScale * (source + PixelRect(size: size).area)
        return (isCompressed ? Self.toDecompress : Self.toCopy) * source + scaling
    }
}
