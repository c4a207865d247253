import SheenBase
import SheenSystem
import SheenValues

/// Finds displays, follows them as they come, change and go, and hands them over. It needs no udev and never gives up.
public final class DisplayManager {
    private enum State {
        case showing, released, hidden, closed
    }

    /// The displays that can be drawn on now. There may be none, for any length of time.
    public private(set) var displays: [any Display] = []
    /// Called after ``displays`` or ``isShowing`` has changed.
    public var onChange: (() -> Void)?
    /// Sheen's own callbacks, called before ``onChange``, so that a program which sets that callback replaces none.
    package var observers: [() -> Void] = []

    /// Whether the owner calls ``yieldToConsoleSwitch()`` for each signal that asks for a switch of terminals. If not,
    /// the manager polls for such requests while the displays are released.
    package var isToldOfConsoleSwitches: Bool = false

    /// Called when another program has taken a shared card, and the displays have been released for it.
    package var onOusting: (() -> Void)?

    /// Seconds between polls. The kernel does not say when another master lets go, nor when a successor has drawn.
    private static var pollInterval: Double { 0.05 }

    private let environment: DisplayEnvironment
    private let console: Console
    private let devices: DisplayDevices
    private let backlights: Backlights
    /// The entries of ``displays`` that wrap another display, to apply a flip, margins or a pixel aspect.
    private var adjusted: [AdjustedDisplay] = []
    private var state: State = .showing
    private var power: DisplayPower = .on
    private var monitor: HotplugMonitor?
    /// Whether there is no display only because another program is master.
    private var isWaiting: Bool = false
    private var wasShowing: Bool = false
    private var failedScans: Int = 0
    /// When to stop waiting for a compositor that ``take()`` has asked to release the displays.
    private var takeDeadline: Double?
    private var handOver: HandOver?
    private var onHandedOver: ((Bool) -> Void)?
    private var onWithdrawal: (() -> Void)?
    private lazy var scanTimer: EventLoop.Timer = EventLoop.Timer(on: environment.loop) { [unowned(unsafe) self] in
        scan()
    }
    private lazy var pollTimer: EventLoop.Timer = EventLoop.Timer(on: environment.loop) { [unowned(unsafe) self] in
        switch state {
        case .showing: watchTakenCards()
        case .released: watchSuccessor()
        case .hidden: watchLentTerminal()
        case .closed: break
        }
    }

    /// False while the displays have been given up, or belong to another program.
    public var isShowing: Bool { state == .showing && !isWaiting }
    package var isGivenUp: Bool { state != .showing }
    package var isHidden: Bool { state == .hidden }
    /// The terminal that was active before the displays were taken.
    package var homeTerminal: UInt16? { console.homeNumber }
    package var activeTerminal: UInt16? { (try? Terminal.active(on: environment.hardware))?.number }
    package var isHandingOver: Bool { handOver != nil }
    /// Whether a hand-over goes on only as a safeguard: a successor has drawn, or the picture stays by itself.
    package var isStandingBy: Bool { handOver.map { $0.isCovered || !devices.framebuffers.isEmpty } ?? false }
    /// Whether a compositor is about to let go of the displays.
    package var isTaking: Bool { takeDeadline != nil && isWaiting && state == .showing }
    package var tenure: CardTenure? {
        get { environment.tenure }
        set {
            guard newValue != environment.tenure else { return }
            environment.tenure = newValue
            for card in devices.cards { card.mastership.renew() }
        }
    }
    package var canDimBacklight: Bool { environment.options.usesHardware && backlights.canDim }

    /// Starts looking. The first displays come with the loop's first turn.
    public convenience init(_ options: DisplayOptions = DisplayOptions(), loop: EventLoop, log: Log = .standardError) {
        self.init(DisplayEnvironment(options, loop: loop, log: log))
    }

