import Sheen
import SheenProtocol

/// Controls that change the sheet that they are on.
struct Playground {
    private let radius: Slider
    private let grabber: Toggle
    private let edge: Toggle
    private let dimming: Toggle
    private let usualRadius: Double

    init(on page: SheetPage, id: String, of splash: Splash) {
        let theme: Theme = splash.theme
        usualRadius = theme.sheet.cornerRadius
        radius = Slider(in: Sheet.radii, theme: theme) { [unowned(unsafe) splash] value in
            splash.changeSheet(id) { $0.radius = value }
        }
        grabber = Toggle(theme: theme) { [unowned(unsafe) splash] isOn in
            splash.changeSheet(id) { $0.showsGrabber = isOn }
        }
        edge = Toggle(theme: theme) { [unowned(unsafe) splash] isOn in
            splash.changeSheet(id) { $0.isEdgeAttached = isOn }
        }
        dimming = Toggle(theme: theme) { [unowned(unsafe) splash] isOn in
            splash.changeSheet(id) { $0.isUndimmed = !isOn }
        }
        let stack: Button = Button(theme.words[.stack], theme: theme) { [unowned(unsafe) splash] in
            splash.perform(.sheet(Self.randomSheet(seed: splash.now, theme: theme)))
        }
        page.add(radius, caption: theme.words[.radius])
        page.add(grabber, caption: theme.words[.grabber])
        page.add(edge, caption: theme.words[.edge])
        page.add(dimming, caption: theme.words[.dim])
        page.add(stack)
    }

    func show(_ request: SheetRequest) {
        radius.value = request.radius ?? usualRadius
        (grabber.isOn, edge.isOn, dimming.isOn) = (request.showsGrabber, request.isEdgeAttached, !request.isUndimmed)
    }

    /// The time of the press is random enough, and repeats exactly on a manual clock.
    private static func randomSheet(seed: Double, theme: Theme) -> SheetRequest {
        let isLight: Bool = theme.sheet.titleColor.green < 0.5
        var state: UInt64 = seed.bitPattern
        func random() -> Double {
            state = (state ^ state >> 29) &* 0x9E37_79B9_7F4A_7C15 &+ 1
            return Double(state >> 40) / Double(1 << 24)
        }
        /// A colour on the hue circle, dark or pale enough for the theme's text.
        func color(hue: Double) -> Color {
            func channel(_ offset: Double) -> Double {
                let pure: Double = (abs((hue + offset).truncatingRemainder(dividingBy: 1) * 6 - 3) - 1).clamped(
                    to: 0...1)
                return isLight ? 0.72 + 0.26 * pure : 0.12 + 0.4 * pure
            }
            return Color(red: channel(0), green: channel(2.0 / 3), blue: channel(1.0 / 3))
        }
        let hue: Double = random()
        var request: SheetRequest = SheetRequest(theme.words[.stacked])
        request.colors = [
            color(hue: hue), color(hue: hue + 0.1 + 0.1 * random()), color(hue: hue + 0.25 + 0.15 * random()),
        ]
        (request.isPlayground, request.detent, request.angle) = (true, .large, 45 * (8 * random()).rounded(.down))
        return request
    }
}
