import SheenBase
import SheenLayers

/// How much a layout is compressed on a small screen, or for a long text. Margins shrink first, and then the text.
package struct Density: Equatable {
    /// The theme's own sizes, with no compression.
    package static var usual: Density { Density(roominess: 1, text: 1, isWide: false) }
    /// The densities that keep the text's size, from the roomiest to the tightest.
    package static var roomy: [Density] { [1, 0.6, tightMargins].map { Density(roominess: $0, text: 1) } }

    private static var tightMargins: Double { 0.3 }
    /// The ratio between two neighbouring scales in `shrinking(largestText:in:)`.
    private static var scaleStep: Double { 1.02 }

    /// The scale factor for margins, which `spacing` multiplies by that for text.
    private let roominess: Double
    /// The scale factor for the theme's text sizes.
    package let text: Double
    /// The scale factor for parts other than text, such as a QR code. They never get less than a pixel to the point.
    package private(set) var zoom: Double = 1
    /// Whether lines may be longer than is pleasant to read.
    package private(set) var isWide: Bool = true

    /// The densities with smaller text, from the largest text to the smallest.
    ///
    /// Each is the layout that a smaller scale would give, and those scales are the same whatever the screen's is. So
    /// a larger scale has all the choices of a smaller one, and never ends with smaller text.
    /// - Parameter largestText: The layout's largest font size in points. The densities shrink it as far as
    ///   `Label.smallestPixelSize`.
    package static func shrinking(largestText: Double, in context: LayoutContext) -> [Density] {
        var densities = [tightest(in: context)]
        var scale = Label.smallestPixelSize / largestText.clamped(to: 1...100)
        while scale < context.scale {
            densities.append(
                Density(
                    roominess: tightMargins, text: scale / context.scale, zoom: min(1, max(1, scale) / context.scale)))
            scale *= scaleStep
        }
        return densities.reversed()
    }

    package static func tightest(in context: LayoutContext) -> Density {
        Density(roominess: 0, text: 0, zoom: context.unscaledPoint)
    }

    /// The fraction of the theme's margins.
    package var spacing: Double { roominess * text }
    package var isTightest: Bool { roominess == 0 }

    /// This density with the margins that a screen scale of 1 would give, for a table that needs all the width.
    package func withUnscaledMargins(in context: LayoutContext) -> Density {
        Density(
            roominess: roominess, text: min(text, context.unscaledPoint), zoom: context.unscaledPoint, isWide: isWide)
    }

    /// Scales a margin or a gap, but never down to nothing.
    package func gap(_ points: Double) -> Double {
        spacing == 1 ? points : max(zoom * min(points, 1), zoom * (spacing / zoom * points).rounded())
    }

    /// Scales a margin that is a share of the screen, and so does not shrink with the text.
    package func margin(_ points: Double, in context: LayoutContext) -> Double {
        roominess == 1 ? points : context.unscaledPoint * max(1, (roominess * points / context.unscaledPoint).rounded())
    }

    /// The margin within a card. In a narrow room a larger scale adds nothing to it, or buttons' titles would shrink.
    package func padding(_ points: Double, within width: Double, in context: LayoutContext) -> Double {
        min(gap(points), max(context.unscaledPoint * points, width / 20))
    }

    package func textSize(_ points: Double, in context: LayoutContext) -> Double {
        min(points, max(text * points, Label.smallestPixelSize / context.scale))
    }

    /// The height of a button or a row, which always has room for its line of text.
    package func height(_ points: Double, forText size: Double, in context: LayoutContext) -> Double {
        let least = min(points, 1.3 * textSize(size, in: context) + zoom)
        return context.snapped(least.mixed(with: max(least, text * points), by: roominess))
    }

    /// The thickness of a bar, which shrinks with the margins, down to `least`.
    package func thickness(_ points: Double, least: Double) -> Double {
        min(points, zoom * max(least, (0.4 + roominess) * points))
    }

    package func lineSpacing(_ usual: Double) -> Double { min(usual, 1.2).mixed(with: usual, by: roominess) }
}
