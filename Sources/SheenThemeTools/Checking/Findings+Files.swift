import SheenBase
import SheenPictures
import SheenRaster
import SheenSystem
import SheenText
import SheenThemes
import SheenValues
import SheenWidgets

extension Findings {
    /// The greatest scale factor at which a picture looks soft and not yet blurred.
    private static var greatestEnlargement: Double { 2 }
    private static var greatestDistortion: Double { 1.1 }

    mutating func checkKeys(of theme: SplashTheme) {
        for remark in theme.origin.remarks { warn(remark) }
        for image in theme.images where image.frames == nil && image.visibility.isShown {
            warn("\(SplashTheme.heading(of: image.section)) has neither image nor frames, so it shows nothing")
        }
        for label in theme.labels where label.text.isEmpty && label.visibility.isShown {
            warn("\(SplashTheme.heading(of: label.section)) has no text, so it shows nothing")
        }
        let templates = theme.labels.map { $0.text } + theme.slides.captions + [theme.failureAddress]
        for text in templates.map({ LabelValues.fill($0) { _ in "" } }) + [theme.widgets.words[.percent, 0]]
        where text.includes("{") {
            warn(
                "the braces in \(text.excerpt) are not filled in; a name has no blanks, and a number's braces are empty"
            )
        }
        let slides = theme.slides
        let slidesCoverAll = !slides.pictures.isEmpty && slides.fillsScreen && slides.fit == .cover
        if theme.backdrop.image != nil, slidesCoverAll,
            SplashTheme.Visibility.allModes.allSatisfy(slides.visibility.includes)
        {
            warn("[background] image is hidden behind the slides")
        }
        if theme.slides.captions.dropFirst(theme.slides.pictures.count).contains(where: { !$0.isEmpty }) {
            warn("[slides] has \(theme.slides.captions.count) captions for \(theme.slides.pictures.count) pictures")
        }
    }

    mutating func check(_ font: FontFile) {
        do { if let damage = try Typeface(font).findDamage() { warn(damage) } } catch { warn(error.description) }
    }

    mutating func check(_ use: PictureUse, on viewports: [Viewport]) {
        let heading = SplashTheme.heading(of: use.section)
        for file in use.files {
            do throws(SheenError) {
                let decoder = try file.decoder()
                // Decoding at any size reads every byte of the file, so a tiny size is enough to find damage.
                for frame in decoder.durations.indices {
                    _ = try decoder.image(ofFrame: frame, Cutout(PixelSize(width: 8, height: 8)))
                }
                if decoder.size != use.size {
                    warn(
                        "\(heading) \(file.path) is \(decoder.size.text), and is fitted into the other frames' \(use.size.text)",
                        about: heading + "sizes")
                }
                // There may be hundreds of frames with the same flaw.
                for flaw in decoder.findFlaws() {
                    warn(flaw, about: heading + (flaw.split(before: file.path)?.tail.after(file.path) ?? flaw))
                }
            } catch {
                fail("\(heading) would be missing: \(error.description)")
            }
        }
        if !use.isDrawing {
            for index in viewports.indices { checkScaling(of: use, to: use.cutouts[index].size, on: viewports[index]) }
        }
    }

    private mutating func checkScaling(of use: PictureUse, to shown: PixelSize, on viewport: Viewport) {
        let across = Double(shown.width) / Double(use.size.width)
        let down = Double(shown.height) / Double(use.size.height)
        let fact =
            "\(SplashTheme.heading(of: use.section)) \(use.files[0].path) is stretched from \(use.size.text) to \(shown.text) on a screen of \(viewport.size.text)"
        if max(across, down) > Self.greatestEnlargement {
            warn(fact + ", and looks blurred", about: use.files[0].path)
        } else if use.fit == .stretch && max(across / down, down / across) > Self.greatestDistortion {
            warn(fact + ", and loses its proportions", about: use.files[0].path)
        }
    }

}
