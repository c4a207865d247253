import SheenBase
import SheenBehaviors
import SheenProtocol
import SheenValues

/// The controls of a sheet that changes itself, from top to bottom. The raw value is its place in the focus order.
package enum PlaygroundControl: Int, CaseIterable {
    case radius = 1
    case grabber, edge, dimming, stack

    /// The Close button's position in the focus order. Every sheet has that button, and it comes last.
    static var closePlace: Int { allCases.count + 1 }

    /// The position in the focus order that has the focus, or nil if nothing has it.
    static func place(of control: PlaygroundControl?, on sheet: SheetBehavior) -> Int? {
        sheet.focusesCloseButton ? closePlace : control?.rawValue
    }
}

extension Behavior {
    /// The behaviour of a sheet whose focus is at that position in the focus order.
    static func sheet(focusAt place: Int?) -> Behavior {
        var sheet = SheetBehavior()
        sheet.focusesCloseButton = place == PlaygroundControl.closePlace
        return .sheet(sheet, control: place.flatMap { PlaygroundControl(rawValue: $0) })
    }
}

extension Model {
    /// How many presses of a key take the radius from one end to the other.
    private static var radiusSteps: Double { 20 }

    /// Gives a key to a playground's controls. Nil if they do not use it.
    mutating func press(
        _ key: Key, onPlayground overlay: Overlay, _ request: SheetRequest, _ sheet: SheetBehavior,
        _ control: PlaygroundControl?, now: Double
    ) -> [Effect]? {
        if control == .radius, key == .left || key == .right {
            let step = Limit.sheetRadii.upperBound / Self.radiusSteps
            let radius = request.radius ?? configuration.style.sheetRadius
            return perform(.setRadius(key == .left ? radius - step : radius + step), on: overlay.serial, now: now)
        }
        if let control, key.activates { return perform(.activate(control), on: overlay.serial, now: now) }
        guard let step = key.focusStep else { return nil }
        let place = PlaygroundControl.place(of: control, on: sheet)
        overlays[overlay.serial]?.behavior = .sheet(
            focusAt: focusPlace(after: place, by: step, among: PlaygroundControl.closePlace))
        return showFocus(of: overlay.serial)
    }

    mutating func activate(_ control: PlaygroundControl, on serial: Overlay.Serial, now: Double) {
        switch control {
        case .radius: break
        case .grabber: overlays.changeSheet(serial) { $0.showsGrabber.toggle() }
        case .edge: overlays.changeSheet(serial) { $0.isEdgeAttached.toggle() }
        case .dimming: overlays.changeSheet(serial) { $0.isUndimmed.toggle() }
        case .stack: openOwnSheet(randomSheet(seed: now), id: overlays.unusedID())
        }
    }

    /// The time of the press is random enough, and repeats exactly on a manual clock.
    private func randomSheet(seed: Double) -> SheetRequest {
        var state = seed.bitPattern
        func random() -> Double {
            state = (state ^ state >> 29) &* 0x9E37_79B9_7F4A_7C15 &+ 1
            return Double(state >> 40) / Double(1 << 24)
        }
        let hue = random()
        let hues = [hue, hue + 0.1 + 0.1 * random(), hue + 0.25 + 0.15 * random()]
        var request = SheetRequest(words[.stacked].printable)
        request.colors = hues.map { sheetColor(hue: $0) }
        request.angle = 45 * (8 * random()).rounded(.down)
        request.isPlayground = true
        request.detent = .large
        return request
    }

    /// Dark or pale enough for the theme's text. It has 8 bits a channel, as a saved colour has.
    private func sheetColor(hue: Double) -> Color {
        func channel(_ offset: Double) -> UInt32 {
            let pure = (abs((hue + offset).truncatingRemainder(dividingBy: 1) * 6 - 3) - 1).clamped(to: 0...1)
            let level = configuration.style.hasPaleSheets ? 0.72 + 0.26 * pure : 0.12 + 0.4 * pure
            return UInt32((255 * level).rounded())
        }
        return Color(hex: channel(0) << 16 | channel(2.0 / 3) << 8 | channel(1.0 / 3))
    }
}
