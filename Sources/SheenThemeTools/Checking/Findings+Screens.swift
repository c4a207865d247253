import Sheen
import SheenSplash

extension Findings {
    /// The value that stands in for each `{name}` in a label.
    private static var sampleValue: String { "0000-0000" }

    mutating func checkScreens(of original: SplashTheme, on viewport: Viewport, fontDirectory: String)
        throws(SheenError)
    {
        var theme = original
        for index in theme.labels.indices {
            theme.labels[index].text = LabelValues.fill(theme.labels[index].text) { _ in Self.sampleValue }
        }
        // An animation may begin with nothing, and a translucent picture is meant to be faint.
        let stills = theme.pictures.filter { $0.frames?.count == 1 && $0.opacity == 1 }.map { $0.section }
        for slide in 0..<max(1, original.slides.pictures.count) {
            theme.slides.pictures = Array(original.slides.pictures.dropFirst(slide).prefix(1))
            theme.slides.captions = Array(original.slides.captions.dropFirst(slide).prefix(1))
            let stage = try SampleStage(theme, on: viewport, fontDirectory: fontDirectory)
            let slideName = original.slides.pictures.count > 1 ? ", with slide \(slide + 1)" : ""
            for sample in SampleScreen.all where slide == 0 || !sample.hasOverlay {
                guard let (screen, page) = try stage.show(sample) else { continue }
                let place = "on the \(sample.name) screen at \(viewport.size.text)\(slideName)"
                if !sample.hasOverlay {
                    checkPlaces(of: page.parts, in: screen.scene, place: place)
                    try checkStills(among: page.parts, of: stills, in: screen.scene, place: place)
                }
                for text in try ShownText.all(on: screen, page: page, hasOverlay: sample.hasOverlay) {
                    check(text, place: place)
                }
            }
            for problem in stage.problems { addLogged(problem, files: original.paths) }
        }
    }

    private mutating func check(_ text: ShownText, place: String) {
        let name = text.section.map(SplashTheme.heading) ?? "the text " + text.string.excerpt
        // Overlays share their colours, so one key can spoil many texts.
        let subject = "contrast " + (text.section == nil ? text.color.text : name)
        guard let contrast = text.contrast else { return warn("\(name) cannot be seen \(place)", about: subject) }
        guard contrast < text.neededContrast else { return }
        let ratio = ((10 * contrast).rounded(.down) / 10).decimalText
        let needed = text.neededContrast.decimalText
        warn("\(name) is hard to read \(place): its contrast is \(ratio):1, and it needs \(needed):1", about: subject)
    }
}
