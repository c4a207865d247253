import SheenBase
import SheenLayers
import SheenSplash
import SheenThemes
import SheenValues

/// A text of the page, with the screen that it is on and the theme's pictures that lie under it.
struct Sighting {
    /// Texts that take their colour from the same keys.
    enum Role: String, CaseIterable {
        case title, message, percentage, note, steps, failure

        var colorKeys: [String] {
            self == .steps
                ? ["done-color", "running-color", "waiting-color"] : [self == .failure ? "text-color" : "color"]
        }
    }

    let text: ShownText
    let role: Role
    let sample: SampleScreen
    /// The pictures under the text. `isScenery` is true for one that is larger than half of the screen.
    let pictures: [(section: String, isScenery: Bool)]

    static func all(in theme: SplashTheme, on viewports: [Viewport], fontDirectory: String) throws(SheenError)
        -> [Sighting]
    {
        var sightings: [Sighting] = []
        for viewport in viewports {
            let stage = try SampleStage(theme, on: viewport, fontDirectory: fontDirectory)
            for sample in SampleScreen.all where !sample.hasOverlay {
                guard let (screen, page) = try stage.show(sample) else { continue }
                for text in try ShownText.all(on: screen, page: page, hasOverlay: false) {
                    guard let role = text.section.flatMap(Role.init) else { continue }
                    let area = text.area.rect.scaled(by: 1 / viewport.scale)
                    let under = page.parts.filter { $0.section.hasPrefix("image") && $0.layer.frame.overlaps(area) }
                    let half = page.bounds.width * page.bounds.height / 2
                    sightings.append(
                        Sighting(
                            text: text, role: role == .message && sample.hasFailed ? .failure : role, sample: sample,
                            pictures: under.map { ($0.section, $0.layer.frame.width * $0.layer.frame.height > half) }))
                }
            }
        }
        return sightings
    }
}
