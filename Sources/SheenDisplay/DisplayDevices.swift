import SheenBase

/// The cards and framebuffer devices that are open. Closing one takes its picture off the screen.
final class DisplayDevices {
    private(set) var cards: [KMSDevice] = []
    private(set) var framebuffers: [FbdevDisplay] = []

    private let environment: DisplayEnvironment

    init(_ environment: DisplayEnvironment) { self.environment = environment }

    var displays: [any Display] {
        let all = cards.flatMap { $0.displays } + framebuffers.map { $0.handle as any Display }
        return all.ordered { $0.info.rank < $1.info.rank }
    }

    /// Whether another program was DRM master of any card at the last scan.
    var isAnyCardTaken: Bool { cards.contains { !$0.isMaster } }

    /// Whether another program has taken a card while it was shared.
    var isOusted: Bool { cards.contains { $0.mastership.isOusted } }

    /// The path of a card whose master is another program. The card may have come since the last scan.
    var cardHeldByAnother: String? {
        // A framebuffer device may belong to any card, so with an fbdev source all cards are checked.
        let options: DisplayOptions =
            if case .fbdev = environment.options.source { DisplayOptions() } else { environment.options }
        return options.cardPaths(on: environment.hardware).first { path in
            if cards.first(where: { $0.path == path })?.isHeldByAnother == true { return true }
            guard !cards.contains(where: { $0.path == path && $0.isPresent }) else { return false }
            // A card that cannot be opened is reported by the scan.
            return (try? KMSDevice(path, environment: environment))?.isHeldByAnother == true
        }
    }

    /// The framebuffer devices through which the kernel offers our cards to programs that know no KMS.
    var emulatedFramebufferPaths: [String] {
        DisplayOptions().fbdevPaths(on: environment.hardware).filter { isEmulatedByACard($0) }
    }

    /// Opens what is new, and drops what is gone. False if something failed that is worth trying again.
    func scan() -> Bool {
        let cardsAreSound: Bool = scanCards()
        // With no picture of ours anywhere, the console stays in use.
        if cards.contains(where: { !$0.displays.isEmpty }) { for card in cards { card.darkenUnusedOutputs() } }
        // Fall back to fbdev only if no card has a display, and never to get round another DRM master.
        let wantsFramebuffers: Bool = cards.allSatisfy { $0.isMaster && $0.displays.isEmpty }
        return scanFramebuffers(wanted: wantsFramebuffers) && cardsAreSound
    }

    /// Stops drawing, and leaves the pictures where they are.
    func release() {
        for card in cards { card.release() }
        for framebuffer in framebuffers { framebuffer.release() }
    }

    func setPowered(_ isPowered: Bool) {
        for card in cards { card.setPowered(isPowered) }
        for framebuffer in framebuffers { framebuffer.setPowered(isPowered) }
    }

    func closeFramebuffers() { framebuffers = [] }

    func close() {
        cards = []
        framebuffers = []
    }

    private func scanCards() -> Bool {
        var isSound = true
        var usable: [KMSDevice] = []
        for path in environment.options.cardPaths(on: environment.hardware) {
            // If the open card fails, its device node may belong to a new card, so the node is opened again.
            if let known = cards.first(where: { $0.path == path }), (try? known.scan()) != nil {
                usable.append(known)
                continue
            }
            cards.first { $0.path == path }?.release()
            do {
                let card = try KMSDevice(path, environment: environment)
                try card.scan()
                usable.append(card)
            } catch {
                isSound = note(error) && isSound
            }
        }
        cards = usable
        return isSound
    }

    private func scanFramebuffers(wanted: Bool) -> Bool {
        var isSound = true
        var usable: [FbdevDisplay] = []
        for path in environment.options.fbdevPaths(on: environment.hardware)
        where wanted && !isEmulatedByACard(path) && !environment.passesOver(framebuffer: path) {
            do throws(SheenError) {
                if let known = framebuffers.first(where: { $0.path == path && $0.isIntact }) {
                    usable.append(known)
                } else {
                    usable.append(try FbdevDisplay(path, environment: environment))
                }
            } catch {
                isSound = note(error) && isSound
            }
        }
        framebuffers = usable
        return isSound
    }

    /// Whether a framebuffer device is the emulation of an open card. It is then useless, even with nothing plugged in.
    private func isEmulatedByACard(_ path: String) -> Bool {
        let siblings: [String] = environment.hardware.names(in: sysfsDirectory(ofFramebuffer: path) + "/device/drm")
        return cards.contains { card in siblings.contains { card.path.hasSuffix("/" + $0) } }
    }

    /// Logs a device's failure unless it is an expected one. Returns false if a retry may help.
    private func note(_ error: SheenError) -> Bool {
        if error.code == .notSupported || error.code == .noDevice || error.code == .notFound { return true }
        environment.problems.report(error.description)
        return error.code == nil
    }
}

extension DisplayEnvironment {
    /// Whether a framebuffer device is skipped as an overlay of another. A device named in the settings is always used.
    ///
    /// NXP's drivers call their overlays FG, for foreground. Other drivers register several framebuffers for one
    /// device, with the screen first.
    func passesOver(framebuffer path: String) -> Bool {
        if case .fbdev(path) = options.source { return false }
        let directory: String = sysfsDirectory(ofFramebuffer: path)
        let first: String? = hardware.names(in: directory + "/device/graphics").first
        return hardware.text(of: directory + "/name")?.hasSuffix("FG") == true
            || first.map { !path.hasSuffix("/" + $0) } == true
    }
}

private func sysfsDirectory(ofFramebuffer path: String) -> String {
    "/sys/class/graphics/" + (path.after("/dev/") ?? "")
}
