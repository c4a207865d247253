import Sheen
import SheenModel

/// The logo, the title, the checklist, the bar with its message and percentage, and the note, over the background.
package final class SplashScreen: Layer {
    /// All that the layout depends on, besides the screen.
    struct Contents: Equatable {
        var mode: String = SplashMode.boot.rawValue
        /// The theme's labels and captions, with their names filled in.
        var labels: [String] = []
        var captions: [String] = []
        /// What a failure's QR code says, likewise.
        var address: String = ""
        var lines: Page.Lines = Page.Lines()
        var steps: [Checklist.Row] = []
        var showsBar: Bool = true
        var showsPercentage: Bool = true
        var isPulsing: Bool = false
        var hasFailed: Bool = false
        var isDone: Bool = false
        var isNotice: Bool = false
        var awaitedKeys: [Key] = []
    }

    private static var fading: Timing { Timing(duration: 0.25) }

    package let bar: ProgressBar
    package let title: Label
    package let message: Label
    package let percentage: Label
    package let note: Label
    package var onSwipeUp: (() -> Void)?

    let theme: Theme
    let brand: Brand
    let checklist: ChecklistView
    let keyButtons: KeyButtons
    /// The area under the bar, while there is a QR code. It holds only room for the message, since a theme may put
    /// that anywhere.
    let captions: TextWithCode
    let messageRoom: Layer = Layer()
    let messageLines: LineRuler = LineRuler()
    /// The tick of a success.
    private(set) var badge: Badge?
    private(set) var contents: Contents = Contents()
    /// How much of the bottom a sheet covers. The title and bar keep above it.
    var obscuredHeight: Double = 0 { didSet { if obscuredHeight != oldValue { isArranged = false } } }
    /// A text or a logo that a dialog would slice fades away.
    var cover: Presenter.Cover? { didSet { if cover != oldValue { isArranged = false } } }

    private let themesLogo: Logo?
    private var shownPercent: Int?
    /// The layout is worked out when something has changed, and not for each frame.
    private var planned: (plan: PagePlan, size: Size, direction: LayoutDirection, textVersion: Int)?
    private var isArranged: Bool = false
    private var isLogoCovered: Bool = false

    /// - Parameter rotation: The display's, which the firmware's logo is placed by.
    package init(theme: Theme, rotation: Rotation = .upright) {
        func label(_ line: Theme.Line) -> Label { Label(style: line.textStyle, lineLimit: 1) }
        self.theme = theme
        bar = ProgressBar(theme: theme)
        captions = TextWithCode(messageRoom, theme: theme)
        themesLogo = Logo(theme: theme, rotation: rotation)
        brand = Brand(theme: theme)
        checklist = ChecklistView(theme: theme)
        keyButtons = KeyButtons(theme: theme)
        title = label(theme.title)
        note = label(theme.note)
        message = label(theme.message)
        percentage = label(theme.percentage)
        super.init()
        givesWay = true
        fill = theme.logo.firmware == nil ? theme.background.fill : .color(.black)
        restack()
    }

    /// From back to front. Each layer in the tree costs something in every frame, so these are only those in use.
    package var parts: [PagePart] {
        let own = [
            PagePart("success", badge), PagePart("title", title),
            PagePart("steps", contents.steps.isEmpty ? nil : checklist),
            PagePart("bar", bar), PagePart("message", message), PagePart("percentage", percentage),
            PagePart("note", note),
            PagePart("qr", captions.code.string == nil ? nil : captions),
            PagePart("button", contents.awaitedKeys.isEmpty ? nil : keyButtons),
        ]
        return brand.scenery + [PagePart("logo", logo)].compactMap { $0 } + brand.foreground + own.compactMap { $0 }
    }

    /// Nil in a mode that has none.
    var logo: Logo? { theme.logo.picture.visibility.includes(contents.mode) ? themesLogo : nil }

    func show(_ new: Contents, animated: Bool) {
        guard new != contents else { return }
        if new.isDone != contents.isDone {
            let drawsItself = animated && !theme.reducesMotion
            badge = new.isDone ? Badge(.tick, color: theme.successColor, drawsItself: drawsItself) : nil
        }
        contents = new
        planned = nil
        brand.show(new)
        themesLogo?.isMoving = !new.hasFailed
        if logo == nil { themesLogo?.forgetFrames() }
        title.string = new.lines.title
        message.string = new.lines.message
        checklist.show(new.steps, animated: animated)
        keyButtons.keys = new.awaitedKeys
        let barColor = new.hasFailed ? theme.failure.barColor : new.isDone ? theme.successColor : theme.bar.color
        bar.$progressColor.retarget(barColor, Timing(duration: animated ? 0.3 : 0))
        message.style.color = new.hasFailed ? theme.failure.textColor : theme.message.color
        captions.code.string = new.hasFailed && !new.address.isEmpty ? new.address : nil
        restack()
    }

    package override func layout(in context: LayoutContext) {
        if contents.showsPercentage { updatePercentage() }
        brand.follow(progress: bar.shownValue)
        themesLogo?.progress = bar.shownValue
        if !isPlanned(for: context) {
            brand.place(on: bounds.size, in: context)
            logo?.fit(on: bounds.size, in: context)
            planned = (PagePlan.best(for: self, in: context), bounds.size, context.direction, context.textVersion)
            isArranged = false
        }
        guard !isArranged, let plan = planned?.plan else { return }
        isArranged = true
        PageLayout(of: self, plan, in: context).arrange(obscuredHeight: obscuredHeight)
        fadeCoveredTexts(in: context)
        fadeCoveredLogo()
    }

    package override func wants(_ touch: Touch) -> Bool { onSwipeUp != nil || contents.awaitedKeys.contains(.enter) }

    package override func handle(_ touch: Touch) {
        guard touch.phase == .ended else { return }
        if touch.isVerticalDrag && touch.translation.y < -SplashMetrics.shortestSwipe { onSwipeUp?() }
        // Where any key will do, so will a tap anywhere.
        if !touch.isDrag && contents.awaitedKeys == [.enter] { keyButtons.onPress?(.enter) }
    }

    private func isPlanned(for context: LayoutContext) -> Bool {
        planned?.size == bounds.size && planned?.direction == context.direction
            && planned?.textVersion == context.textVersion
    }

    private func restack() { sublayers = parts.map { $0.layer } }

    private func fadeCoveredTexts(in context: LayoutContext) {
        // The slides' caption has an opacity of its own.
        let labels: [Layer?] = brand.foreground.filter { $0.section.hasPrefix("label") }.map { $0.layer }
        let texts: [Layer?] = [title, message, percentage, note, checklist, badge, captions] + labels
        for case let layer? in texts {
            var isCovered = false
            if let cover {
                layer.layout(in: context)
                // The percentage changes with no new layout.
                let ink = layer === percentage ? nil : (layer as? Label)?.inkFrame(in: context)
                isCovered = cover.overlaps(ink ?? layer.frame)
            }
            if theme.reducesMotion || cover?.isAnimated == false { layer.opacity = isCovered ? 0 : 1 }
            layer.$opacity.retarget(isCovered ? 0 : 1, Self.fading)
        }
    }

    private func fadeCoveredLogo() {
        guard let picture: PictureView = logo ?? brand.anchoredLogo else { return }
        let wasCovered = isLogoCovered
        isLogoCovered = cover?.slices(picture.frame) == true
        let wanted = isLogoCovered ? 0 : logo?.restingOpacity ?? picture.style.opacity
        // Under a sheet that rises, the logo's opacity follows the sheet with no animation of its own.
        let fades = wasCovered != isLogoCovered || picture.$opacity.isAnimating
        if !fades || theme.reducesMotion || cover?.isAnimated == false { picture.opacity = wanted }
        picture.$opacity.retarget(wanted, Self.fading)
    }

    /// Rounded down, so that 100 means done.
    private func updatePercentage() {
        let percent = Int(rounding: bar.shownValue * 100 + 1e-6, .down)
        guard percent != shownPercent else { return }
        shownPercent = percent
        percentage.string = theme.words[.percent, percent]
    }
}
