import Sheen
import SheenSplash

/// A text on one of the sample screens, and what is behind its letters.
struct ShownText {
    /// The theme's section that the text belongs to. Nil in an overlay.
    let section: String?
    let string: String
    let color: Color
    /// The contrast that its size asks for.
    let neededContrast: Double
    let area: PixelRect
    /// The background pixels under the letters. Empty if the text leaves no trace.
    let ground: [Color]

    /// The overlay's texts if there is an overlay, and else the page's.
    static func all(on screen: Screen, page: SplashLayer, hasOverlay: Bool) throws(SheenError) -> [ShownText] {
        let scene = screen.scene
        let holders: [(layer: Layer, section: String?)] =
            hasOverlay
            ? screen.presenter.sublayers.filter { !$0.contains(page) }.map { ($0, nil) }
            : page.parts.map { ($0.layer, $0.section) }
        let labels = holders.flatMap { holder in
            scene.texts(in: holder.layer).map { (holder.section, $0.label, $0.ink) }
        }
        guard !labels.isEmpty else { return [] }
        let picture = try scene.picture()
        let backdrop = try scene.pictureWithoutTexts()
        return labels.map { section, label, area in
            ShownText(
                section: section, string: label.string, color: label.style.color,
                neededContrast: Legibility.isLarge(label.style) ? Legibility.forLargeText : Legibility.forText,
                area: area, ground: Legibility.ground(of: label.style.color, within: area, of: picture, over: backdrop))
        }
    }

    var contrast: Double? { Legibility.contrast(of: color, on: ground) }
    var isLegible: Bool { contrast ?? 0 >= neededContrast }

    func isLegible(in ink: Color) -> Bool {
        // A text that leaves no trace must be on a background of its own colour.
        Legibility.contrast(of: ink, on: ground.isEmpty ? [color] : ground) ?? 0 >= neededContrast
    }
}
