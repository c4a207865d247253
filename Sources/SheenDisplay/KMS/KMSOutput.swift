import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// One lit connector, and the state of its flips.
final class KMSOutput: Display {
    private enum Phase: Equatable {
        case idle
        /// The back buffer holds a frame that the kernel has not taken yet. It may be drawn in again.
        case retrying
        /// Both buffers are the kernel's until the event with this token comes.
        case flipping(token: UInt32)
    }

    /// A failure that the output cannot recover from, and leaves to its ``KMSDevice``.
    enum Fault {
        case cardIsGone
        case notMaster
        /// This mode and format cannot be shown.
        case refused
    }

    let info: DisplayInfo
    var onReady: (() -> Void)?
    let events: DisplayEvents? = DisplayEvents()
    let handle: DisplayHandle
    private(set) var needsFrame: Bool = true
    private(set) var isLit: Bool = false
    private(set) var fault: Fault?
    /// The output that this one replaces. Its picture stays up until the first frame of this one.
    var predecessor: KMSOutput?

    private(set) var pipeline: Pipeline
    private let environment: DisplayEnvironment
    private let driver: Driver
    private let mastership: Mastership
    private var buffers: [ScanoutBuffer]
    private var swapchain: Swapchain
    private var phase: Phase = .idle
    /// What has changed since the frame that the kernel last took.
    private var undeclared: Region = Region()
    private var flipCount: UInt16 = 0
    private var failures: Int = 0
    private var hasLostAnEvent: Bool = false
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: environment.loop) { [unowned(unsafe) self] in
        timeOut()
    }

    init(
        _ pipeline: Pipeline, format: PixelFormat, driver: Driver, mastership: Mastership,
        environment: DisplayEnvironment
    ) throws(SheenError) {
        let size: PixelSize = pipeline.mode.size
        let first = try ScanoutBuffer(on: pipeline.card, size: size, format: format)
        let second: ScanoutBuffer? = try? ScanoutBuffer(on: pipeline.card, size: size, format: format)
        self.pipeline = pipeline
        self.driver = driver
        self.mastership = mastership
        self.environment = environment
        buffers = second.map { [first, $0] } ?? [first]
        swapchain = Swapchain(buffers.map { $0.surface })
        info = DisplayInfo(pipeline.route, mode: pipeline.mode, format: format, driver: driver, in: environment)
        handle = DisplayHandle(info, events: events)
        handle.begin(with: self)
        if second == nil { report("there is memory for only one buffer, so the picture may tear") }
    }

    deinit { handle.end() }

    var isFlipping: Bool { phase != .idle && phase != .retrying }

    func owns(_ framebuffer: FramebufferID) -> Bool {
        buffers.contains { $0.id == framebuffer } || predecessor?.owns(framebuffer) == true
    }

    func nextBuffer() -> Framebuffer? { isFlipping || fault != nil ? nil : swapchain.back }

    func present(damage: Region) {
        guard nextBuffer() != nil else { return }
        needsFrame = false
        for rect in damage { undeclared.add(rect.intersection(PixelRect(size: info.size))) }
        swapchain.didDraw(damage: damage)
        submit()
    }

    func handleFlipEvent(token: UInt32) {
        guard phase == .flipping(token: token) else { return }
        hasLostAnEvent = false
        becomeReady()
    }

    /// Turns the signal off or on. The mode and the buffer stay set.
    func setPowered(_ isPowered: Bool) {
        let connector: Connector = pipeline.route.connector
        guard isLit, fault == nil, let dpms = connector.properties["DPMS"] else { return }
        let on: UInt64 = 0
        let off: UInt64 = 3
        do { try pipeline.card.set(dpms, of: connector.id, to: isPowered ? on : off) } catch {
            report(error.description)
        }
        guard isPowered else { return }
        // Setting the output up again makes up for a call that failed, and for video memory that was cleared.
        swapchain.invalidate()
        relight(along: pipeline.route)
    }

    /// Makes the picture black, which needs no master.
    func blacken() {
        swapchain.front.surface.clear()
        swapchain.invalidate()
    }

    /// Stops all calls to the card, until ``relight(along:)``.
    func suspend() {
        phase = .idle
        timer.deadline = nil
        fault = .notMaster
    }

    /// Has the next frame set everything up again, after another owner or a broken link.
    func relight(along route: Route) {
        pipeline = Pipeline(card: pipeline.card, route: route, mode: pipeline.mode)
        isLit = false
        needsFrame = true
        fault = nil
        becomeReady()
    }

    private func submit() {
        phase = .idle
        timer.deadline = nil
        let wasLit = isLit
        do throws(SheenError) {
            try mastership.holding { () throws(SheenError) in try commit(buffers[swapchain.backIndex].id) }
            if !wasLit { environment.didLight() }
            undeclared = Region()
            failures = 0
            swapchain.swap()
        } catch {
            recover(from: error)
        }
    }

    private func commit(_ framebuffer: FramebufferID) throws(SheenError) {
        if !isLit {
            if try pipeline.light(with: framebuffer) {
                // A modeset can clear video memory, as bochs's does, so everything is drawn once more.
                swapchain.invalidate()
                needsFrame = true
                timer.deadline = environment.loop.now
            }
            isLit = true
            predecessor = nil
        } else if buffers.count == 1 {
            try declareDamage(to: framebuffer)
        } else {
            // The CRTC's number tells this token from other outputs', and the count tells it from a late event's.
            flipCount &+= 1
            let token: UInt32 = pipeline.route.crtc.id.number << 16 | UInt32(flipCount)
            try pipeline.flip(to: framebuffer, damage: undeclared, token: token)
            phase = .flipping(token: token)
            timer.fire(after: hasLostAnEvent ? 2 / info.refreshRate : driver.longestFlip)
        }
    }

    private func declareDamage(to framebuffer: FramebufferID) throws(SheenError) {
        do {
            if !undeclared.isEmpty { try pipeline.card.markDirty(framebuffer, undeclared) }
        } catch {
            // A driver that scans the buffer out directly needs no damage, and does not implement the call.
            if error.code != .notImplemented { throw error }
        }
    }

    private func recover(from error: SheenError) {
        failures += 1
        switch error.code {
        case .noDevice?:
            return giveUp(.cardIsGone)
        case .permissionDenied?:
            return giveUp(.notMaster)
        case .noMemory? where isLit && buffers.count > 1:
            // Some cards find out only now that video memory cannot hold both.
            report("there is memory for only one buffer, so the picture may tear")
            buffers = [buffers[swapchain.frontIndex]]
            swapchain.keepOnlyFront()
            needsFrame = true
            phase = .idle
            timer.deadline = environment.loop.now
            return
        case .noMemory? where !isLit && failures == 1:
            // The last owner's picture is taking up the room.
            environment.problems.reportFailure { () throws(SheenError) in
                try mastership.holding { () throws(SheenError) in try pipeline.card.disable(pipeline.route.crtc.id) }
            }
        case .busy?:
            // A flip also stays busy for good when the plane has no framebuffer, until the output is set up again.
            if failures > 1 { isLit = false }
        default:
            if !isLit && failures > 2 {
                report("\(error.description); trying another mode or format")
                return giveUp(.refused)
            }
            isLit = false
        }
        report(error.description)
        phase = .retrying
        timer.fire(after: min(1, Double(failures) / info.refreshRate))
    }

    private func timeOut() {
        if phase == .retrying { return submit() }
        if isFlipping {
            report("a page flip was never confirmed, so frames are now paced by a timer")
            hasLostAnEvent = true
        }
        becomeReady()
    }

    private func becomeReady() {
        phase = .idle
        timer.deadline = nil
        announceReady()
    }

    private func giveUp(_ fault: Fault) {
        self.fault = fault
        environment.requestScan()
    }

    private func report(_ problem: String) { environment.problems.report("\(info.name): \(problem)") }
}
