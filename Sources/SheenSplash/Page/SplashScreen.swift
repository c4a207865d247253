import Sheen

/// The logo, the title, the bar with its message and percentage, and the note, over the theme's background.
package final class SplashScreen: Layer {
    private typealias Metrics = SplashMetrics

    package let bar: ProgressBar
    package let title: Label
    package let message: Label
    package let percentage: Label
    package let note: Label
    /// How much of the bottom a sheet covers. The title and bar keep above it.
    package var obscuredHeight: Double = 0
    package var onSwipeUp: (() -> Void)?

    private let theme: Theme
    private let backdrop: ImageView?
    private let logo: Logo?
    /// The area under the bar, while there is a QR code. It holds only room for the message, since a theme may put
    /// that anywhere.
    private let captions: TextWithCode
    private let messageRoom: Layer = Layer()
    private var hasFailed: Bool = false
    private var shownPercent: Int?

    /// - Parameter rotation: The display's, which the firmware's logo is placed by.
    package init(theme: Theme, rotation: Rotation = .upright) {
        func label(_ line: Theme.Line, _ alignment: TextAlignment, spacing: Double = 1.3, lines: Int = 1) -> Label {
            var style = line.textStyle
            style.alignment = line.alignment ?? alignment
            style.lineSpacing = spacing
            return Label(style: style, lineLimit: lines)
        }
        self.theme = theme
        bar = ProgressBar(theme: theme)
        captions = TextWithCode(messageRoom, theme: theme)
        logo = Logo(theme: theme, rotation: rotation)
        title = label(theme.title, .center, spacing: 1.2)
        note = label(theme.note, .center, lines: Metrics.mostLines.note)
        message = label(theme.message, .natural)
        percentage = label(theme.percentage, .right)
        // Firmware draws its logo on black, with no alpha.
        let isSeamless: Bool = theme.logo.firmware != nil
        backdrop = isSeamless ? nil : theme.background.image.map { ImageView($0, fit: theme.background.fit) }
        super.init()
        givesWay = true
        fill = isSeamless ? .color(.black) : theme.background.fill
        let layers: [Layer?] = [backdrop, logo, title, bar, message, percentage, note]
        sublayers = layers.compactMap { $0 }
    }

    package func showFailure(_ hasFailed: Bool, animated: Bool) {
        self.hasFailed = hasFailed
        bar.$progressColor.retarget(
            hasFailed ? theme.failure.barColor : theme.bar.color, Timing(duration: animated ? 0.3 : 0))
        message.style.color = hasFailed ? theme.failure.textColor : theme.message.color
        captions.code.string = hasFailed && !theme.failure.address.isEmpty ? theme.failure.address : nil
        remove(captions)
        if captions.code.string != nil { sublayers.append(captions) }
    }

    package override func layout(in context: LayoutContext) {
        backdrop?.frame = bounds
        logo?.place(on: bounds.size, in: context)
        placeBar(in: context)

        let wanted = max(Metrics.leastTextWidth, Metrics.textWidthInBars * theme.bar.width)
        let width = context.snapped(min(widthWithinMargins, wanted))
        let left = Pin.center(at: bar.frame.center.x).kept(within: bounds.width, margin: margin).start(of: width)
        placeTitle(from: left, width: width, in: context)
        let noteMargin = max(margin, Metrics.noteMargin * bounds.height - Metrics.clearance)
        place(note, as: theme.note, from: left, width: width, y: .end(at: bounds.height - noteMargin), in: context)
        placeCaptions(in: context)
    }

    package override func wants(_ touch: Touch) -> Bool { onSwipeUp != nil }

    package override func handle(_ touch: Touch) {
        if touch.phase == .ended && touch.isVerticalDrag && touch.translation.y < -Metrics.shortestSwipe {
            onSwipeUp?()
        }
    }

    private var margin: Double { max(Metrics.leastMargin, Metrics.marginFraction * min(bounds.width, bounds.height)) }
    private var widthWithinMargins: Double { bounds.width - 2 * margin }

    /// The height of the bar's middle while nothing is in its way.
    private var restingMiddle: Double {
        if let y = theme.bar.y { return y * bounds.height }
        guard let logo else { return Metrics.barPosition * bounds.height }
        let range = Metrics.barPositionsUnderLogo
        let wanted = logo.frame.maxY + Metrics.roomUnderLogo * theme.title.size
        return min(range.upperBound * bounds.height, max(range.lowerBound * bounds.height, wanted))
    }

    /// The bar makes way for a sheet and for a QR code, and the logo fades where that brings the title too near.
    private func placeBar(in context: LayoutContext) {
        let resting = restingMiddle
        var middle = resting * (1 - obscuredHeight / max(1, bounds.height))
        if !captions.code.isEmpty {
            let needed = captions.codeWidth + captions.codeHeight(within: widthWithinMargins) + theme.bar.height
            middle = min(middle, max(Metrics.highestBarPosition * bounds.height, bounds.height - margin - needed))
        }
        if let logo {
            let isCrowded = middle < resting && logo.frame.maxY < resting
            let spare = middle - logo.frame.maxY - Metrics.leastRoomUnderLogo * theme.title.size
            let lacking = -min(0, max(spare, middle - resting))
            logo.opacity = isCrowded ? (1 - lacking / Metrics.logoFadeDistance).clamped(to: 0...1) : 1
        }
        bar.place(
            x: .center(atFraction: theme.bar.x ?? 0.5, of: bounds.width, margin: margin), y: .center(at: middle),
            width: min(theme.bar.width, context.snapped(widthWithinMargins)), in: context)
    }

    private func placeTitle(from left: Double, width: Double, in context: LayoutContext) {
        let widestGap = logo == nil ? Metrics.widestTitleGap.alone : Metrics.widestTitleGap.underLogo
        let floor = bar.frame.y - min(Metrics.titleGap * theme.title.size, widestGap * bar.frame.y)
        var ceiling = margin
        if let logo, logo.frame.maxY < bar.frame.y, logo.opacity == 1 { ceiling = logo.frame.maxY + Metrics.clearance }
        title.style.size = min(
            theme.title.size, max(Metrics.smallestTitle * theme.title.size, width / Metrics.titleEms))
        title.limitLines(
            toFit: theme.title.y == nil ? floor - ceiling : .infinity, atMost: Metrics.mostLines.title, in: context)
        place(title, as: theme.title, from: left, width: width, y: .end(at: floor), in: context)
    }

    private func placeCaptions(in context: LayoutContext) {
        let top = bar.frame.maxY + Metrics.captionGap * theme.message.size
        let width = max(bar.frame.width, min(Metrics.leastCaptionWidth, widthWithinMargins))
        let left = bar.frame.center.x - width / 2
        let numberWidth = context.snapped(Metrics.percentageWidth * theme.percentage.size)
        percentage.isHidden = true
        if !bar.isPulsing && !hasFailed {
            updatePercentage()
            let numberLeft = left + width - numberWidth
            place(
                percentage, as: theme.percentage, from: numberLeft, width: numberWidth, y: .start(at: top), in: context)
        }

        let sharesLine = !percentage.isHidden && theme.percentage.y == nil && theme.message.y == nil
        let floor = note.frame.y > bar.frame.y && !note.string.isEmpty ? note.frame.y : bounds.height - margin
        let room = floor - Metrics.clearance - top - captions.codeHeight(within: width)
        captions.code.room = bounds.height - Metrics.clearance - top
        message.style.alignment = theme.message.alignment ?? (sharesLine || !captions.code.isEmpty ? .natural : .center)
        message.limitLines(
            toFit: theme.message.y == nil ? room : .infinity,
            atMost: hasFailed ? Metrics.mostLines.failure : Metrics.mostLines.message, in: context)
        let messageWidth = captions.textWidth(within: width, in: context) - (sharesLine ? numberWidth : 0)
        place(message, as: theme.message, from: left, width: messageWidth, y: .start(at: top), in: context)
        // A failure's text is never left out.
        if hasFailed { message.isHidden = false }

        var height = message.bounds.height
        if !captions.code.isEmpty {
            messageRoom.sizing.height = height
            captions.place(x: .start(at: left), y: .start(at: top), width: width, in: context)
            height = captions.bounds.height
        }
        let bottom = top + max(height, message.lineHeight(in: context))
        if theme.note.y == nil && note.frame.y < bottom { note.isHidden = true }
    }

    /// Where the theme puts it. Else it is centred in the usual width from `left` on, and pinned at `y`.
    private func place(
        _ label: Label, as line: Theme.Line, from left: Double, width usual: Double, y: Pin, in context: LayoutContext
    ) {
        let width = min(line.width ?? usual, bounds.width)
        label.isHidden = !line.isShown
        label.place(
            x: line.x.map { .center(atFraction: $0, of: bounds.width) } ?? .start(at: left + (usual - width) / 2),
            y: line.y.map { .center(atFraction: $0, of: bounds.height) } ?? y, width: width, in: context)
    }

    /// Rounded down, so that 100 means done.
    private func updatePercentage() {
        let percent = Int(rounding: bar.shownValue * 100 + 1e-6, .down)
        guard percent != shownPercent else { return }
        shownPercent = percent
        percentage.string = theme.words[.percent, percent]
    }
}
