/// Finds displays, follows them as they come, change and go, and hands them over. It needs no udev and never gives up.
public final class DisplayManager {
    private enum State {
        case showing, released, hidden, closed
    }

    /// The displays that can be drawn on now. There may be none, for any length of time.
    public private(set) var displays: [any Display] = []
    /// Called after ``displays`` or ``isShowing`` has changed.
    public var onChange: (() -> Void)?

    /// The kernel does not say when another master lets go, nor when a successor has drawn.
    private static var pollInterval: Double { 0.05 }

    private let environment: DisplayEnvironment
    private let console: Console
    private var state: State = .showing
    private var cards: [KMSDevice] = []
    private var framebuffers: [FbdevDisplay] = []
    private var hotplug: HotplugMonitor?
    /// Whether there is no display only because another program is master.
    private var isWaiting: Bool = false
    private var wasShowing: Bool = false
    private var failedScans: Int = 0
    private var handOver: (deadline: Double, firstSeen: Double?, completion: (Bool) -> Void)?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: environment.loop) { [unowned(unsafe) self] in
        if state == .released { watchSuccessor() } else { scan() }
    }

    /// False while the displays have been given up, or belong to another program.
    public var isShowing: Bool { state == .showing && !isWaiting }
    package var isGivenUp: Bool { state != .showing }
    package var isHandingOver: Bool { handOver != nil }

    /// Starts looking. The first displays come with the loop's first turn.
    public convenience init(_ options: DisplayOptions = DisplayOptions(), loop: EventLoop, log: Log = .standardError) {
        self.init(DisplayEnvironment(options, loop: loop, log: log), consoleRecord: nil)
    }

    package init(_ environment: DisplayEnvironment, consoleRecord: String?) {
        (self.environment, self.console) = (environment, Console(environment, recordPath: consoleRecord))
        environment.requestScan = { [unowned(unsafe) self] in if state == .showing { timer.fire(after: 0) } }
        environment.requestScan()
        guard environment.options.usesHardware else { return }
        do {
            hotplug = try HotplugMonitor(
                subsystems: ["drm", "graphics"], on: environment.hardware, loop: environment.loop,
                onChange: environment.requestScan)
        } catch {
            environment.problems.report("\(error.description); looking for displays every second instead")
        }
    }

    deinit {
        onChange = nil
        close()
        environment.requestScan = {}
    }

    /// Gives the displays up and leaves the picture on them. When this returns, another program can become DRM master.
    public func release() {
        guard state == .showing else { return }
        stopDrawing(as: .released)
        console.park()
        if environment.options.usesHardware { timer.fire(after: Self.pollInterval) }
    }

    /// Gives the displays up to the text console, unless another program has taken them.
    public func hide() {
        guard state != .closed else { return }
        let hasSuccessor: Bool = cards.contains { $0.isHeldByAnother } || framebuffers.contains { $0.hasSuccessor }
        stopDrawing(as: .hidden)
        if hasSuccessor { console.leave() } else { console.restore() }
        // Only now, as freeing a buffer that is on screen would blank it.
        (cards, framebuffers) = ([], [])
    }

    /// Undoes ``release()`` or ``hide()``, as soon as the displays are free.
    public func resume() {
        guard state == .released || state == .hidden else { return }
        (state, framebuffers, handOver) = (.showing, [], nil)
        scan()
    }

    /// Releases, holds the picture until another program shows its own, and then closes.
    /// - Parameter completion: Gets false if the time ran out instead, and the console is back. It is not called if
    ///   the hand-over is ended by ``resume()``, ``hide()`` or ``close()``.
    public func handOver(timeout: Double, completion: @escaping (_ hasSuccessor: Bool) -> Void) {
        release()
        handOver = (environment.loop.now + timeout, nil, completion)
        // On fbdev the pixels stay by themselves.
        guard cards.contains(where: { $0.visibility != (false, false) }) else {
            return finishHandOver(hasSuccessor: true)
        }
        timer.fire(after: Self.pollInterval)
    }

    /// Hides if someone is waiting to switch to another terminal.
    package func yieldToConsoleSwitch() {
        guard state == .showing else { return }
        // The console needs the display at the moment of the switch. Whether one is pending shows only by allowing it.
        for card in cards { card.release() }
        if console.allowSwitchAway() { hide() } else { scan() }
    }

    /// Has the console stay out of sight when the displays are closed.
    package func forgetConsole() { console.leave() }

    /// Hides for good.
    public func close() {
        hide()
        (state, hotplug) = (.closed, nil)
    }

    private func stopDrawing(as newState: State) {
        (state, timer.deadline, handOver) = (newState, nil, nil)
        publish([])
        for card in cards { card.release() }
        for framebuffer in framebuffers { framebuffer.release() }
    }

    private func watchSuccessor() {
        console.allowPendingSwitch()
        timer.fire(after: Self.pollInterval)
        guard let deadline = handOver?.deadline else { return }
        let now: Double = environment.loop.now
        let seen: [(ours: Bool, theirs: Bool)] = cards.map { $0.visibility }
        if seen.contains(where: { $0.theirs }) {
            // A successor lights its outputs one by one, and may not want them all.
            let firstSeen: Double = handOver?.firstSeen ?? now
            handOver?.firstSeen = firstSeen
            if !seen.contains(where: { $0.ours }) || now >= firstSeen + 1 { finishHandOver(hasSuccessor: true) }
        } else if now >= deadline {
            finishHandOver(hasSuccessor: false)
        }
    }

    private func finishHandOver(hasSuccessor: Bool) {
        let completion: ((Bool) -> Void)? = handOver?.completion
        if hasSuccessor { console.leave() }
        close()
        completion?(hasSuccessor)
    }

    private func scan() {
        if case .displays(let given) = environment.options.source { return publish(given) }
        let cardsAreSound: Bool = scanCards()
        let isAnyCardTaken: Bool = cards.contains { !$0.isMaster }
        let kms: [any Display] = cards.flatMap { $0.displays }
        // Drawing through fbdev is no way round another master.
        let framebuffersAreSound: Bool = scanFramebuffers(wanted: kms.isEmpty && !isAnyCardTaken)
        let found: [any Display] = kms + framebuffers.map { $0 as any Display }
        if !found.isEmpty { console.claim() }

        failedScans = cardsAreSound && framebuffersAreSound ? 0 : failedScans + 1
        if isAnyCardTaken && !isWaiting { console.prepare() }
        isWaiting = isAnyCardTaken && found.isEmpty
        if isAnyCardTaken {
            timer.fire(after: Self.pollInterval)
        } else if hotplug == nil || (1...5).contains(failedScans) {
            // A failure may pass with no uevent, as when udev has yet to grant access.
            timer.fire(after: 1)
        }
        publish(found)
    }

    /// False if something failed that is worth trying again.
    private func scanCards() -> Bool {
        var isSound: Bool = true
        var usable: [KMSDevice] = []
        for path in environment.options.cardPaths(on: environment.hardware) {
            // If the card that is open fails, its node may by now stand for another.
            if let known = cards.first(where: { $0.path == path }), (try? known.scan()) != nil {
                usable.append(known)
                continue
            }
            cards.first { $0.path == path }?.release()
            do {
                let card: KMSDevice = try KMSDevice(path, environment: environment)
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
        var isSound: Bool = true
        var usable: [FbdevDisplay] = []
        for path in environment.options.fbdevPaths(on: environment.hardware) where wanted && !isEmulatedByACard(path) {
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

    /// Such a device is no use while its card is open here and has nothing plugged in.
    private func isEmulatedByACard(_ path: String) -> Bool {
        let siblings: [String] = environment.hardware.names(
            in: "/sys/class/graphics/\(path.after("/dev/") ?? "")/device/drm")
        return cards.contains { card in siblings.contains { card.path.hasSuffix("/" + $0) } }
    }

    /// Logs a device's failure unless it is an ordinary one, and says whether it is final.
    private func note(_ error: SheenError) -> Bool {
        if error.code == .notSupported || error.code == .noDevice || error.code == .notFound { return true }
        environment.problems.report(error.description)
        return error.code == nil
    }

    private func publish(_ found: [any Display]) {
        guard isShowing != wasShowing || !found.elementsEqual(displays, by: { $0 === $1 }) else { return }
        if state == .showing && environment.options.usesHardware {
            let log: Log = environment.problems.log
            for old in displays where !found.contains(where: { $0 === old }) { log.info("\(old.info.name) is gone") }
            for new in found where !displays.contains(where: { $0 === new }) { log.info(new.info.summary) }
        }
        (displays, wasShowing) = (found, isShowing)
        onChange?()
    }
}
