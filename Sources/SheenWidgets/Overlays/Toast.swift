import SheenBase
import SheenLayers
import SheenRaster
import SheenText
import SheenValues

/// A short message near the bottom of the screen, which fades away by itself and takes no input.
package final class Toast: Layer {
    private static var fading: Timing { Timing(duration: 0.2) }
    private static var widest: Double { 420 }
    /// The points between it and the screen's sides, and the fraction of the screen's height that lies below it.
    private static var margin: Double { 12 }
    private static var elevation: Double { 0.16 }

    private let label: Label
    private let seconds: Double
    private var end: Double?

    package init(_ text: String, seconds: Double) {
        label = Label(text, style: TextStyle(alignment: .center), lineLimit: 4)
        self.seconds = seconds.clamped(to: 0...3600)
        super.init()
        isVeil = true
        opacity = 0
        label.padding = Insets(sides: 18, topAndBottom: 10)
        label.cornerRadius = 19
        sublayers = [label]
    }

    /// The toast has the text's colour and its text the background's, so that it stands out from any page.
    package override func environmentDidChange(_ change: EnvironmentChange) {
        label.fill = .color(change.theme.title.color.withAlpha(1))
        label.style.color = change.theme.surfaces.color.withAlpha(1)
        label.style.size = change.theme.list.textSize
    }

    package override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        let end = end ?? tick.time + seconds
        self.end = end
        let isOver = tick.time >= end
        $opacity.retarget(isOver ? 0 : 1, themeInForce.reducesMotion ? Timing(duration: 0) : Self.fading)
        if !isOver { tick.requestFrame(at: end) } else if opacity == 0 { isHidden = true }
    }

    package override func layout(in context: LayoutContext) {
        let size = label.preferredSize(width: min(Self.widest, bounds.width - 2 * Self.margin), in: context)
        let bottom = Pin.end(at: (1 - Self.elevation) * bounds.height).kept(within: bounds.height)
        label.frame = context.snapped(Rect(x: .center(at: bounds.width / 2), y: bottom, size: size))
    }
}
