import SheenLayers
import SheenThemes
import SheenValues
import SheenWidgets

/// The theme's labels, and a logo that it has anchored. They do not move, so the column keeps clear of the fixtures at
/// the top and the bottom. Any other label is hidden if the column overlaps it.
struct Fixtures {
    private struct Fixture {
        /// Its index among the labels. Nil for the logo.
        let label: Int?
        /// The bounds of the label's lines, or of the logo.
        let ink: Rect
        let placement: SplashTheme.Placement

        /// How far down the screen the theme has put it, from 0 to 1.
        var height: Double { placement.y ?? placement.anchor?.y ?? 0.5 }
        var isAtTop: Bool { height <= Fixtures.edgeBand }
        var isAtBottom: Bool { height >= 1 - Fixtures.edgeBand }
        /// Whether its distance from the top or the bottom is given, so that it cannot be meant to lie on another part.
        var keepsToEdge: Bool { placement.y == nil && (isAtTop || isAtBottom) }

        /// Whether this is a label that stacking with other labels has pushed off a screen of that height.
        func isPushedOff(height: Double) -> Bool {
            label != nil && keepsToEdge && placement.offset == .zero && (ink.y < -1 || ink.maxY > height + 1)
        }
    }

    /// The fraction of the screen's height that counts as its top, or as its bottom.
    private static var edgeBand: Double { 0.3 }

    private(set) var labels: [ThemeLabel]
    private(set) var hidesAnchoredLogo: Bool = false

    private var all: [Fixture] = []
    private let makesRoom: Bool
    private let screenHeight: Double
    private let pixel: Double

    init(of measures: SplashMeasures, _ plan: LayoutPlan) {
        let (context, ink) = (measures.context, measures.theme.widgets.message.color)
        makesRoom = plan.showsExtras && !plan.followsTheme
        screenHeight = measures.screen.height
        pixel = 1 / context.scale
        labels = measures.labels.map {
            ThemeLabel($0.style, $0.ruler, usualColor: ink, plan.density, on: measures.screen, in: context)
        }
        labels.stackThoseTooWide()
        if let frame = measures.anchoredLogo {
            let logo = Fixture(label: nil, ink: frame, placement: measures.theme.logo.picture.placement)
            // A logo in the middle is the splash's backdrop.
            let isAtEdge = logo.isAtTop || logo.isAtBottom
            hidesAnchoredLogo = isAtEdge && !plan.showsLogo
            if isAtEdge && plan.showsLogo {
                all.append(logo)
                labels.move(clearOf: frame, atTop: logo.isAtTop, in: context)
            }
        }
        for (index, label) in labels.enumerated() {
            if let ink = label.box.outline.lines {
                all.append(Fixture(label: index, ink: ink, placement: label.style.placement))
            }
        }
    }

    /// The y coordinates between which the column has to stay.
    var ceiling: Double { all.reduce(-.infinity) { makesRoom && $1.isAtTop ? max($0, $1.ink.maxY) : $0 } }
    var floor: Double { all.reduce(.infinity) { makesRoom && $1.isAtBottom ? min($0, $1.ink.y) : $0 } }
    var isEmpty: Bool { all.isEmpty }

    /// Whether the column runs over no fixture at the top or the bottom.
    /// - Parameters:
    ///   - texts: The bounds of everything that has to be read or pressed.
    ///   - pictures: The bar, and a logo that the layout may move.
    func areClear(ofTexts texts: [Rect], pictures: [Rect], pinnedLogo: Rect?) -> Bool {
        !all.contains { fixture in
            let isSliced = pinnedLogo.map {
                fixture.keepsToEdge && fixture.ink.overlaps($0) && !$0.surrounds(fixture.ink)
            }
            return isSliced == true
                || ((fixture.isAtTop || fixture.isAtBottom) && isRunOver(fixture, texts: texts, pictures: pictures))
        }
    }

    /// Hides each fixture that the column runs over.
    mutating func hideThoseRunOver(byTexts texts: [Rect], pictures: [Rect]) {
        for fixture in all where isRunOver(fixture, texts: texts, pictures: pictures) {
            if let index = fixture.label { labels[index].box.isHidden = true } else { hidesAnchoredLogo = true }
        }
    }

    /// A theme may mean a label to lie wholly on a picture, such as the bar.
    private func isRunOver(_ fixture: Fixture, texts: [Rect], pictures: [Rect]) -> Bool {
        // Frames are rounded to pixels, so two that only touch may seem to overlap.
        let ink = fixture.ink.inset(by: pixel)
        return fixture.isPushedOff(height: screenHeight) || texts.contains(where: ink.overlaps)
            || pictures.contains { $0.overlaps(ink) && (fixture.keepsToEdge || !$0.surrounds(ink)) }
    }
}
