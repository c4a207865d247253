/// How much work text may take in one frame. What is left over is done in the next ones, so no text holds the loop up.
package struct TextAllowance {
    /// In bytes. The starts of texts may take as much again.
    private static var shapedBytes: Int { 1500 }
    /// A text of at most so many bytes, such as a title or a button's, never waits to be shaped.
    static var shortText: Int { 256 }
    /// In pixels, of which some hundred glyphs of a usual size have as many. Short texts may take as much again.
    private static var rasterizedPixels: Int { 750_000 }
    /// Hinting an outline takes about as long as filling so many pixels.
    private static var pixelsForAnOutline: Int { 4096 }

    /// How many installed fonts are looked into for a character that the others lack.
    private static var searchedFonts: Int { 12 }

    /// Grows after each frame that has left a text unfinished. What was measured until then has to be measured again.
    package private(set) var round: Int = 0

    /// How often this frame has cut a search for a font short.
    private(set) var unfinishedSearches: Int = 0

    private var isLimited: Bool = false
    private var fonts: Int = 0
    private var bytes: Int = 0
    private var pixels: Int = 0
    private var hasPutOffShaping: Bool = false
    private var hasPutOffRasterizing: Bool = false

    /// Whether this frame has left anything for the next.
    package var hasRunOut: Bool { hasPutOffShaping || hasPutOffRasterizing }

    package mutating func beginFrame(isLimited: Bool) {
        self = TextAllowance(round: hasPutOffShaping ? round &+ 1 : round, isLimited: isLimited)
    }

    mutating func allowsShaping(isStartOfText: Bool) -> Bool {
        if !isLimited || bytes < (isStartOfText ? 2 : 1) * Self.shapedBytes { return true }
        hasPutOffShaping = true
        return false
    }

    mutating func allowsRasterizing(isShortText: Bool) -> Bool {
        if !isLimited || pixels < (isShortText ? 2 : 1) * Self.rasterizedPixels { return true }
        hasPutOffRasterizing = true
        return false
    }

    mutating func allowsLookingIntoFont() -> Bool {
        guard isLimited else { return true }
        fonts += 1
        if fonts <= Self.searchedFonts { return true }
        hasPutOffShaping = true
        unfinishedSearches += 1
        return false
    }

    mutating func noteShaping(bytes count: Int) { if isLimited { bytes += count } }

    mutating func noteGlyph(pixels count: Int) { if isLimited { pixels += Self.pixelsForAnOutline + count } }
}
