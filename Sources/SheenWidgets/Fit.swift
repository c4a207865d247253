import SheenLayers

/// How far a layout gives way on a small screen, or for a long text. Margins go first, and then the text's size.
package struct Fit: Equatable {
    /// From the roomiest to the tightest.
    package static var all: [Fit] {
        let margins = [1, 0.6, 0.3].map { Fit(spacing: $0, text: 1) }
        let sizes = [0.85, 0.72, 0.6, 0.45, 0.3].map { Fit(spacing: 0.3, text: $0) }
        return [usual] + margins + sizes + [tightest]
    }
    /// As the theme has it.
    package static var usual: Fit { Fit(spacing: 1, text: 1, isWide: false) }
    package static var tightest: Fit { Fit(spacing: 0, text: 0) }

    /// Fractions of the theme's margins and text sizes.
    package let spacing: Double
    package let text: Double
    /// Whether lines may be longer than is pleasant to read.
    package var isWide: Bool = true

    /// A margin or a gap, of which a point is always left.
    package func gap(_ points: Double) -> Double {
        spacing == 1 ? points : max(min(points, 1), (spacing * points).rounded())
    }

    package func textSize(_ points: Double, in context: LayoutContext) -> Double {
        min(points, max(text * points, Label.smallestPixelSize / context.scale))
    }

    /// The height of a button or a row, which always has room for its line of text.
    package func height(_ points: Double, forText size: Double, in context: LayoutContext) -> Double {
        context.snapped(min(points, 1.3 * textSize(size, in: context) + 1).mixed(with: points, by: spacing))
    }

    package func lineSpacing(_ usual: Double) -> Double { min(usual, 1.2).mixed(with: usual, by: spacing) }
}
