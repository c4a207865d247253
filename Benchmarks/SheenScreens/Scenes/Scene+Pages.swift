import Sheen

// One opaque page of 12 cards gives way to another, in about half a second.
extension Scene {
    static var pageScenes: [Scene] {
        [
            Scene("slide") { stage throws(SheenError) in try slide(on: stage, curve: .linear) },
            // Unlike the steady slide, this puts the pages between pixels.
            Scene("slide-eased") { stage throws(SheenError) in try slide(on: stage, curve: .easeInOut) },
            Scene("fade", fade),
        ]
    }

    private static func slide(on stage: Stage, curve: Curve) throws(SheenError) -> Motion {
        let pages = try [page(0, on: stage), page(1, on: stage)]
        pages[1].frame.x = stage.bounds.width
        stage.screen.content.sublayers = pages
        // A step of whole pixels is one that every toolkit can draw.
        let frames = stage.width % 32 == 0 ? 32 : 30
        return {
            for page in pages { page.shuttle(by: Point(x: -stage.bounds.width, y: 0), frames: frames, curve: curve) }
        }
    }

    private static func fade(on stage: Stage) throws(SheenError) -> Motion {
        let front = try page(1, on: stage)
        front.opacity = 0
        stage.screen.content.sublayers = [try page(0, on: stage), front]
        return {
            backAndForth(frames: 32) { front.$opacity.animate(to: $0 ? 1 : 0, $1, completion: $2) }
        }
    }

    private static func page(_ number: Int, on stage: Stage) throws(SheenError) -> Layer {
        let gap = 24
        let grid = stage.width > stage.height ? stage.grid(columns: 4, rows: 3) : stage.grid(columns: 3, rows: 4)
        let width = (stage.width - gap) / grid.columns - gap
        let height = (stage.height - gap) / grid.rows - gap
        let icon = try stage.pictures.image(.icon(side: 48))
        try stage.pictures.file(.shadow(sigma: shadowSigma, cornerRadius: cornerRadius, opacity: shadowOpacity))
        let cards = (0..<grid.count).map {
            card(number * grid.count + $0, icon: icon).sized(width: Double(width), height: Double(height))
        }
        let page = grid.stack(spacing: Double(gap), padding: Insets(all: Double(gap)), of: cards)
        let colors: [UInt32] = number == 0 ? [0x3A6EA5, 0x16283F] : [0xC9703A, 0x4F2036]
        page.fill = Fill(colors.map { Color(hex: $0) })
        page.frame = stage.bounds
        return page
    }

    private static var cornerRadius: Double { 12 }
    private static var shadowSigma: Double { 6 }
    private static var shadowOpacity: Double { 0.35 }

    private static func card(_ number: Int, icon: Image) -> Layer {
        let title = label("Room \(number + 1)", size: 20, weight: .bold)
        let detail = label("\(17 + number) degrees inside", size: 14, color: .faintInk)
        let card = Stack(
            .vertical, spacing: 2, padding: Insets(all: 16), alignment: .start, [ImageView(icon), title, detail])
        card.fill = .color(.white)
        card.cornerRadius = cornerRadius
        card.shadow = Shadow(
            .color(Color(grey: 0, alpha: shadowOpacity)), radius: shadowSigma, offset: Point(x: 0, y: 3))
        return card
    }
}
