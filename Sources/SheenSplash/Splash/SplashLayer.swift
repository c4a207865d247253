import SheenBase
import SheenLayers
import SheenModel
import SheenNodes
import SheenProtocol
import SheenRaster
import SheenThemes
import SheenValues
import SheenWidgets

/// The logo, the title, the checklist, the bar with its message and percentage, and the note, over the background.
package final class SplashLayer: Layer {
    /// All that the layout depends on, besides the screen.
    struct Contents: Equatable {
        var mode: String = SplashMode.boot.rawValue
        /// The theme's labels and captions, with each `{NAME}` filled in.
        var labels: [String] = []
        var captions: [String] = []
        /// The address in a failure's QR code, filled in the same way.
        var address: String = ""
        var lines: Splash.Lines = Splash.Lines()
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

    package let bar: ProgressBar = ProgressBar()
    package let title: Label = Label()
    package let message: Label = Label()
    package let percentage: Label = Label()
    package let note: Label = Label()
    package var onSwipeUp: (() -> Void)?

    let theme: SplashTheme
    let brand: Brand
    let checklist: ChecklistView
    let keyButtons: KeyButtons = KeyButtons()
    /// The area under the bar, while there is a QR code. It holds only a placeholder for the message, since a theme may
    /// put the message anywhere.
    let captions: TextWithCode
    let messageRoom: Layer = Layer()
    let messageLines: LineRuler = LineRuler()
    private(set) var contents: Contents = Contents()
    /// How much of the bottom a sheet covers. The title and bar keep above it.
    var obscuredHeight: Double = 0 { didSet { if obscuredHeight != oldValue { isArranged = false } } }
    /// The area that a dialog covers. A text or a logo that the dialog would cut through fades away.
    var cover: Presenter.Cover? { didSet { if cover != oldValue { isArranged = false } } }

    /// Measures the note without a download's figures, while there are some.
    private let plainNote: Label = Label()
    private let themesLogo: Logo?
    private let outcome: NodeTree = NodeTree()
    private var shownPercent: Int?
    /// The cached plan and what it was made for, so that the layout is worked out only after a change, not in each
    /// frame.
    private var planned: (plan: LayoutPlan, size: Size, direction: LayoutDirection, textVersion: Int)?
    private var isArranged: Bool = false
    private var isLogoCovered: Bool = false

    /// - Parameter rotation: The display's rotation, which is needed to place the firmware's logo.
    package init(theme: SplashTheme, rotation: Rotation = .upright) {
        self.theme = theme
        captions = TextWithCode(messageRoom)
        themesLogo = Logo(theme: theme, rotation: rotation)
        brand = Brand(theme: theme)
        checklist = ChecklistView(theme: theme)
        super.init()
        givesWay = true
        fill = theme.logo.firmware == nil ? theme.widgets.background.fill : .color(.black)
        environment.theme = theme.widgets
        restack()
    }

    /// The parts, from back to front. A polled layer costs time in every frame, so unused parts are left out.
    package var parts: [SplashPart] {
        let own = [
            SplashPart("success", badge), SplashPart("title", title),
            SplashPart("steps", contents.steps.isEmpty ? nil : checklist),
            SplashPart("bar", bar), SplashPart("message", message), SplashPart("percentage", percentage),
            SplashPart("note", note),
            SplashPart("qr", captions.code.string == nil ? nil : captions),
            SplashPart("button", contents.awaitedKeys.isEmpty ? nil : keyButtons),
        ]
        return brand.scenery + [SplashPart("logo", logo)].compactMap { $0 } + brand.foreground + own.compactMap { $0 }
    }

    /// The tick of a success.
    var badge: Layer? { outcome.layers.first }

    /// Nil if the theme shows no logo in this mode.
    var logo: Logo? { theme.logo.picture.visibility.includes(contents.mode) ? themesLogo : nil }

    func show(_ new: Contents, animated: Bool) {
        guard new != contents else { return }
        let (color, drawsItself) = (theme.widgets.successColor, animated && !theme.widgets.reducesMotion)
        let tick = Node { _ = $0.layer { Badge(.tick, color: color, drawsItself: drawsItself) } }
        outcome.show(new.isDone ? tick : .empty, in: self, animated: animated)
        contents = new
        planned = nil
        brand.show(new)
        themesLogo?.isMoving = !new.hasFailed
        if logo == nil { themesLogo?.forgetFrames() }
        title.string = new.lines.title
        message.string = new.lines.message
        messageLines.read(new.lines.message)
        plainNote.string = new.lines.note
        checklist.show(new.steps, animated: animated)
        keyButtons.keys = new.awaitedKeys
        let barColor =
            new.hasFailed
            ? theme.widgets.failure.barColor : new.isDone ? theme.widgets.successColor : theme.widgets.bar.color
        bar.$progressColor.retarget(barColor, Timing(duration: animated ? 0.3 : 0))
        captions.code.string = new.hasFailed && !new.address.isEmpty ? new.address : nil
        restack()
    }

    package override func environmentDidChange(_ change: EnvironmentChange) {
        super.environmentDidChange(change)
        (planned, shownPercent) = (nil, nil)
    }

    package override func layout(in context: LayoutContext) {
        if contents.showsPercentage { updatePercentage() }
        brand.follow(progress: bar.shownValue)
        themesLogo?.progress = bar.shownValue
        if !isPlanned(for: context) {
            brand.place(on: bounds.size, in: context)
            logo?.fit(on: bounds.size, in: context)
            planned = (LayoutPlan.best(for: measures(in: context)), bounds.size, context.direction, context.textVersion)
            isArranged = false
        }
        guard !isArranged, let plan = planned?.plan else { return }
        isArranged = true
        var layout = SplashLayout(of: measures(in: context), plan, obscuredHeight: obscuredHeight)
        layout.hideFixturesThatAreRunOver()
        apply(layout)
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

    private func measures(in context: LayoutContext) -> SplashMeasures {
        note.string = contents.lines.noteWithFigures
        return SplashMeasures(
            screen: bounds.size, theme: theme, contents: contents, context: context, title: TextRuler(for: title),
            message: TextRuler(for: message), messageLines: messageLines, percentage: TextRuler(for: percentage),
            fullPercentage: words[.percent, 100],
            note: TextRuler(for: contents.lines.figures.isEmpty ? note : plainNote),
            noteWithFigures: TextRuler(for: note), steps: checklist.steps,
            labels: brand.shownLabels.map { ($0.style, TextRuler(for: $0.label)) }, code: captions.measures,
            keyButtonWidths: keyButtons.widths(in: context), logo: logo?.measures,
            anchoredLogo: brand.anchoredLogo?.frame,
            spinner: brand.looseSpinner?.bounds.size)
    }

    private func apply(_ layout: SplashLayout) {
        note.string = layout.note.string
        for (box, label) in [
            (layout.title, title), (layout.message, message), (layout.percentage, percentage), (layout.note, note),
        ] {
            box.apply(to: label)
        }
        (bar.frame, bar.isHidden) = (layout.bar, !contents.showsBar)
        checklist.apply(layout.checklist, showing: layout.shownSteps, in: layout.checklistFrame ?? checklist.frame)
        badge?.show(at: layout.badge)
        captions.show(at: layout.codeArea)
        (captions.code.side, captions.code.room, captions.zoom) = (layout.code.side, layout.code.room, layout.code.zoom)
        if layout.codeArea != nil { messageRoom.sizing.height = layout.messageHeightAtCode }
        if let row = layout.keyRow { keyButtons.apply(row) }
        brand.looseSpinner?.show(at: layout.spinner)
        for (placed, part) in zip(layout.fixtures.labels, brand.shownLabels) { placed.box.apply(to: part.label) }
        brand.anchoredLogo?.isHidden = layout.fixtures.hidesAnchoredLogo
        guard let logo, let frame = layout.logo else { return }
        (logo.frame, logo.isHidden) = (frame, !layout.plan.showsLogo)
        logo.restingOpacity = logo.style.opacity * layout.logoOpacity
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
                let ink = layer === percentage ? nil : (layer as? Label)?.outline(in: context).ink
                isCovered = cover.overlaps(ink ?? layer.frame)
            }
            if theme.widgets.reducesMotion || cover?.isAnimated == false { layer.opacity = isCovered ? 0 : 1 }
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
        if !fades || theme.widgets.reducesMotion || cover?.isAnimated == false { picture.opacity = wanted }
        picture.$opacity.retarget(wanted, Self.fading)
    }

    /// Shows the bar's value, rounded down so that 100 means done.
    private func updatePercentage() {
        let percent = Int(rounding: bar.shownValue * 100 + 1e-6, .down)
        guard percent != shownPercent else { return }
        shownPercent = percent
        percentage.string = words[.percent, percent]
    }
}

extension Layer {
    /// Sets the layer's frame, or hides the layer if there is none.
    fileprivate func show(at place: Rect?) {
        isHidden = place == nil
        frame = place ?? frame
    }
}
