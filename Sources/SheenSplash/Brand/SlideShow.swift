import SheenBase
import SheenLayers
import SheenPictures
import SheenThemes
import SheenValues
import SheenWidgets

/// Pictures that fade into each other in turn. No more than two are in memory.
final class SlideShow: Layer {
    /// The caller adds the caption to the layer tree, since a scrim may lie between it and the slides.
    let caption: TextPart
    /// False stops the show on the current slide.
    var isMoving: Bool = true
    /// The captions, with each `{NAME}` filled in.
    var captions: [String] = []

    private let style: SplashTheme.Slides
    private let captionColor: Color
    private var stopwatch: Stopwatch = Stopwatch()
    private var current: (index: Int, view: ImageView)
    private var previous: (index: Int, view: ImageView)?
    /// Slides that failed to decode, which are not retried.
    private var brokenSlides: [Int] = []
    private var screen: Size = .zero

    init?(theme: SplashTheme) {
        guard let first = theme.slides.pictures.first else { return nil }
        style = theme.slides
        caption = TextPart(style: style.caption)
        captionColor = theme.widgets.title.color
        current = (0, ImageView(first, fit: style.fit))
        super.init()
        sublayers = [current.view]
    }

    func place(on screen: Size, in context: LayoutContext) {
        self.screen = screen
        frame = context.snapped(style.frame(on: screen))
    }

    /// Stops the clock, for while the show is out of the layer tree.
    func pause() { stopwatch.stop() }

    override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        let isRunning = isMoving && style.pictures.count > 1
        // The previous slide stays for as long as a helper process is decoding the next.
        stopwatch.advance(to: tick.time, isRunning: isRunning && !isWaiting)
        let turns = (stopwatch.seconds / style.seconds + 1e-9).rounded(.down)
        let sinceChange = stopwatch.seconds - turns * style.seconds
        let index = Int(rounding: turns.truncatingRemainder(dividingBy: Double(style.pictures.count)))
        if index != current.index {
            previous = current
            if current.view.hasFailed { brokenSlides.append(current.index) }
            current = (
                index, brokenSlides.contains(index) ? ImageView() : ImageView(style.pictures[index], fit: style.fit)
            )
            current.view.need = .soon
        }
        let fadeSeconds = min(style.fadeSeconds, style.seconds / 2)
        guard !isWaiting else { return show(fadedBy: 0) }
        if !isRunning || sinceChange >= fadeSeconds { previous = nil }
        show(fadedBy: previous == nil ? 1 : max(0, sinceChange) / fadeSeconds)
        if isRunning { tick.requestFrame(at: previous == nil ? tick.time + style.seconds - sinceChange : tick.time) }
    }

    override func layout(in context: LayoutContext) {
        for view in sublayers { view.frame = bounds }
        // The slide is laid out early, since its own layout would come too late for this frame to see that it is ready.
        if isWaiting { current.view.layout(in: context) }
        ThemeLabel(style.caption, TextRuler(for: caption.label), usualColor: captionColor, on: screen, in: context).box
            .apply(to: caption.label)
    }

    private var isWaiting: Bool { previous != nil && current.view.isWaiting }

    private func show(fadedBy fraction: Double) {
        let views: [Layer] = (previous.map { [$0.view] } ?? []) + [current.view]
        if views.count != sublayers.count || sublayers.last !== current.view { sublayers = views }
        current.view.opacity = fraction
        // Where the new picture leaves gaps, the old picture must fade out as the new one fades in.
        previous?.view.opacity = style.fit == .contain || style.fit == .center ? 1 - fraction : 1
        // Two overlapping captions cannot be read, so the old one fades out before the new one fades in.
        let index = fraction < 0.5 ? previous?.index ?? current.index : current.index
        caption.label.string = index < captions.count ? captions[index] : ""
        caption.label.opacity = abs(2 * fraction - 1)
    }
}
