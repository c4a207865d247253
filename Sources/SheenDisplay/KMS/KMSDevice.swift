import SheenBase
import SheenRaster
import SheenSystem

/// One card: whether this process is its master, and which of its connectors are lit.
final class KMSDevice {
    private struct Attempt: Equatable {
        var connector: ConnectorID
        var mode: VideoMode
        var format: PixelFormat
    }

    /// Whose buffers are on a card's screens.
    struct Visibility {
        var ours: Bool = false
        /// Whether a screen shows another program's buffer that has appeared since ``KMSDevice/release()``.
        var theirs: Bool = false
        /// Whether one output shows both our buffer and theirs.
        var theirsIsOverOurs: Bool = false
    }

    let path: String
    let mastership: Mastership
    /// Whether the card has been unplugged, as its events tell.
    private var isBroken: Bool = false
    private let card: any Card
    private let driver: Driver
    private let environment: DisplayEnvironment
    private var outputs: [KMSOutput] = []
    /// The CRTCs that another program or the console has lit, and that none of our outputs uses.
    private var unusedCrtcs: [CrtcID] = []
    /// All planes except cursor planes, which are no sign of a picture.
    private var planes: [PlaneID] = []
    /// What was on the planes at the last release, such as the console on an output that we do not use.
    private var shownAtRelease: [FramebufferID] = []
    private var refused: [Attempt] = []
    /// Whether a rotated plane was refused. Some cards rotate a plane only with a kind of buffer that Sheen lacks.
    private var hasRefusedATurnedPlane: Bool = false
    private var watch: EventLoop.Watch?
    /// The buffer for DRM events, as large as the kernel's queue: a read too short for the next event returns nothing.
    private var events: [UInt8] = [UInt8](repeating: 0, count: 4096)

    /// Throws if the card cannot show anything, as a render-only one cannot.
    init(_ path: String, environment: DisplayEnvironment) throws(SheenError) {
        self.path = path
        self.environment = environment
        self.card = try environment.cards.openCard(path)
        mastership = Mastership(of: card, environment: environment)
        driver = Driver(of: card, at: path, on: environment.hardware)
        let topology: Topology = try card.topology(probing: false)
        guard !topology.crtcs.isEmpty else { throw SheenError("\(path) has no outputs", .notSupported) }
        planes = topology.planes.filter { !$0.isCursor }.map { $0.id }
        watch = try EventLoop.Watch(card.descriptor, on: environment.loop) { [unowned(unsafe) self] _ in readEvents() }
    }

    /// Whether the card is ours to draw on, though it may be shared between commits.
    var isMaster: Bool { mastership.isOurs }

    var displays: [any Display] { isMaster ? outputs.map { $0.handle as any Display } : [] }

    var isPresent: Bool {
        guard let plane = planes.first else { return true }
        do { _ = try card.scanout(of: plane) } catch { return error.code != .noDevice }
        return true
    }

    /// Whether a card that another program had has become free, or has failed. Asking makes us master of a free card.
    func tryTakeMaster() -> Bool {
        guard !isMaster else { return false }
        return (try? card.takeIfFree()) != false
    }

    /// Takes the card if it is free, and lights what is plugged in. Throws if the open card can no longer be used.
    func scan() throws(SheenError) {
        if isBroken || outputs.contains(where: { $0.fault == .cardIsGone }) {
            throw SheenError("\(path) is gone", .noDevice)
        }
        if outputs.contains(where: { $0.fault == .notMaster }) { mastership.forfeit() }
        // A program may have a card that shows nothing of ours, with no hand-over.
        if mastership.isOusted && !outputs.contains(where: { $0.isLit }) { mastership.release() }
        let wasMaster: Bool = isMaster
        let waiting = "\(path) is in use by another program; waiting for it"
        let isFree = try mastership.claim { () throws(SheenError) in
            environment.problems.forget(waiting)
            reconcile(with: try card.topology(probing: true), relighting: !wasMaster || hasLostItsPicture)
        }
        if !isFree && !mastership.isOusted { environment.problems.report(waiting, level: .info) }
    }

