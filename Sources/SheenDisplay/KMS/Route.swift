import SheenBase
import SheenRaster
import SheenValues

/// The objects that carry a picture to one connector, and the ways to drive it, best first.
struct Route {
    let connector: Connector
    let crtc: Crtc
    /// Nil on a card that does not list its planes.
    let plane: ScanoutPlane?
    /// Cursors and overlays that the last owner left on this CRTC.
    let leftovers: [ScanoutPlane]
    let formats: [PixelFormat]
    /// The rotation to give the plane. It starts as what the last owner left, if that can be kept.
    var planeRotation: PlaneRotation

    /// Nil if no CRTC is left for the connector.
    init?(to connector: Connector, in topology: Topology, avoiding taken: [Route], preferring format: PixelFormat?) {
        let free: [Crtc] = topology.crtcs.filter { crtc in
            connector.possibleCrtcs.contains(crtc.id) && !taken.contains { $0.crtc.id == crtc.id }
        }
        let unclaimed: Crtc? = free.first { crtc in !topology.connectors.contains { $0.currentCrtc == crtc.id } }
        guard let crtc = free.first(where: { $0.id == connector.currentCrtc }) ?? unclaimed ?? free.first else {
            return nil
        }
        let primaries: [ScanoutPlane] = topology.planes.filter { plane in
            plane.isPrimary && plane.possibleCrtcs.contains(crtc.id) && !taken.contains { $0.plane?.id == plane.id }
        }
        // Some cards offer every primary plane to every CRTC, but legacy calls and successors go by the CRTC's own.
        let own: PlaneID? = topology.ownPrimary(of: crtc.id)
        let idle: [ScanoutPlane] = primaries.filter { $0.currentCrtc == nil }
        let plane: ScanoutPlane? =
            primaries.first { $0.currentCrtc == crtc.id } ?? idle.first { $0.id == own } ?? idle.first
            ?? primaries.first
        self.connector = connector
        self.crtc = crtc
        self.plane = plane
        planeRotation = plane?.properties["rotation"].flatMap { PlaneRotation($0.value) } ?? .upright
        leftovers = topology.planes.filter { $0.currentCrtc == crtc.id && $0.id != plane?.id }

        let offered: [PixelFormat] = plane?.formats ?? [.xrgb8888, .rgb565]
        let favourites: [PixelFormat] =
            offered.filter { $0 == format } + offered.filter { topology.prefersSixteenBits && $0.bytesPerPixel == 2 }
        formats = favourites + offered.filter { !favourites.contains($0) }
    }

    /// How the panel is mounted.
    var mounting: Rotation {
        switch connector.properties["panel orientation"]?.choice {
        case "Upside Down": .upsideDown
        case "Left Side Up": .counterclockwise
        case "Right Side Up": .clockwise
        default: .upright
        }
    }

    /// The usable modes, best first: the mode in the settings; the one in `video=`; the one already lit, as changing it
    /// blanks the screen; the monitor's preferred one; then the rest.
    func modes(in environment: DisplayEnvironment, keepingLit: Bool) -> [VideoMode] {
        // Older kernels mark the mode in `video=` only if the monitor does not offer it.
        let isMarked: Bool = connector.modes.contains { $0.isUserDefined }
        let unmarked: DisplayOptions.Mode? = isMarked ? nil : environment.commandLine.mode(of: connector.name)
        let usable: [VideoMode] = connector.modes.filter { $0.size.isWithinLimits }
        let lit: VideoMode? = keepingLit && connector.currentCrtc == crtc.id ? crtc.mode : nil
        func rank(_ mode: VideoMode) -> Int {
            // A connector that is forced on lists every mode that the card has, with none preferred.
            let isOrdinary: Bool = mode.size.width <= 1920 && mode.size.height <= 1200
            let merits: [Bool] = [
                environment.options.mode?.matches(mode) == true, mode.isUserDefined || unmarked?.matches(mode) == true,
                lit?.hasTiming(of: mode) == true, mode.isPreferred, isOrdinary,
            ]
            return merits.reduce(0) { $0 << 1 | ($1 ? 1 : 0) }
        }
        return usable.ordered { rank($0) > rank($1) }
    }
}

extension DisplayOptions.Mode {
    func matches(_ mode: VideoMode) -> Bool {
        mode.size == size && abs(mode.refreshRate - (refreshRate ?? mode.refreshRate)) < 0.5
    }
}

extension Topology {
    /// A CRTC's own primary plane. Drivers create the two together, so the two lists are in the same order.
    fileprivate func ownPrimary(of crtc: CrtcID) -> PlaneID? {
        zip(crtcs, planes.filter { $0.isPrimary }).first { $0.0.id == crtc }?.1.id
    }

    /// Why a connector is not to be lit, or nil if it is.
    func reasonNotToUse(_ connector: Connector, wanted: String?) -> String? {
        if let wanted, wanted.asciiLowercased != connector.name.asciiLowercased {
            return "the settings ask for \(wanted)"
        }
        if connector.status == .disconnected { return "nothing is plugged in" }
        if connector.modes.isEmpty { return "it offers no modes" }
        guard wanted == nil else { return nil }
        if connector.properties["non-desktop"]?.value == 1 { return "it is a headset" }
        // Analogue outputs cannot detect a monitor, and on some boards lighting one takes HDMI's clock away.
        let isGuess: Bool =
            connector.status == .unknown && connectors.contains { $0.status == .connected && !$0.modes.isEmpty }
        return isGuess ? "it cannot tell whether anything is plugged in, and another connector can" : nil
    }
}
