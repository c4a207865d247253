import SheenLayers
import SheenRaster
import SheenThemes
import SheenValues
import SheenWidgets

/// All that a theme adds around the splash's own texts and bar. It is not a layer, since each layer costs time in every
/// frame.
final class Brand {
    private let theme: SplashTheme
    private let backdrop: ImageView?
    private let slides: SlideShow?
    private let scrim: Layer?
    private let images: [PictureView]
    private let spinnerFrames: PictureView?
    private let ring: Spinner?
    private let texts: [TextPart]
    private var contents: SplashLayer.Contents = SplashLayer.Contents()

    init(theme: SplashTheme) {
        self.theme = theme
        // Firmware draws its logo on black, with no alpha.
        let isSeamless = theme.logo.firmware != nil
        backdrop = isSeamless ? nil : theme.backdrop.image.map { ImageView($0, fit: theme.backdrop.fit) }
        slides = SlideShow(theme: theme)
        scrim = isSeamless || theme.backdrop.scrim.isEmpty ? nil : Layer()
        scrim?.fill = Fill(theme.backdrop.scrim)
        images = ((theme.logo.isInColumn ? [] : [theme.logo.picture]) + theme.images).filter { $0.frames != nil }.map {
            PictureView($0, reducesMotion: theme.widgets.reducesMotion)
        }
        texts = theme.labels.map { TextPart(style: $0) }
        let spinner = theme.spinner
        spinnerFrames = spinner.flatMap {
            $0.picture.frames == nil ? nil : PictureView($0.picture, reducesMotion: theme.widgets.reducesMotion)
        }
        ring = spinner != nil && spinnerFrames == nil ? Spinner(theme: theme.widgets) : nil
        ring?.color = spinner?.color ?? theme.widgets.bar.color
        ring?.trackColor = spinner?.trackColor
        ring?.lineWidth = spinner?.lineWidth
        ring?.opacity = spinner?.picture.opacity ?? 1
        ring?.isSpinning = spinner?.picture.opacity != 0
    }

    /// The spinner, if it shows and the theme leaves its place to the layout.
    var looseSpinner: Layer? { theme.spinner?.picture.placement.isGiven == true ? nil : spinner }

    var shownLabels: [TextPart] { texts.filter { $0.style.visibility.includes(contents.mode) } }

    /// The logo, if it shows and the theme has taken it out of the column.
    var anchoredLogo: PictureView? {
        images.first { $0.style.section == theme.logo.picture.section && $0.style.visibility.includes(contents.mode) }
    }

    /// What shows behind the logo, from back to front, with the names of its sections.
    var scenery: [SplashPart] {
        let show = theme.slides.visibility.includes(contents.mode) ? slides : nil
        let fillsScreen = theme.slides.fillsScreen
        let hasNews = contents.hasFailed || contents.isDone || !contents.steps.isEmpty
        let pictures = images.filter { $0.style.visibility.includes(contents.mode) && !(hasNews && $0.style.givesWay) }
        let behind = [
            SplashPart("background", backdrop), SplashPart("slides", fillsScreen ? show : nil),
            SplashPart("scrim", scrim),
            SplashPart("slides", fillsScreen ? nil : show),
        ]
        return (behind + pictures.map { SplashPart($0.style.section, $0) }).compactMap { $0 }
    }

    /// What shows in front of the logo.
    var foreground: [SplashPart] {
        let caption = theme.slides.visibility.includes(contents.mode) ? slides?.caption : nil
        let shown = ((caption.map { [$0] } ?? []) + texts).filter { $0.style.visibility.includes(contents.mode) }
        return ([SplashPart("spinner", spinner)] + shown.map { SplashPart($0.style.section, $0.label) }).compactMap {
            $0
        }
    }

    func show(_ new: SplashLayer.Contents) {
        contents = new
        for (text, string) in zip(texts, new.labels) { text.label.string = string }
        slides?.captions = new.captions
        slides?.isMoving = !new.hasFailed
        if !theme.slides.visibility.includes(new.mode) { slides?.pause() }
        for view in images + (spinnerFrames.map { [$0] } ?? []) {
            view.isMoving = !new.hasFailed && !(new.isDone && view === spinnerFrames)
            if !view.style.visibility.includes(new.mode) { view.forgetFrames() }
        }
    }

    func follow(progress: Double) {
        for view in images { view.progress = progress }
        spinnerFrames?.progress = progress
        // While the progress is not known, the ring turns.
        guard let ring, theme.spinner?.picture.followsProgress == true else { return }
        ring.progress = contents.isPulsing ? nil : progress
    }

    func place(on screen: Size, in context: LayoutContext) {
        backdrop?.frame = Rect(size: screen)
        scrim?.frame = Rect(size: screen)
        slides?.place(on: screen, in: context)
        for view in images + (spinnerFrames.map { [$0] } ?? []) {
            guard let size = theme.size(of: view.style, on: screen, scale: context.scale) else { continue }
            view.place(at: size, by: view.style.placement, on: screen, in: context)
        }
        guard let ring, let style = theme.spinner?.picture else { return }
        let side = [style.width, style.height].compactMap { $0 }.min() ?? SplashTheme.Spinner.usualSide
        ring.frame = context.snapped(style.placement.frame(of: Size(width: side, height: side), on: screen))
    }

    /// The spinner that shows. A ring that stood still would look like a hang, so it is removed after a failure or a
    /// success.
    private var spinner: Layer? {
        guard theme.spinner?.picture.visibility.includes(contents.mode) == true else { return nil }
        return spinnerFrames ?? (contents.hasFailed || contents.isDone ? nil : ring)
    }
}

/// One of a theme's labels or the slides' caption, and the layer that shows it.
struct TextPart {
    let style: SplashTheme.Text
    let label: Label = Label()
}

/// A layer of the splash, and the name of the theme's section for it.
package struct SplashPart {
    package let section: String
    package let layer: Layer

    init?(_ section: String, _ layer: Layer?) {
        guard let layer else { return nil }
        self.section = section
        self.layer = layer
    }
}
