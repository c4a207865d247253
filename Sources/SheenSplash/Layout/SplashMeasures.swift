import SheenLayers
import SheenThemes
import SheenValues
import SheenWidgets

/// The input to the splash's layout: what there is to show, and how large each part is. Lengths are points.
struct SplashMeasures {
    /// The logo in the column.
    struct Logo {
        /// Where it is unless a tall column has it move up.
        let restingFrame: Rect
        /// Whether the theme or the firmware has said where it goes.
        let isPinned: Bool
        let isFirmwares: Bool
    }

    let screen: Size
    let theme: SplashTheme
    let contents: SplashLayer.Contents
    let context: LayoutContext

    let title: TextRuler
    let message: TextRuler
    /// Measures the message as a table, if it is one.
    let messageLines: LineRuler
    let percentage: TextRuler
    /// How 100 percent is written.
    let fullPercentage: String
    let note: TextRuler
    let noteWithFigures: TextRuler
    let steps: [ChecklistLayout.Step]
    /// The theme's labels that show in this mode.
    let labels: [(style: SplashTheme.Text, ruler: TextRuler)]
    /// A failure's QR code.
    let code: QRMeasures
    /// The width that each button for an awaited key would like.
    let keyButtonWidths: [Double]
    let logo: Logo?
    /// The frame of a logo that the theme has taken out of the column.
    let anchoredLogo: Rect?
    /// The size of a spinner whose place the theme leaves to the layout.
    let spinner: Size?
}
