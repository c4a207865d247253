import SheenBase
import SheenLayers
import SheenValues

/// All that the size of a QR code depends on, alone and beside a text. Lengths are points.
package struct QRMeasures {
    /// A camera needs so many pixels to the module, whatever size is asked for.
    private static var leastPitch: Int { 2 }
    private static var gap: Double { 10 }
    /// If less than this width would be left for the text, the code goes under the text instead of beside it.
    private static var narrowestText: Double { 110 }

    /// The number of modules along a side, with the margins. It is 0 while there is no code.
    let modules: Int
    /// The length that is wanted, and the most that there is room for.
    package var side: Double
    package var room: Double
    /// The scale factor for `gap` and `narrowestText`.
    package var zoom: Double = 1

    package var isEmpty: Bool { modules == 0 }
    /// The width that the code would add to a text's.
    package var addedWidth: Double { isEmpty ? 0 : side + zoom * Self.gap }

    /// The length of its side, in whole pixels to the module.
    package func length(within width: Double, in context: LayoutContext) -> Double {
        let wanted = max(Self.leastPitch, pitch(within: side, in: context))
        return Double(min(wanted, pitch(within: min(width, room), in: context)) * modules) / context.scale
    }

    /// What is left of a width for the text. That is all of it if the code goes under the text.
    package func textWidth(within width: Double, in context: LayoutContext) -> Double {
        guard !isEmpty else { return width }
        let beside = context.snapped(width - min(width, length(within: width, in: context)) - zoom * Self.gap)
        return beside >= zoom * Self.narrowestText ? beside : width
    }

    package func isBesideText(within width: Double, in context: LayoutContext) -> Bool {
        textWidth(within: width, in: context) < width
    }

    /// Between the code and the text.
    package func gap(isBeside: Bool) -> Double { zoom * (isBeside ? Self.gap : Self.gap / 2) }

    /// The height of the code together with so much text, if both share that width.
    package func height(
        withTextOfHeight textHeight: Double, width: Double, margin: Double = 0, in context: LayoutContext
    ) -> Double {
        guard !isEmpty else { return textHeight }
        let codeHeight = length(within: width, in: context) + margin
        let isBeside = isBesideText(within: width, in: context)
        return isBeside ? max(textHeight, codeHeight) : textHeight + context.snapped(gap(isBeside: false)) + codeHeight
    }

    /// Pixels to the module.
    func pitch(within length: Double, in context: LayoutContext) -> Int {
        let pixels = min(length * context.scale + 1e-6, Double(PixelSize.longestSide))
        return max(1, Int(rounding: pixels / Double(max(1, modules)), .down))
    }
}
