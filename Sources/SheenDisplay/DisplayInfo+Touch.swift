import SheenInput
import SheenValues

// Which display a touchscreen lies on, and where.
extension DisplayInfo {
    /// What a display is likely to be, as far as its connector and its driver tell.
    enum Kind {
        case monitor
        /// A panel on eDP, which unlike a panel in a device tree is listed only if it is present.
        case detectedPanel
        case panel
        /// A small panel on a slow bus.
        case serialPanel
        /// The framebuffer that the firmware set up. Beside a real driver's card, it may no longer reach any screen.
        case firmware
        case oneBitPanel
        case unknown
    }

    var kind: Kind {
        func isOn(_ connectors: String...) -> Bool { connectors.contains { name.hasPrefix($0) } }
        if isOneBit { return .oneBitPanel }
        if isFirmware { return .firmware }
        if isOn("eDP") { return .detectedPanel }
        if isOn("DSI", "LVDS", "DPI") { return .panel }
        if isOn("SPI") { return .serialPanel }
        return isOn("HDMI", "DP", "DVI", "VGA") ? .monitor : .unknown
    }

    /// Whether it is part of the device, as one with a backlight is.
    package var isBuiltIn: Bool { [.detectedPanel, .panel, .serialPanel].contains(kind) }

    /// Displays are listed in the order of this number, so that the first is one that a person works at.
    var rank: Int { kind == .firmware ? 1 : kind == .serialPanel || kind == .oneBitPanel ? 2 : 0 }

    /// The pixel of the upright picture under a position on a touchscreen, whose coordinates run from 0 to 1.
    package func uprightPoint(of point: Point, on touchscreen: Touchscreen, _ calibration: Calibration) -> Point {
        uprightPoint(onGlass: calibration.apply(to: point, from: touchscreen, over: glass.size, turned: glass.rotation))
    }

    /// The pixel of the upright picture under a position on the glass (0 to 1, with the rotation already undone).
    func uprightPoint(onGlass point: Point) -> Point {
        let unit = glass.picturePoint(at: point)
        return Point(x: unit.x * (Double(uprightSize.width) - 0.01), y: unit.y * (Double(uprightSize.height) - 0.01))
    }
}

extension Touchscreen {
    /// The index of the display that the touchscreen covers: the display that udev names, else one of the same size,
    /// else the likeliest for the touchscreen's bus.
    /// - Parameter all: Every touchscreen of the machine.
    package func display(among displays: [DisplayInfo], beside all: [Touchscreen]) -> Int? {
        guard displays.count > 1 else { return displays.indices.first }
        let likeliest = likeliestKinds(isPanelTaken: all.contains { !$0.isExternal })
        func merit(_ info: DisplayInfo) -> Int {
            let isNamed = output?.asciiLowercased == info.name.asciiLowercased
            let hasSize = info.kind != .firmware && hasSize(of: info.glass.size, millimetres: info.millimetres)
            let place = likeliest.firstIndex { $0.contains(info.kind) } ?? likeliest.count
            return (isNamed ? 100 : 0) + (hasSize ? 10 : 0) - place
        }
        return displays.indices.max { merit(displays[$0]) < merit(displays[$1]) }
    }

    private func likeliestKinds(isPanelTaken: Bool) -> [[DisplayInfo.Kind]] {
        guard isExternal else {
            return [[.detectedPanel, .panel], [.serialPanel], [.monitor, .unknown], [.firmware]]
        }
        // Many computers have their own touchscreen on USB.
        let own: [DisplayInfo.Kind] = isPanelTaken ? [] : [.detectedPanel]
        return [own, [.monitor], [.detectedPanel, .panel, .unknown], [.firmware], [.serialPanel]]
    }
}