    package init(_ environment: DisplayEnvironment) {
        self.environment = environment
        console = Console(environment)
        devices = DisplayDevices(environment)
        backlights = Backlights(environment)
        environment.requestScan = { [unowned(unsafe) self] in if state == .showing { scanTimer.fire(after: 0) } }
        environment.didLight = { [unowned(unsafe) self] in backlights.turnOn() }
        environment.requestScan()
        if case .displays(let given) = environment.options.source {
            for display in given { display.start(on: environment.loop) }
            return
        }
        watchHotplug()
    }

    private func watchHotplug() {
        // Root needs no access from udev, and each scan probes the monitors.
        let forDisplays = HotplugMonitor.Subscription(
            to: ["drm", "graphics"], wantsColdplug: ThisProcess.user != 0, onChange: environment.requestScan)
        let forBacklights = HotplugMonitor.Subscription(to: ["backlight"]) { [unowned(unsafe) self] in
            if displays.contains(where: { !$0.needsFrame }) { backlights.turnOn() }
        }
        do {
            monitor = try HotplugMonitor(
                [forDisplays, forBacklights], on: environment.hardware, loop: environment.loop)
        } catch {
            environment.problems.report("\(error.description); looking for displays every second instead")
        }
    }

    deinit {
        onChange = nil
        observers = []
        close()
        environment.requestScan = {}
        environment.didLight = {}
    }

    /// Gives the displays up and leaves the picture on them. When this returns, another program can become DRM master.
    public func release() {
        guard state == .showing else { return }
        stopDrawing(as: .released)
        if isWaiting && console.renderer.isDetached { console.leave(to: .drmMaster) } else { console.park() }
        if environment.options.usesHardware && !isToldOfConsoleSwitches { pollTimer.fire(after: Self.pollInterval) }
    }

    /// Gives the displays up to the text console, unless another program has taken them.
    public func hide() { giveUp(as: .hidden) }

    /// Undoes ``release()`` or ``hide()``, as soon as the displays are free.
    public func resume() {
        guard state == .released || state == .hidden else { return }
        state = .showing
        endHandOver()
        devices.closeFramebuffers()
        scan()
    }

    /// As ``resume()``, but has a compositor let go of the displays, by switching away from its terminal.
    package func take() {
        if state == .showing { scan() } else { resume() }
        guard state == .showing, isWaiting else { return }
        console.claim()
        takeDeadline = environment.loop.now + 3
        scan()
    }

    /// Releases, holds the picture until another program shows its own, and then closes.
    /// - Parameters:
    ///   - timeout: In seconds. A hand-over that is already under way may be cut short, but is not prolonged.
    ///   - completion: Gets false if the time ran out instead, and the console is back. It is not called if
    ///     the hand-over is ended by ``resume()``, ``hide()`` or ``close()``.
    public func handOver(timeout: Double, completion: @escaping (_ hasSuccessor: Bool) -> Void) {
        beginHandOver(timeout: timeout, completion: completion)
        // On fbdev the pixels stay by themselves.
        if !devices.framebuffers.isEmpty { finishHandOver(to: .other) }
    }

    /// A hand-over to a program that knows nothing of Sheen: it may reset terminals, draw only in /dev/fb0, or fail.
    /// - Parameter onWithdrawal: For a program that has taken a card unannounced. Called if it lets go without drawing.
    package func handOverToAnyProgram(
        timeout: Double, onWithdrawal: (() -> Void)? = nil, completion: @escaping (_ hasSuccessor: Bool) -> Void
    ) {
        let isNew: Bool = handOver == nil
        beginHandOver(timeout: timeout, onWithdrawal: onWithdrawal, completion: completion)
        guard isNew, let handOver else { return }
        let isAwaited = handOver.look(at: environment.loop.now) == .nothingNew
        // A program that came unannounced may have drawn already, and a late getty must not take the screen from it.
        if isAwaited || handOver.isTentative { console.makeWay() }
        if isAwaited { handOver.watchEmulatedFramebuffers(in: environment) }
    }

