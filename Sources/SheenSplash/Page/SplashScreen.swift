import Sheen

/// The logo, the title, the bar with its message and percentage, and the note, over the theme's background.
package final class SplashScreen: Layer {
    package let bar: ProgressBar
    package let title: Label
    package let message: Label
    package let percentage: Label
    package let note: Label
    /// How much of the bottom a sheet covers. The title and bar keep above it.
    package var obscuredHeight: Double = 0
    package var onSwipeUp: (() -> Void)?

    private let theme: Theme
    private let backdrop: Backdrop?
    private let logo: Logo?
    private let code: QRCode
    private var hasFailed: Bool = false
    private var shownPercent: Int?

    /// - Parameter rotation: The display's, which the firmware's logo is placed by.
    package init(theme: Theme, rotation: Rotation = .upright) {
        func label(_ line: Theme.Line, _ alignment: TextAlignment, spacing: Double = 1.3, lines: Int = 1) -> Label {
            let weight: FontWeight = line.isBold ? .bold : .regular
            return Label(
                style: TextStyle(
                    size: line.size, color: line.color, weight: weight, alignment: line.alignment ?? alignment,
                    lineSpacing: spacing),
                lineLimit: lines)
        }
        self.theme = theme
        bar = ProgressBar(theme: theme)
        code = QRCode(theme: theme)
        logo = Logo(theme: theme, rotation: rotation)
        title = label(theme.title, .center, spacing: 1.2)
        note = label(theme.note, .center, lines: 2)
        message = label(theme.message, .natural)
        percentage = label(theme.percentage, .right)
        // Firmware draws its logo on black, with no alpha.
        let isSeamless: Bool = theme.logo.firmware != nil
        backdrop = isSeamless ? nil : theme.background.image.map { Backdrop($0, fit: theme.background.fit) }
        super.init()
        givesWay = true
        fill = isSeamless ? .color(.black) : Fill(theme.background.colors, angle: theme.background.angle)
        let layers: [Layer?] = [backdrop, logo, title, bar, message, percentage, note, code]
        sublayers = layers.compactMap { $0 }
    }

    package func showFailure(_ hasFailed: Bool, animated: Bool) {
        self.hasFailed = hasFailed
        bar.$progressColor.retarget(
            hasFailed ? theme.failure.barColor : theme.bar.color, Timing(duration: animated ? 0.3 : 0))
        message.style.color = hasFailed ? theme.failure.textColor : theme.message.color
        code.string = hasFailed && !theme.failure.address.isEmpty ? theme.failure.address : nil
    }

    package override func layout(in context: LayoutContext) {
        backdrop?.place(on: bounds.size, in: context)
        logo?.place(on: bounds.size, in: context)
        let margin: Double = max(10, 0.05 * min(bounds.width, bounds.height))
        let textWidth: Double = context.snapped(min(bounds.width - 2 * margin, max(400, 1.6 * theme.bar.width)))
        placeBar(margin: margin, in: context)

        let left: Double = (bar.frame.center.x - textWidth / 2).clamped(
            to: margin...max(margin, bounds.width - margin - textWidth))
        let gap: Double = min(1.1 * theme.title.size, (logo == nil ? 0.25 : 0.12) * bar.frame.y)
        let ceiling: Double =
            logo.map { $0.frame.maxY < bar.frame.y && $0.opacity == 1 ? $0.frame.maxY + 4 : margin } ?? margin
        title.style.size = min(theme.title.size, max(0.7 * theme.title.size, textWidth / 12))
        title.lineLimit = lines(
            of: title, in: theme.title.y == nil ? bar.frame.y - gap - ceiling : .infinity, atMost: 3, context)
        place(title, theme.title, x: left, width: textWidth, context) { bar.frame.y - gap - $0 }
        place(note, theme.note, x: left, width: textWidth, context) {
            bounds.height - max(margin, 0.1 * bounds.height - 4) - $0
        }
        placeCaptions(margin: margin, in: context)
    }

    package override func wants(_ touch: Touch) -> Bool { onSwipeUp != nil }

    package override func handle(_ touch: Touch) {
        if touch.phase == .ended && touch.isVerticalDrag && touch.translation.y < -40 { onSwipeUp?() }
    }

    /// The bar makes way for a sheet and for a QR code, and the logo fades where that brings the title too near.
    private func placeBar(margin: Double, in context: LayoutContext) {
        let belowLogo: Double? = logo.map {
            min(0.84 * bounds.height, max(0.68 * bounds.height, $0.frame.maxY + 3.3 * theme.title.size))
        }
        let resting: Double = theme.bar.y.map { $0 * bounds.height } ?? belowLogo ?? 0.545 * bounds.height
        var middle: Double = resting * (1 - obscuredHeight / max(1, bounds.height))
        if code.wantedWidth > 0 {
            let captions: Double = code.wantedWidth + code.heightUnder(bounds.width - 2 * margin)
            middle = min(middle, max(0.3 * bounds.height, bounds.height - margin - captions - theme.bar.height))
        }
        if let logo {
            let isCrowded: Bool = middle < resting && logo.frame.maxY < resting
            let room: Double = middle - logo.frame.maxY - 2.8 * theme.title.size
            logo.opacity = isCrowded ? (1 + min(0, max(room, middle - resting)) / 12).clamped(to: 0...1) : 1
        }
        let width: Double = min(theme.bar.width, context.snapped(bounds.width - 2 * margin))
        bar.frame = context.snapped(
            Rect(
                x: start(of: width, at: theme.bar.x, within: bounds.width, margin: margin),
                y: middle - theme.bar.height / 2, width: width, height: theme.bar.height))
    }

    private func placeCaptions(margin: Double, in context: LayoutContext) {
        let top: Double = bar.frame.maxY + 0.85 * theme.message.size
        let width: Double = max(bar.frame.width, min(200, bounds.width - 2 * margin))
        let area = Rect(x: bar.frame.center.x - width / 2, y: top, width: width, height: bounds.height - 4 - top)
        // Room for 100, so that the message does not wrap anew as the number grows.
        let numberWidth: Double = context.snapped(3.6 * theme.percentage.size)
        updatePercentage()
        place(percentage, theme.percentage, x: area.maxX - numberWidth, width: numberWidth, context) { _ in top }
        if bar.isPulsing || hasFailed { percentage.isHidden = true }

        let sharesLine: Bool = !percentage.isHidden && theme.percentage.y == nil && theme.message.y == nil
        let floor: Double = note.frame.y > bar.frame.y && !note.string.isEmpty ? note.frame.y : bounds.height - margin
        message.style.alignment = theme.message.alignment ?? (sharesLine || code.wantedWidth > 0 ? .natural : .center)
        message.lineLimit = lines(
            of: message, in: theme.message.y == nil ? floor - 4 - top - code.heightUnder(width) : .infinity,
            atMost: hasFailed ? 8 : 2, context)
        let (textWidth, height) = code.place(in: area, context: context) {
            message.measure(width: theme.message.width ?? $0 - (sharesLine ? numberWidth : 0), in: context).height
        }
        place(message, theme.message, x: area.x, width: textWidth - (sharesLine ? numberWidth : 0), context) { _ in top
        }
        // A failure's text is never left out.
        if hasFailed { message.isHidden = false }
        if theme.note.y == nil && note.frame.y < top + max(height, message.lineHeight(in: context)) {
            note.isHidden = true
        }
    }

    /// Where the theme puts it, and else at `x` and `top`.
    private func place(
        _ label: Label, _ line: Theme.Line, x: Double, width usual: Double, _ context: LayoutContext,
        top: (_ height: Double) -> Double
    ) {
        let width: Double = min(line.width ?? usual, bounds.width)
        let height: Double = label.measure(width: width, in: context).height
        label.isHidden = !line.isShown
        label.frame = context.snapped(
            Rect(
                x: line.x == nil
                    ? x + (usual - width) / 2 : start(of: width, at: line.x, within: bounds.width, margin: 0),
                y: line.y == nil ? top(height) : start(of: height, at: line.y, within: bounds.height, margin: 0),
                width: width, height: height))
    }

    private func lines(of label: Label, in room: Double, atMost limit: Int, _ context: LayoutContext) -> Int {
        Int(rounding: room / label.lineHeight(in: context), .down).clamped(to: 1...limit)
    }

    /// Rounded down, so that 100 means done.
    private func updatePercentage() {
        let percent = Int(rounding: bar.shownValue * 100 + 1e-6, .down)
        guard percent != shownPercent else { return }
        shownPercent = percent
        percentage.string = theme.words[.percent, percent]
    }
}
