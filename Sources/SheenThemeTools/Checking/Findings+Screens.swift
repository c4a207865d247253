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
                    screen, place: "on the \(sample.name) screen at \(viewport.size.text)\(slideName)",
                    hasOverlay: sample.hasOverlay)
            }
            // Those about files have been told already, and better.
            for problem in player.splash.application.problems.reported
            where !original.paths.contains(where: problem.includes) {
                warn(problem)
            }
        }
    }

    private mutating func check(_ screen: Screen, place: String, hasOverlay: Bool) throws(SheenError) {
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
        }
        let picture = try scene.picture()
        let backdrop = try scene.pictureWithoutTexts()
        for text in texts {
            let needed = text.isLarge ? Legibility.forLargeText : Legibility.forText
            guard let contrast = Legibility.contrast(of: text.color, within: text.ink, of: picture, over: backdrop)
            else {
                // In an overlay, it has been scrolled out of sight.
                if !hasOverlay { warn("\(text.name) cannot be seen \(place)", about: "contrast " + text.name) }
                continue
            }
            guard contrast < needed else { continue }
            let ratio = ((10 * contrast).rounded(.down) / 10).decimalText
            // Overlays share their colours, so one key can spoil many texts.
            let subject = "contrast " + (hasOverlay ? text.color.text : text.name)
            warn(
                "\(text.name) is hard to read \(place): its contrast is \(ratio):1, and it needs \(needed.decimalText):1",
                about: subject)
        }
    }

    private mutating func checkPlaces(of parts: [PagePart], in scene: Scene, place: String) {
        let screen = PixelRect(size: scene.size)
        var earlier: [(name: String, area: PixelRect, isPicture: Bool)] = []
        for part in parts where !["background", "scrim", "slides", "qr"].contains(part.section) {
            let name = Theme.heading(of: part.section)
            let isPicture = part.section == "logo" || part.section.hasPrefix("image")
            if part.layer.isHidden && (part.section == "logo" || part.section == "spinner") {
                warn("\(name) is hidden \(place), for lack of room", about: name + "room")
            }
            guard let area = Self.area(of: part.layer, in: scene) else { continue }
            if area.intersection(screen) != area {
                warn("\(name) is cut off by the edge \(place)", about: name + "edge")
            }
            if (part.layer as? Label)?.isCut == true {
                warn("\(name) has no room for all of its text \(place)", about: name + "room")
            }
            var isOpaque = part.section == "bar"
            if case .image(let image)? = part.layer.fill { isOpaque = image.isOpaque && part.layer.opacity == 1 }
            for other in earlier where other.area.intersects(area) {
                // Things are meant to lie on pictures, and a text may be meant to lie on the bar.
                if other.isPicture && isOpaque && area.union(other.area) == area {
                    warn("\(other.name) is hidden behind \(name) \(place)", about: other.name + name)
                } else if !other.isPicture && !(other.name == "[bar]" && part.layer is Label) {
                    warn("\(other.name) and \(name) overlap \(place)", about: other.name + name)
                }
            }
            earlier.append((name, area, isPicture))
        }
    }

    /// Nil if it shows nothing.
    private static func area(of layer: Layer, in scene: Scene) -> PixelRect? {
        if layer is Label {
            // Each glyph has a clear border of a pixel.
            return scene.texts(in: layer).first.map {
                PixelRect(minX: $0.ink.minX + 1, minY: $0.ink.minY + 1, maxX: $0.ink.maxX - 1, maxY: $0.ink.maxY - 1)
            }
        }
        let frame = layer.frame.scaled(by: scene.scale)
        let area = PixelRect(
            x: Int(rounding: frame.x), y: Int(rounding: frame.y), width: Int(rounding: frame.width),
            height: Int(rounding: frame.height))
        return layer.isHidden || area.isEmpty ? nil : area
    }
}