    /// Leaves the displays released, with no end to that.
    package func endTentativeHandOver() { if handOver?.isTentative == true { endHandOver() } }

    /// Allows a pending switch to another terminal, and hides the displays if they were showing.
    package func yieldToConsoleSwitch() {
        if state == .released { console.allowPendingSwitch() }
        guard state == .showing else { return }
        // The console needs the display at the moment of the switch, and the only way to learn whether a switch is
        // pending is to allow it. So the cards are released first.
        for card in devices.cards { card.release() }
        if console.allowSwitchAway() { hide() } else { scan() }
    }

    /// Writes the records for a crash again, for a process that could not reach their folder for a while.
    package func renewRecords() { console.writeRecord() }

    /// Keeps the console's text out of sight when the displays are closed.
    package func forgetConsole() {
        console.forget()
        // A card that is closed shows the console's buffer, with whatever text was last drawn there.
        for path in devices.emulatedFramebufferPaths {
            // Some drivers' buffers cannot be mapped, and nothing else would clear them.
            _ = try? FramebufferWatch(clearing: path, on: environment.hardware)
        }
    }

    /// Turns backlights and outputs down or up. They come back on when the displays are given up.
    package func setPower(_ newPower: DisplayPower) {
        guard environment.options.usesHardware, newPower != power else { return }
        // An output is on for as long as its backlight is, or a panel would flash.
        if power == .off { devices.setPowered(true) }
        backlights.set(newPower)
        if newPower == .off { devices.setPowered(false) }
        power = newPower
    }

    /// Gives the displays up as ``hide()`` does, but for good.
    public func close() {
        giveUp(as: .closed)
        monitor = nil
    }

    /// Undoes ``close()``, and leaves the displays hidden until ``resume()``.
    package func reopen() {
        guard state == .closed else { return }
        state = .hidden
        if environment.options.usesHardware { watchHotplug() }
    }

    private func giveUp(as newState: State) {
        guard state != .closed else { return }
        let isDrawnOver: Bool = devices.framebuffers.contains { $0.watch?.hasChanged(thoroughly: true) == true }
        stopDrawing(as: newState)
        if isDrawnOver {
            console.leave(to: .other)
        } else if console.needsRestoring && devices.cardHeldByAnother != nil {
            console.leave(to: .drmMaster)
        } else if newState == .hidden {
            console.reveal()
            watchLentTerminal()
        } else {
            console.restore()
        }
        // The devices are closed last, as freeing a buffer that is on screen would blank it.
        devices.close()
    }

    private func stopDrawing(as newState: State) {
        setPower(.on)
        backlights.release()
        state = newState
        scanTimer.deadline = nil
        endHandOver()
        publish([])
        devices.release()
    }

    private func beginHandOver(timeout: Double, onWithdrawal: (() -> Void)? = nil, completion: @escaping (Bool) -> Void)
    {
        release()
        let deadline: Double = min(environment.loop.now + timeout, handOver?.deadline ?? .infinity)
        handOver = handOver ?? HandOver(of: devices, deadline: deadline)
        handOver?.deadline = deadline
        handOver?.isTentative = onWithdrawal != nil
        onHandedOver = completion
        self.onWithdrawal = onWithdrawal
        let seen: [KMSDevice.Visibility] = devices.cards.map { $0.visibility }
        guard seen.contains(where: { $0.ours || $0.theirs }) || !devices.framebuffers.isEmpty else {
            // There is no picture to hold, and nothing to wait for.
            close()
            return completion(true)
        }
        pollTimer.fire(after: Self.pollInterval)
    }

