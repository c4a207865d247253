/// One frame's budget for work on text. Work beyond it waits for later frames, so that no text blocks the loop.
package struct TextBudget {
    /// The bytes that may be shaped in a frame. The first paragraph of a text is still shaped up to twice this budget.
    private static var shapedBytes: Int { 1500 }
    /// A text of at most so many bytes, such as a title or a button's, never waits to be shaped.
    static var shortText: Int { 256 }
    /// The pixels that may be rasterized in a frame, enough for some hundred glyphs of a usual size. Short texts are
    /// still rasterized up to twice this budget.
    private static var rasterizedPixels: Int { 750_000 }
    /// Hinting an outline takes about as long as filling so many pixels.
    private static var pixelsForAnOutline: Int { 4096 }

    /// How many installed fonts a frame may search for characters that the usual fonts lack.
    private static var searchedFonts: Int { 12 }

    /// A counter that grows after each frame that has put off some shaping. Earlier measurements are then stale.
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
        self = TextBudget(round: hasPutOffShaping ? round &+ 1 : round, isLimited: isLimited)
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