    /// Whether someone has used the card between two commits, as the kernel's console does when a monitor
    /// is plugged in.
    private var hasLostItsPicture: Bool {
        guard environment.tenure == .shared else { return false }
        let shown = scanouts
        return outputs.contains { output in output.isLit && !shown.contains { output.owns($0.framebuffer) } }
    }

    /// Gives master up. The picture stays for as long as this object does.
    func release() {
        // The successor's first commit would be refused while ours is pending.
        for _ in 0..<10 where outputs.contains(where: { $0.isFlipping }) {
            if (try? card.descriptor.wait(for: .readable, timeout: 0.02))?.isEmpty == false { readEvents() }
        }
        for output in outputs { output.suspend() }
        if mastership.isOusted {
            // What has replaced a picture of ours is already the other program's.
            let unlit = outputs.filter { !$0.isLit }.map { $0.pipeline.route.crtc.id }
            shownAtRelease = scanouts.filter { unlit.contains($0.crtc) }.map { $0.framebuffer }
        }
        try? mastership.holding { shownAtRelease = scanouts.map { $0.framebuffer } }
        mastership.release()
    }

    /// Turns off the outputs that we do not use. The kernel's console lights them all, and its last picture would stay.
    func darkenUnusedOutputs() {
        for crtc in unusedCrtcs where isMaster {
            environment.problems.reportFailure { () throws(SheenError) in
                try mastership.holding { () throws(SheenError) in try card.disable(crtc) }
            }
        }
        unusedCrtcs = []
    }

    func setPowered(_ isPowered: Bool) {
        // The outputs of a card that another program has are not ours to turn off.
        try? mastership.holding { for output in outputs { output.setPowered(isPowered) } }
    }

    func blacken() { for output in outputs { output.blacken() } }

    /// Whose buffers are on screen. Every plane is checked, as a successor may choose an overlay, or another CRTC.
    var visibility: Visibility {
        guard !outputs.isEmpty else { return Visibility() }
        var ours: [CrtcID] = []
        var theirs: [CrtcID] = []
        for scanout in scanouts {
            if outputs.contains(where: { $0.owns(scanout.framebuffer) }) {
                ours.append(scanout.crtc)
            } else if !shownAtRelease.contains(scanout.framebuffer) {
                theirs.append(scanout.crtc)
            }
        }
        return Visibility(
            ours: !ours.isEmpty, theirs: !theirs.isEmpty, theirsIsOverOurs: theirs.contains { ours.contains($0) })
    }

    /// What the planes are showing. A plane that cannot be read counts as off, until the next call reads it again.
    private var scanouts: [Scanout] { planes.compactMap { try? card.scanout(of: $0) } }

    /// Whether another program is master. The only way to find out is to try to become master, for an instant.
    var isHeldByAnother: Bool {
        guard !isMaster else { return false }
        do {
            try retrying { () throws(SheenError) in
                guard try card.takeIfFree() else { throw SheenError("\(path) is in use", .busy) }
            }
            environment.problems.reportFailure { () throws(SheenError) in try retrying(card.dropMaster) }
            return false
        } catch {
            return error.code == .busy || error.code == .permissionDenied
        }
    }

    private func reconcile(with topology: Topology, relighting: Bool) {
        let wanted: [Connector] = topology.connectors.filter {
            topology.reasonNotToUse($0, wanted: environment.options.connector) == nil
        }
        refused.removeAll { attempt in !wanted.contains { $0.id == attempt.connector } }
        for output in outputs where !wanted.contains(where: { $0.id == output.pipeline.route.connector.id }) {
            output.suspend()
            environment.problems.reportFailure { () throws(SheenError) in
                try card.disable(output.pipeline.route.crtc.id)
            }
        }
        if outputs.contains(where: { $0.fault == .refused && $0.pipeline.route.planeRotation != .upright }) {
            hasRefusedATurnedPlane = true
        }
        var routes: [Route] = []
        var lit: [KMSOutput] = []
        // Connectors that have a CRTC choose first, so that they keep it.
        for connector in wanted.filter({ $0.currentCrtc != nil }) + wanted.filter({ $0.currentCrtc == nil }) {
            guard
                var route = Route(to: connector, in: topology, avoiding: routes, preferring: environment.options.format)
            else {
                environment.problems.report("\(connector.name) stays dark: \(path) cannot drive another output")
                continue
            }
            if hasRefusedATurnedPlane {
                turnPlane(of: &route, to: .upright)
            } else if route.crtc.mode == nil && route.planeRotation == .upright {
                // Sheen may reach a new card before the kernel's console has rotated the plane for later programs.
                turnPlane(of: &route, to: PlaneRotation(ofConsoleOn: route, environment.commandLine))
            }
            guard let output = output(for: route, relighting: relighting) else { continue }
            routes.append(route)
            lit.append(output)
        }
        let ours = (outputs + lit).map { $0.pipeline.route.crtc.id }
        unusedCrtcs = topology.crtcs.filter { $0.mode != nil && !ours.contains($0.id) }.map { $0.id }
        outputs = lit.ordered { $0.pipeline.route.connector.id.number < $1.pipeline.route.connector.id.number }
    }

