/// Describes every card and framebuffer device, and says why one cannot be used. It changes no mode.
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
    }

    private mutating func describe(card path: String) {
        do {
            let card: any Card = try environment.cards.openCard(path)
            // Probing needs master, which opening has given if it was free.
            let topology: Topology = try card.topology(probing: true)
            let isFree: Bool = (try? card.becomeMaster()) != nil
            try? card.dropMaster()
            lines.append("\(path): \(card.driverName), \(card.isAtomic ? "atomic" : "legacy") KMS")
            if !isFree { lines.append("  in use: another process, perhaps Sheen's daemon, is DRM master") }
            var routes: [Route] = []
            for connector in topology.connectors { describe(connector, in: topology, routes: &routes) }
        } catch {
            lines.append(
                error.code == .notSupported
                    ? "\(path): not used: it only renders, and has no outputs" : unusable(path, error))
        }
    }

    private mutating func describe(_ connector: Connector, in topology: Topology, routes: inout [Route]) {
        let heading: String = "  \(connector.name): \(connector.status.rawValue)"
        if let objection = topology.objection(to: connector, wanted: environment.options.connector) {
            return lines.append("\(heading); not used: \(objection)")
        }
        guard let route = Route(to: connector, in: topology, avoiding: routes, preferring: environment.options.format)
        else {
            return lines.append("\(heading); not used: the card cannot drive another output")
        }
        routes.append(route)
        guard let mode = route.modes(asking: environment.options.mode, keepingLit: true).first,
            let format = route.formats.first
        else {
            return lines.append("\(heading); not used: Sheen can draw in none of its modes and formats")
        }
        lines.append(
            "\(heading); uses \(mode.text) \(format.name), turned by \(environment.rotation(ofPanel: route.mounting).rawValue)°"
        )
        lines.append(
            "    modes: "
                + connector.modes.map { $0.text + ($0.isPreferred ? " (preferred)" : "") }.joined(separator: ", "))
        lines.append("    formats: " + route.formats.map { $0.name }.joined(separator: ", "))
    }

    private mutating func describe(framebuffer path: String) {
        do {
            let geometry: FbdevGeometry = try FbdevGeometry(
                of: Device(path, on: environment.hardware), format: environment.options.format)
            let pages: String = geometry.pageRows.count > 1 ? "two pages" : "one page"
            lines.append(
                "\(path): \(geometry.name), \(geometry.size.text) \(geometry.format.name), \(pages); used if no card has a screen"
            )
        } catch {
            lines.append(unusable(path, error))
        }
    }

    private func unusable(_ path: String, _ error: SheenError) -> String {
        "\(path): not used: \(error.description)"
            + (error.code == .permissionDenied ? " (run as root, or join the group video)" : "")
    }
}
