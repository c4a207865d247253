import SheenLayers
import SheenRaster
import SheenValues
import SheenWidgets

/// The colours, sizes and words that nodes take from a theme. They are worked out once, and not for each node.
final class Look {
    let environment: Environment
    let ink: Color
    let textSize: Double

    private let resolved: ResolvedEnvironment
    /// The colours of the dialog or sheet that the nodes lie on. Nil on a page.
    private let ground: [Color]?

    init(_ environment: Environment, on ground: [Color]? = nil) {
        (self.environment, self.ground) = (environment, ground)
        resolved = ResolvedEnvironment(environment)
        ink = environment.textColor ?? resolved.theme.title.color
        textSize = resolved.theme.list.textSize
    }

    @inline(__always)
    var theme: Theme { resolved.theme }
    var words: Words { resolved.words }

    private(set) lazy var surfaces: Theme.Surfaces = ground.map { theme.surfaces(on: $0, under: ink) } ?? theme.surfaces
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
