import Sheen

/// The theme's labels, and a logo that it has anchored. They stay where they are, so the column keeps clear of those at
/// the top and the bottom. Any other label gives way to it.
struct Fixtures {
    private struct Fixture {
        let layer: Layer
        /// Around its lines, or its picture.
        let ink: Rect
        let placement: Theme.Placement

        /// How far down the screen the theme has put it, from 0 to 1.
        var height: Double { placement.y ?? placement.anchor?.y ?? 0.5 }
        var isAtTop: Bool { height <= Fixtures.edgeBand }
        var isAtBottom: Bool { height >= 1 - Fixtures.edgeBand }
        /// Whether its distance from the top or the bottom is given, so that it cannot be meant to lie on another part.
        var keepsToEdge: Bool { placement.y == nil && (isAtTop || isAtBottom) }
    }

    /// The fraction of the screen's height that counts as its top, or as its bottom.
    private static var edgeBand: Double { 0.3 }

    private let all: [Fixture]
    private let makesRoom: Bool
    /// A pixel, in points.
    private let tolerance: Double

    /// Places the labels as the plan has them.
    init(of page: SplashScreen, _ plan: PagePlan, in context: LayoutContext) {
        let labels = page.brand.shownLabels
        TextPart.place(labels, plan.fit, on: page.bounds.size, in: context)
        var all: [Fixture] = labels.compactMap { part in
            part.label.isHidden = false
            part.label.layout(in: context)
            return part.label.linesFrame(in: context).map {
                Fixture(layer: part.label, ink: $0, placement: part.style.placement)
            }
        }
        if let logo = page.brand.anchoredLogo {
            let fixture = Fixture(layer: logo, ink: logo.frame, placement: logo.style.placement)
            // One in the middle is the page's backdrop.
            let isAtEdge = fixture.isAtTop || fixture.isAtBottom
            logo.isHidden = isAtEdge && !plan.showsLogo
            if isAtEdge && plan.showsLogo { all.append(fixture) }
        }
        self.all = all
        tolerance = 1 / context.scale
        makesRoom = plan.showsExtras && !plan.followsTheme
    }

    /// The heights between which the column has to stay.
    var ceiling: Double { all.reduce(-.infinity) { makesRoom && $1.isAtTop ? max($0, $1.ink.maxY) : $0 } }
    var floor: Double { all.reduce(.infinity) { makesRoom && $1.isAtBottom ? min($0, $1.ink.y) : $0 } }

    /// Whether none at the top or the bottom is run over. A theme may mean a label to lie on a picture, such as the bar.
    func areClear(ofTexts texts: [Rect], pictures: [Rect]) -> Bool {
        !all.contains { ($0.isAtTop || $0.isAtBottom) && isRunOver($0, texts: texts, pictures: pictures) }
    }

    /// Whether a logo that the theme has placed stays clear of the labels that keep to the screen's edges.
    func areClear(ofPinnedLogo logo: Rect) -> Bool {
        !all.contains { $0.keepsToEdge && $0.ink.overlaps(logo) && !logo.surrounds($0.ink) }
    }

    func hideThoseUnder(texts: [Rect], pictures: [Rect]) {
        for fixture in all where isRunOver(fixture, texts: texts, pictures: pictures) {
            fixture.layer.isHidden = true
        }
    }

    private func isRunOver(_ fixture: Fixture, texts: [Rect], pictures: [Rect]) -> Bool {
        // Frames are rounded to pixels, so two that only touch may seem to overlap.
        let ink = fixture.ink.inset(by: tolerance)
        return texts.contains(where: ink.overlaps)
            || pictures.contains { $0.overlaps(ink) && (fixture.keepsToEdge || !$0.surrounds(ink)) }
    }
}
