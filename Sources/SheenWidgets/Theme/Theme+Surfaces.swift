import SheenLayers
import SheenValues

extension Theme {
    /// The colours of what lies on a page: cards, groups of rows, and the lines between them.
    public struct Surfaces: Equatable, Sendable {
        /// For a card or a group of rows. It is one step from the background.
        public var color: Color
        /// For what lies on a card, such as a stepper's buttons.
        public var raisedColor: Color
        /// For hairlines.
        public var lineColor: Color
        /// In points.
        public var cornerRadius: Double = 12
        /// Whether a card has a line around it, as it must if it has the background's colour.
        public var isOutlined: Bool = false
    }

    /// The colours of cards and of the lines on them. Until they are set, they follow the background and the text.
    public var surfaces: Surfaces {
        get { ownSurfaces ?? surfaces(on: background.colors, under: title.color) }
        set { ownSurfaces = newValue }
    }

    /// Surfaces that stand out a little from a background, and on which text of that colour stays legible.
    package func surfaces(on colors: [Color], under ink: Color) -> Surfaces {
        let page = (colors.first ?? .black).interpolated(to: colors.last ?? .black, by: 0.25)
        guard !controls.isOutlined else {
            return Surfaces(
                color: page, raisedColor: page.interpolated(to: ink, by: 0.24), lineColor: ink, isOutlined: true)
        }
        let isLight = page.contrast(with: .black) > page.contrast(with: .white)
        let card = isLight ? page.interpolated(to: .white, by: 0.9) : page.interpolated(to: ink, by: 0.06)
        let raised = card.interpolated(to: ink, by: 0.11)
        return Surfaces(color: card, raisedColor: raised, lineColor: raised)
    }
}
