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

        /// Whether it is a label that others, which it stands over or under, have pushed off a screen of that height.
        func isPushedOff(height: Double) -> Bool {
            layer is Label && keepsToEdge && placement.offset == .zero && (ink.y < -1 || ink.maxY > height + 1)
        }
    }

    /// The fraction of the screen's height that counts as its top, or as its bottom.
    private static var edgeBand: Double { 0.3 }

    private let all: [Fixture]
    private let page: SplashScreen
    private let plan: PagePlan
    private let context: LayoutContext

    /// Places the labels as the plan has them.
    init(of page: SplashScreen, _ plan: PagePlan, in context: LayoutContext) {
        let labels = page.brand.shownLabels
        TextPart.place(labels, plan.fit, on: page.bounds.size, in: context)
        for part in labels { part.label.isHidden = false }
        var all: [Fixture] = []
        if let logo = page.brand.anchoredLogo {
            let fixture = Fixture(layer: logo, ink: logo.frame, placement: logo.style.placement)
            // One in the middle is the page's backdrop.
            let isAtEdge = fixture.isAtTop || fixture.isAtBottom
            logo.isHidden = isAtEdge && !plan.showsLogo
            if isAtEdge && plan.showsLogo {
                all.append(fixture)
                TextPart.move(labels, clearOf: logo.frame, atTop: fixture.isAtTop, in: context)
            }
        }
        for part in labels {
            part.label.layout(in: context)
            guard let ink = part.label.linesFrame(in: context) else { continue }
            all.append(Fixture(layer: part.label, ink: ink, placement: part.style.placement))
        }
        self.all = all
        self.page = page
        self.plan = plan
        self.context = context
    }

    /// The heights between which the column has to stay.
    var ceiling: Double { all.reduce(-.infinity) { makesRoom && $1.isAtTop ? max($0, $1.ink.maxY) : $0 } }
    var floor: Double { all.reduce(.infinity) { makesRoom && $1.isAtBottom ? min($0, $1.ink.y) : $0 } }

    /// Whether the page, as it was last placed, runs over no fixture at the top or the bottom with a text, the bar or the logo.
    func areClear() -> Bool {
        if let logo = shownLogo, logo.isPinned, all.contains(where: { isRunOver($0, byPinnedLogo: logo.frame) }) {
            return false
        }
        let (texts, pictures) = (textFrames(), pictureFrames)
        return !all.contains { ($0.isAtTop || $0.isAtBottom) && isRunOver($0, texts: texts, pictures: pictures) }
    }

    /// Hides each one that the page, as it was last placed, runs over.
    func hideThoseRunOver() {
        // Where the theme has placed the bar and the logo, it means what lies on them to lie there.
        let (texts, pictures) = (textFrames(), plan.followsTheme ? [] : pictureFrames)
        for fixture in all where isRunOver(fixture, texts: texts, pictures: pictures) {
            fixture.layer.isHidden = true
        }
    }

    private var makesRoom: Bool { plan.showsExtras && !plan.followsTheme }
    private var shownLogo: Logo? { plan.showsLogo ? page.logo : nil }

    /// Those of the bar, and of a logo that the layout may move.
    private var pictureFrames: [Rect] {
        let pictures: [Layer?] = [page.bar.isHidden ? nil : page.bar, shownLogo?.isPinned == false ? shownLogo : nil]
        return pictures.compactMap { $0?.frame }
    }

    /// Around all that has to be read or pressed.
    private func textFrames() -> [Rect] {
        let inks = [page.title, page.message, page.note].map { label in
            label.layout(in: context)
            return label.linesFrame(in: context)
        }
        // The percentage changes with no new layout.
        let number = plan.hasInColumn(page.theme.percentage) ? page.percentage : nil
        let buttons = page.contents.awaitedKeys.isEmpty ? nil : page.keyButtons
        let others: [Layer?] = [number, page.checklist, page.captions, page.badge, buttons]
        return (inks + others.map { $0?.isHidden == false ? $0?.frame : nil }).compactMap { $0 }
    }

    private func isRunOver(_ fixture: Fixture, byPinnedLogo logo: Rect) -> Bool {
        fixture.keepsToEdge && fixture.ink.overlaps(logo) && !logo.surrounds(fixture.ink)
    }

    /// A theme may mean a label to lie wholly on a picture, such as the bar.
    private func isRunOver(_ fixture: Fixture, texts: [Rect], pictures: [Rect]) -> Bool {
        // Frames are rounded to pixels, so two that only touch may seem to overlap.
        let ink = fixture.ink.inset(by: 1 / context.scale)
        return fixture.isPushedOff(height: page.bounds.height) || texts.contains(where: ink.overlaps)
            || pictures.contains { $0.overlaps(ink) && (fixture.keepsToEdge || !$0.surrounds(ink)) }
    }
}
