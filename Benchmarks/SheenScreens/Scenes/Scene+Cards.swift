import Sheen

// Cards of 270×120 with a picture, two labels and a button.
extension Scene {
    static var cardScenes: [Scene] {
        [
            Scene("cards") { stage throws(SheenError) in try fallingCards(on: stage) },
            Scene("cards-overlay", cardsUnderAnOverlay),
            Scene("cards-translucent") { stage throws(SheenError) in try fallingCards(on: stage, partOpacity: 0.5) },
            Scene("cards-group") { stage throws(SheenError) in try fallingCards(on: stage, groupOpacity: 0.5) },
            Scene("cards-scrolling", scrollingCards),
        ]
    }

    /// Each card falls by 30 pixels and rises again, at one of three speeds.
    private static func fallingCards(on stage: Stage, partOpacity: Double = 1, groupOpacity: Double = 1)
        throws(SheenError) -> Motion
    {
        let portrait = try stage.pictures.image(.icon(side: 80))
        let grid = stage.grid(pitchAcross: 350, down: 170, roomBelow: 80)
        let cards: [Layer] = (0..<grid.count).map { index in
            let card = contactCard(index, portrait: portrait, partOpacity: partOpacity)
            card.frame = grid.frame(index, width: 270, height: 120)
            card.opacity = groupOpacity
            return card
        }
        stage.screen.content.sublayers = cards
        return {
            for (index, card) in cards.enumerated() {
                card.shuttle(by: Point(x: 0, y: 30), frames: [10, 15, 30][index % 3])
            }
        }
    }

    private static func cardsUnderAnOverlay(on stage: Stage) throws(SheenError) -> Motion {
        let fall = try fallingCards(on: stage)
        let overlay = Layer()
        overlay.frame = stage.bounds
        stage.screen.content.sublayers.append(overlay)
        let tint = stage.everyFrame { overlay.fill = .color(Color.changing(frame: $0).withAlpha(0.5)) }
        return {
            fall()
            tint()
        }
    }

    private static func scrollingCards(on stage: Stage) throws(SheenError) -> Motion {
        let portrait = try stage.pictures.image(.icon(side: 80))
        let grid = stage.grid(columns: (stage.width - 16) / 400, rows: max(20, (stage.height - 56) / 152 * 2))
        let cards = (0..<grid.count).map { contactCard($0, portrait: portrait).sized(width: 270, height: 120) }
        let margin = (stage.width + 32 - grid.columns * 302) / 2
        let content = grid.stack(spacing: 32, padding: Insets(sides: Double(margin), topAndBottom: 16), of: cards)
        return stage.scroll(content, pixelsAFrame: 2)
    }

    private static func contactCard(_ index: Int, portrait: Image, partOpacity: Double = 1) -> Layer {
        let picture = ImageView(portrait)
        let name = label("Guest \(index + 1)", size: 24).sized(height: 32)
        let detail = label("Waiting at the desk", size: 14, color: .faintInk)
        let button = Button("Call").sized(width: 96)
        for part in [picture, name, detail, button] { part.opacity = partOpacity }
        let words = Stack(.vertical, spacing: 4, alignment: .start, [name, detail, button])
        let card = Stack(.horizontal, spacing: 12, padding: Insets(all: 12), alignment: .center, [picture, words])
        card.fill = .color(Color.white.withAlpha(partOpacity))
        card.border = Border(.color(Color.outline.withAlpha(partOpacity)), width: 2)
        card.cornerRadius = 8
        return card
    }
}
