import SheenLayers

/// The title, the bar with its message and percentage, and the note, over the theme's background.
package final class SplashScreen: Layer {
    package let bar: ProgressBar
    package let title: Label
    package let message: Label
    package let percentage: Label
    package let note: Label
    /// How much of the bottom a sheet covers. The title and bar keep above it.
    package var obscuredHeight: Double = 0
    /// Called for Escape or a swipe up.
    package var onAskForDetails: (() -> Void)?
    /// Gets any other key that no overlay has used, and says whether it has.
    package var onKey: ((Key) -> Bool)?

    private let theme: Theme
    private var hasFailed: Bool = false
    private var shownPercent: Int?

    package init(theme: Theme) {
        self.theme = theme
        bar = ProgressBar(theme: theme)
        title = Label(style: TextStyle(color: theme.text.color, weight: .bold, alignment: .center, lineSpacing: 1.2))
        message = Label(style: TextStyle(size: theme.text.messageSize, color: theme.text.messageColor))
        percentage = Label(
            style: TextStyle(size: theme.text.messageSize, color: theme.text.messageColor, alignment: .right),
            lineLimit: 1)
        note = Label(
            style: TextStyle(size: theme.text.noteSize, color: theme.text.noteColor, alignment: .center), lineLimit: 2)
        super.init()
        fill = theme.background.fill
        sublayers = [title, bar, message, percentage, note]
    }

    package func showFailure(_ hasFailed: Bool, animated: Bool) {
        self.hasFailed = hasFailed
        bar.$progressColor.retarget(
            hasFailed ? theme.bar.failureColor : theme.bar.color, Timing(duration: animated ? 0.3 : 0))

        message.style.color = hasFailed ? theme.text.failureColor : theme.text.messageColor
    }

    package override func layout(in context: LayoutContext) {
        let margin: Double = max(10, 0.05 * min(bounds.width, bounds.height))
        let textWidth: Double = context.snapped(min(bounds.width - 2 * margin, 1.6 * theme.bar.width))
        let barWidth: Double = min(theme.bar.width, textWidth)
        let middle: Double = 0.545 * (bounds.height - obscuredHeight)
        bar.frame = context.snapped(
            Rect(
                x: (bounds.width - barWidth) / 2, y: middle - theme.bar.height / 2, width: barWidth,
                height: theme.bar.height))

        func place(_ label: Label, x: Double, width: Double, top: (_ height: Double) -> Double) {
            let height: Double = label.measure(width: width, in: context).height
            label.frame = context.snapped(Rect(x: x, y: top(height), width: width, height: height))
        }
        func lines(of label: Label, in room: Double, atMost limit: Int) -> Int {
            Int(rounding: room / label.lineHeight(in: context), .down).clamped(to: 1...limit)
        }
        let left: Double = (bounds.width - textWidth) / 2
        let titleBottom: Double = bar.frame.y - min(1.1 * theme.text.titleSize, 0.25 * bar.frame.y)
        title.style.size = min(theme.text.titleSize, max(0.7 * theme.text.titleSize, textWidth / 12))
        title.lineLimit = lines(of: title, in: titleBottom - margin, atMost: 3)
        place(title, x: left, width: textWidth) { titleBottom - $0 }
        place(note, x: left, width: textWidth) { bounds.height - max(margin, 0.1 * bounds.height - 4) - $0 }

        let captionTop: Double = bar.frame.maxY + 0.85 * theme.text.messageSize
        note.isHidden = note.frame.y < captionTop + message.lineHeight(in: context)
        // Room for 100, so that the message does not wrap anew as the number grows.
        let numberWidth: Double = context.snapped(3.6 * theme.text.messageSize)
        percentage.isHidden = bar.isPulsing || hasFailed
        updatePercentage()
        place(percentage, x: bar.frame.maxX - numberWidth, width: numberWidth) { _ in captionTop }
        message.style.alignment = percentage.isHidden ? .center : .left
        message.lineLimit = lines(of: message, in: note.frame.y - 4 - captionTop, atMost: hasFailed ? 8 : 2)
        place(message, x: bar.frame.x, width: bar.frame.width - (percentage.isHidden ? 0 : numberWidth)) { _ in
            captionTop
        }
    }

    package override func wants(_ touch: Touch) -> Bool { onAskForDetails != nil }

    package override func handle(_ touch: Touch) {
        if touch.phase == .ended && touch.isVerticalDrag && touch.translation.y < -40 { onAskForDetails?() }
    }

    package override func handle(_ key: Key) -> Bool {
        if key == .escape { onAskForDetails?() }
        return key == .escape || onKey?(key) == true
    }

    /// Rounded down, so that 100 means done.
    private func updatePercentage() {
        let percent: Int = Int(rounding: bar.shownValue * 100 + 1e-6, .down)
        guard percent != shownPercent else { return }
        shownPercent = percent
        percentage.string = theme.words.percent.filled(with: String(percent))
    }
}

extension String {
    /// With `value` in place of the first `{}`.
    package func filled(with value: String) -> String {
        let bytes: [UInt8] = Array(utf8)
        guard let brace = bytes.indices.first(where: { bytes[$0...].starts(with: "{}".utf8) }) else { return self }
        return String(utf8: bytes[..<brace]) + value + String(utf8: bytes[(brace + 2)...])
    }
}
