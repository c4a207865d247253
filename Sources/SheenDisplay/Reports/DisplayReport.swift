import SheenBase
import SheenSystem

/// Describes every card and framebuffer device and the machine around them, and says why a device cannot be used. It
/// changes no mode.
package struct DisplayReport {
    package private(set) var lines: [String] = []
    private let environment: DisplayEnvironment

    package init(_ environment: DisplayEnvironment) {
        self.environment = environment
        for path in DisplayOptions().cardPaths(on: environment.hardware) { describe(card: path) }
        for path in DisplayOptions().fbdevPaths(on: environment.hardware) { describe(framebuffer: path) }
        if lines.isEmpty {
            lines = [
                "No display device: there is no /dev/dri/card* and no /dev/fb*.",
                "  Load the display's kernel driver, and check that /dev is mounted and that nomodeset is not on the kernel command line.",
            ]
        }
        lines += MachineReport(environment: environment).lines
    }

    private mutating func describe(card path: String) {
        do {
            let card: any Card = try environment.cards.openCard(path)
            // Probing needs master, which opening the card has given us if it was free.
            let topology: Topology = try card.topology(probing: true)
            let isFree: Bool = (try? card.takeIfFree()) == true
            // Dropping master fails if another program has it, and closing the card drops it in any case.
            try? card.dropMaster()
            lines.append("\(path): \(card.driverName), \(card.isAtomic ? "atomic" : "legacy") KMS")
            if !isFree { lines.append("  in use: another process, perhaps Sheen's daemon, is DRM master") }
            var routes: [Route] = []
            let driver = Driver(of: card, at: path, on: environment.hardware)
            for connector in topology.connectors { describe(connector, in: topology, driver: driver, routes: &routes) }
            for crtc in topology.crtcs {
                lines.append("  CRTC \(crtc.id.number): \(crtc.mode?.text ?? "off")" + Self.list(crtc.properties))
            }
            for plane in topology.planes { describe(plane) }
        } catch {
            lines.append(
                error.code == .notSupported
                    ? "\(path): not used: it only renders, and has no outputs" : unusable(path, error))
        }
    }

    private mutating func describe(_ connector: Connector, in topology: Topology, driver: Driver, routes: inout [Route])
    {
        let use = use(of: connector, in: topology, driver: driver, routes: &routes)
        lines.append("  \(connector.name): \(connector.status.rawValue); " + use)
        let modes: [String] = connector.modes.map {
            $0.text + ($0.isPreferred ? " (preferred)" : "") + ($0.isUserDefined ? " (video=)" : "")
        }
        if !modes.isEmpty { lines.append("    modes: " + modes.joined(separator: ", ")) }
        if let route = routes.last, route.connector.id == connector.id {
            lines.append("    formats: " + route.formats.map { $0.name }.joined(separator: ", "))
        }
        lines.append(
            "    " + Self.crtcs(connector.possibleCrtcs, current: connector.currentCrtc)
                + Self.list(connector.properties))
    }

    private func use(of connector: Connector, in topology: Topology, driver: Driver, routes: inout [Route]) -> String {
        if let reason = topology.reasonNotToUse(connector, wanted: environment.options.connector) {
            return "not used: " + reason
        }
        guard let route = Route(to: connector, in: topology, avoiding: routes, preferring: environment.options.format)
        else {
            return "not used: the card cannot drive another output"
        }
        routes.append(route)
        guard let mode = route.modes(in: environment, keepingLit: true).first,
            let format = route.formats.first
        else {
            return "not used: Sheen can draw in none of its modes and formats"
        }
        let info = DisplayInfo(route, mode: mode, format: format, driver: driver, in: environment)
        return "uses \(mode.text) \(format.name), " + treatment(of: info)
    }

    /// What is done to the picture on its way to the glass.
    private func treatment(of info: DisplayInfo) -> String {
        let start = (info.isOneBit ? "shown in one bit, " : "") + "turned by \(info.glass.rotation.rawValue)°"
        do {
            return start + (try info.glass.adjusted(by: environment.options, usualFlip: info.consoleFlip)).adjustments
        } catch {
            return start + ", and otherwise as it is: " + error.description
        }
    }

    private mutating func describe(_ plane: ScanoutPlane) {
        let formats: String = plane.formats.map { $0.name }.joined(separator: " ")
        let crtcs: String = Self.crtcs(plane.possibleCrtcs, current: plane.currentCrtc)
        lines.append("  plane \(plane.id.number): \(formats); \(crtcs)" + Self.list(plane.properties))
    }

    private mutating func describe(framebuffer path: String) {
        do {
            let geometry = try FbdevGeometry(
                of: Device(path, on: environment.hardware), format: environment.options.format)
            let pages: String = geometry.pageRows.count > 1 ? "two pages" : "one page"
            let use: String =
                environment.passesOver(framebuffer: path)
                ? "not used: it is an overlay, unless the settings name it" : "used if no card has a screen"
            lines.append("\(path): \(geometry.name), \(geometry.size.text) \(geometry.format.name), \(pages); \(use)")
            lines.append("  " + geometry.summary)
            lines.append("  " + treatment(of: DisplayInfo(geometry, at: path, in: environment)))
        } catch {
            lines.append(unusable(path, error))
        }
    }

    private static func crtcs(_ possible: [CrtcID], current: CrtcID?) -> String {
        "CRTCs " + possible.map { String($0.number) + ($0 == current ? " (now)" : "") }.joined(separator: " ")
    }

    /// The properties as text, except those that only say where a picture lies, or that the line already gives.
    private static func list(_ properties: [Property]) -> String {
        let routine: [String] = ["SRC_", "CRTC_", "IN_F", "OUT_F", "MODE_ID"]
        return properties.filter { property in !routine.contains { property.name.hasPrefix($0) } }
            .map { "; \($0.name)=\($0.choice ?? String($0.value))" }.joined()
    }

    private func unusable(_ path: String, _ error: SheenError) -> String {
        "\(path): not used: \(error.description)"
            + (error.code == .permissionDenied ? " (run as root, or join the group video)" : "")
    }
}
