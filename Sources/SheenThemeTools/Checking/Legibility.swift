import SheenBase
import SheenLayers
import SheenRaster
import SheenText
import SheenValues

/// WCAG's measure of whether a text can be read, taken from the pixels that it is drawn on.
package enum Legibility {
    package static var forText: Double { 4.5 }
    package static var forLargeText: Double { 3 }
    /// The share of a text's pixels that may have less than the reported contrast, as where a photograph has a glint.
    private static var toleratedShare: Double { 0.1 }

    static func isLarge(_ style: TextStyle) -> Bool { style.size >= (style.weight == .bold ? 14 : 18) }

    /// Whether anything in an area differs clearly between two pictures, in lightness or in hue.
    static func isDistinct(_ area: PixelRect, of picture: Image, from other: Image) -> Bool {
        let visible = area.intersection(PixelRect(size: picture.size))
        guard !visible.isEmpty else { return true }
        for y in visible.minY..<visible.maxY {
            for x in visible.minX..<visible.maxX {
                if isDistinct(Color(hex: picture[x, y]), from: Color(hex: other[x, y])) { return true }
            }
        }
        return false
    }

    /// Whether the eye can tell one colour from the other.
    static func isDistinct(_ color: Color, from other: Color) -> Bool { color.distance(to: other) > 0.1 }

    /// The contrast ratio of a text with what is behind it. Nil if the text leaves no trace in the picture.
    /// - Parameter backdrop: The same picture without its texts.
    package static func contrast(of ink: Color, within area: PixelRect, of picture: Image, over backdrop: Image)
        -> Double?
    {
        contrast(of: ink, on: ground(of: ink, within: area, of: picture, over: backdrop))
    }

    /// The backdrop's pixels that a text covers. Empty if it leaves no trace.
    static func ground(of ink: Color, within area: PixelRect, of picture: Image, over backdrop: Image) -> [Color] {
        let visible = area.intersection(PixelRect(size: picture.size))
        guard !visible.isEmpty else { return [] }
        let own = ink.withAlpha(1)
        let ownPixel = own.pixel
        var colors: [Color] = []
        // The area's outer two pixels are left out: one is clear, and only the letters' tips reach the other, as a q's
        // tail reaches the edge of its key.
        let body = area.rect.inset(by: 2)
        var ownCount = 0
        var ownCountInBody = 0
        for y in visible.minY..<visible.maxY {
            for x in visible.minX..<visible.maxX {
                if backdrop[x, y] == ownPixel {
                    ownCount += 1
                    if body.contains(Point(x: Double(x) + 0.5, y: Double(y) + 0.5)) { ownCountInBody += 1 }
                }
                if picture[x, y] != backdrop[x, y] { colors.append(Color(hex: backdrop[x, y])) }
            }
        }
        // Letters cannot be found on a background of their own colour, so they are taken to cover the same share of it
        // as of the rest.
        let coverage = Double(colors.count) / max(1, Double(visible.area) - Double(ownCount))
        return colors + [Color](repeating: own, count: Int(rounding: coverage * Double(ownCountInBody)))
    }

    /// The contrast ratio that all but the tolerated share of the background pixels reach. Nil if there are none.
    static func contrast(of ink: Color, on ground: [Color]) -> Double? {
        guard !ground.isEmpty else { return nil }
        let contrasts = ground.map { $0.interpolated(to: ink.withAlpha(1), by: ink.alpha).contrast(with: $0) }
        return contrasts.sorted(by: <)[Int(rounding: toleratedShare * Double(contrasts.count), .down)]
    }
}