    private func turnPlane(of route: inout Route, to wanted: PlaneRotation) {
        guard wanted != route.planeRotation, let plane = route.plane,
            let property = plane.properties["rotation"],
            // A plane that cannot do it refuses, and the picture is then turned in software.
            (try? card.set(property, ofPlane: plane.id, to: UInt64(wanted.value))) != nil
        else { return }
        route.planeRotation = wanted
    }

    private func output(for route: Route, relighting: Bool) -> KMSOutput? {
        let connector: Connector = route.connector
        let old: KMSOutput? = outputs.first { $0.pipeline.route.connector.id == connector.id }
        let isSameMonitor: Bool = old?.pipeline.route.connector.modes == connector.modes
        let isTurnedAlike = old?.pipeline.route.planeRotation == route.planeRotation
        if let old, isTurnedAlike, old.fault == .refused {
            refused.append(Attempt(connector: connector.id, mode: old.pipeline.mode, format: old.info.format))
        } else if let old, isTurnedAlike, isSameMonitor {
            let hasBadLink: Bool = connector.properties["link-status"]?.choice == "Bad"
            if relighting || hasBadLink || old.pipeline.route.crtc.id != route.crtc.id { old.relight(along: route) }
            return old
        }
        old?.suspend()

        let modes: [VideoMode] = route.modes(in: environment, keepingLit: old == nil)
        if let asked = environment.options.mode, !modes.contains(where: asked.matches) {
            environment.problems.report(
                "\(connector.name) does not offer the mode \(asked.size.text) that the settings ask for")
        }
        var firstError: SheenError?
        for mode in modes {
            for format in route.formats
            where !refused.contains(Attempt(connector: connector.id, mode: mode, format: format)) {
                do {
                    let output = try KMSOutput(
                        Pipeline(card: card, route: route, mode: mode), format: format, driver: driver,
                        mastership: mastership, environment: environment)
                    output.predecessor = old?.predecessor ?? (old?.fault == .refused ? nil : old)
                    if let firstError {
                        environment.problems.report("\(firstError.description); using \(mode.size.text) \(format.name)")
                    }
                    return output
                } catch {
                    firstError = firstError ?? error
                }
            }
        }
        environment.problems.report(
            "\(connector.name) stays dark: \(firstError?.description ?? "none of its modes and formats can be used")")
        return nil
    }

    /// Reads DRM events. Each starts with its type and length, and a flip's continues with the caller's 64-bit token.
    private func readEvents() {
        let flipComplete: UInt32 = 2
        var count = 0
        do {
            count = try card.descriptor.read(into: &events) ?? 0
        } catch {
            isBroken = true
            watch = nil
            environment.requestScan()
        }
        func word(_ offset: Int) -> UInt32 {
            events.withUnsafeBytes { $0.loadUnaligned(fromByteOffset: offset, as: UInt32.self) }
        }
        var offset = 0
        while offset + 12 <= count {
            if word(offset) == flipComplete {
                for output in outputs { output.handleFlipEvent(token: word(offset + 8)) }
            }
            offset += Int(word(offset + 4) & 0xFFFF).clamped(to: 8...4096)
        }
    }
}
