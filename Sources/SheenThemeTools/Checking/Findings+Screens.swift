import Sheen
import SheenDaemon
import SheenSplash

extension Findings {
    /// What a name in a label is taken to hold.
    private static var sampleValue: String { "0000-0000" }

    mutating func checkScreens(of original: Theme, on viewport: Viewport, fontDirectory: String) throws(SheenError) {
        var theme = original
        theme.reducesMotion = true
        for index in theme.labels.indices {
            theme.labels[index].text = LabelValues.fill(theme.labels[index].text) { _ in Self.sampleValue }
        }
        // An animation may begin with nothing, and a translucent picture is meant to be faint.
        let stills = theme.pictures.filter { $0.frames?.count == 1 && $0.opacity == 1 }.map { $0.section }
        for slide in 0..<max(1, original.slides.pictures.count) {
            theme.slides.pictures = Array(original.slides.pictures.dropFirst(slide).prefix(1))
            theme.slides.captions = Array(original.slides.captions.dropFirst(slide).prefix(1))
            var options = Application.Options(
                displays: .only(try MemoryDisplay(width: viewport.size.width, height: viewport.size.height)))
            options.scale = viewport.scale
            options.fontDirectory = fontDirectory
            options.showsKeyboard = true
            let player = try ScriptPlayer(options, theme: theme, log: Log { _, _ in })
            let slideName = original.slides.pictures.count > 1 ? ", with slide \(slide + 1)" : ""
            for sample in SampleScreen.all where slide == 0 || !sample.hasOverlay {
                try player.play(sample.lines, name: sample.name)
                guard let screen = player.splash.application.screens.first else { continue }
                try check(
                    screen, stills: stills, place: "on the \(sample.name) screen at \(viewport.size.text)\(slideName)",
                    hasOverlay: sample.hasOverlay)
            }
            for problem in player.splash.application.problems.reported { addLogged(problem, files: original.paths) }
        }
    }

    private mutating func check(_ screen: Screen, stills: [String], place: String, hasOverlay: Bool) throws(SheenError)
    {
        guard let page = screen.content.sublayers.first as? SplashScreen else { return }
        screen.refresh()
        let scene = screen.scene
        var texts: [(name: String, color: Color, isLarge: Bool, ink: PixelRect)] = []
        func addTexts(in layer: Layer, section: String?) {
            for (label, ink) in scene.texts(in: layer) {
                let name = section.map(Theme.heading) ?? "the text " + label.string.excerpt
                texts.append((name, label.style.color, Legibility.isLarge(label.style), ink))
            }
        }
        if hasOverlay {
            for layer in screen.presenter.sublayers where !layer.contains(page) { addTexts(in: layer, section: nil) }
        } else {
            for part in page.parts { addTexts(in: part.layer, section: part.section) }
            checkPlaces(of: page.parts, in: scene, place: place)
            try checkStills(among: page.parts, of: stills, in: scene, place: place)
        }
        let picture = try scene.picture()
        let backdrop = try scene.pictureWithoutTexts()
        for text in texts {
            // Overlays share their colours, so one key can spoil many texts.
            let subject = "contrast " + (hasOverlay ? text.color.text : text.name)
            let needed = text.isLarge ? Legibility.forLargeText : Legibility.forText
            guard let contrast = Legibility.contrast(of: text.color, within: text.ink, of: picture, over: backdrop)
            else {
                warn("\(text.name) cannot be seen \(place)", about: subject)
                continue
            }
            guard contrast < needed else { continue }
            let ratio = ((10 * contrast).rounded(.down) / 10).decimalText
            warn(
                "\(text.name) is hard to read \(place): its contrast is \(ratio):1, and it needs \(needed.decimalText):1",
                about: subject)
        }
    }
}