    private func watchSuccessor() {
        console.allowPendingSwitch()
        pollTimer.fire(after: handOver?.isCovered == true ? 1 : Self.pollInterval)
        switch handOver?.look(at: environment.loop.now) {
        case nil, .nothingNew?: break
        case .taken(let successor)?: finishHandOver(to: successor)
        case .abandoned?: finishHandOver(to: nil)
        case .withdrawn?:
            handOver?.isTentative = false
            onWithdrawal?()
        case .covered?:
            for card in devices.cards { card.blacken() }
            console.leave(to: .drmMaster)
            announceChange()
        }
    }

    private func finishHandOver(to successor: Console.Successor?) {
        let completion: ((Bool) -> Void)? = onHandedOver
        let hasSuccessor: Bool = successor != nil || handOver?.isCovered == true
        if environment.options.usesHardware {
            environment.problems.log.info(hasSuccessor ? "handed over" : "no program has taken the screen over")
        }
        if let successor { console.leave(to: successor) }
        close()
        completion?(hasSuccessor)
    }

    private func endHandOver() {
        pollTimer.deadline = nil
        handOver = nil
        onHandedOver = nil
        onWithdrawal = nil
    }

    /// Polls the cards that another program holds. A full scan also probes our cards' monitors, which is too slow to do
    /// at this rate.
    private func watchTakenCards() {
        // A compositor lets go before it allows the switch, so one that has the card after that will keep it.
        let hasWaitedEnough: Bool = takeDeadline.map { environment.loop.now >= $0 || console.isOnOwnTerminal } ?? false
        if devices.cards.contains(where: { $0.tryTakeMaster() }) {
            scan()
        } else {
            pollTimer.fire(after: Self.pollInterval)
        }
        guard hasWaitedEnough else { return }
        takeDeadline = nil
        announceChange()
    }

    private func watchLentTerminal() {
        console.returnToQuestion()
        if console.isLent { pollTimer.fire(after: 0.5) }
    }

    private func scan() {
        if case .displays(let given) = environment.options.source { return publish(given) }
        failedScans = devices.scan() ? 0 : failedScans + 1
        if devices.isOusted {
            release()
            onOusting?()
            return
        }
        let found: [any Display] = devices.displays
        isWaiting = devices.isAnyCardTaken && found.isEmpty
        if !isWaiting { takeDeadline = nil }
        if !found.isEmpty { console.claim() }
        if isWaiting { console.prepare() } else { console.renderer.attach() }

        pollTimer.deadline = devices.isAnyCardTaken ? environment.loop.now + Self.pollInterval : nil
        // A failure may clear with no uevent, as when udev has yet to grant access, so the scan is retried.
        if monitor == nil || (1...5).contains(failedScans) { scanTimer.fire(after: 1) }
        publish(found)
    }

    private func announceChange() {
        for observer in observers { observer() }
        onChange?()
    }

    /// The display, wrapped in an ``AdjustedDisplay`` if it needs a flip, margins or a pixel aspect.
    private func adjust(_ display: any Display) -> any Display {
        if let known = adjusted.first(where: { $0.source === display }) { return known }
        do throws(SheenError) {
            let glass = try display.info.glass.adjusted(by: environment.options, usualFlip: display.info.consoleFlip)
            guard glass != display.info.glass else { return display }
            let new = try AdjustedDisplay(display, to: glass)
            adjusted.append(new)
            return new
        } catch {
            environment.problems.report("\(display.info.name) is used as it is: \(error.description)")
            return display
        }
    }

    private func publish(_ sources: [any Display]) {
        adjusted.removeAll { old in !sources.contains { $0 === old.source } }
        let found = sources.map(adjust)
        guard isShowing != wasShowing || !found.elementsEqual(displays, by: { $0 === $1 }) else { return }
        if state == .showing && environment.options.usesHardware {
            let log: Log = environment.problems.log
            for old in displays where !found.contains(where: { $0 === old }) { log.info("\(old.info.name) is gone") }
            for new in found where !displays.contains(where: { $0 === new }) { log.info(new.info.summary) }
        }
        displays = found
        wasShowing = isShowing
        announceChange()
    }
}
