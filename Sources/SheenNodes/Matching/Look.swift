import SheenLayers
import SheenRaster
import SheenValues
import SheenWidgets

/// The colours, sizes and words that nodes take from a theme. They are worked out once, and not for each node.
final class Look {
    let environment: Environment
    let theme: Theme
    let ink: Color
    let textSize: Double

    /// The colours of the dialog or sheet that the nodes lie on. Nil on a page.
    private let ground: [Color]?

    init(_ environment: Environment, on ground: [Color]? = nil) {
        (self.environment, self.ground) = (environment, ground)
        theme = environment.theme ?? .default
        ink = environment.textColor ?? theme.title.color
        textSize = theme.list.textSize
    }

    private(set) lazy var surfaces: Theme.Surfaces = ground.map { theme.surfaces(on: $0, under: ink) } ?? theme.surfaces
    private(set) lazy var words: Words = environment.words
    /// For text that matters less.
    private(set) lazy var faintInk: Color = legible(
        ground == nil ? theme.message.color : ink.interpolated(to: surfaces.color, by: 0.3))
    /// The accent, as a colour for text.
    private(set) lazy var accentInk: Color = legible(theme.accent)
    private(set) lazy var failureInk: Color = legible(theme.failure.textColor)

    var outline: Border? { surfaces.isOutlined ? Border(.color(surfaces.lineColor), width: 1) : nil }

    private func legible(_ color: Color) -> Color {
        let page = (ground ?? theme.background.colors).first ?? .black
        return color.shaded(toContrast: Theme.textContrast, with: surfaces.color).shaded(
            toContrast: Theme.textContrast, with: page)
    }
}
