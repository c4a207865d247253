import Sheen
import SheenProtocol

/// Dims the screen, and then turns it off, while a question waits and nobody is there.
package final class ScreenSaver {
    /// In seconds since the question came or someone last did anything. Nil for never.
    package struct Delays: Equatable {
        package var dim: Double?
        package var blank: Double?

        package init(dim: Double? = nil, blank: Double? = nil) {
            self.dim = dim
            self.blank = blank
        }
    }

    private let delays: Delays
    private let application: Application
    /// The serial number of the question that is waiting.
    private var question: Int64?
    private var mayBlank: Bool = true
    private var idleSince: Double = 0
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: application.loop) { [unowned(unsafe) self] in apply()
    }

    init(_ delays: Delays, for application: Application) {
        self.delays = delays
        self.application = application
    }

    /// To be called whenever the state or the screens may have changed.
    func follow(_ state: SplashState) {
        guard delays != Delays() else { return }
        // Some monitors seem unplugged while they are off, which must not wake them.
        let canBeSeen: Bool =
            !application.screens.isEmpty || (application.power != .on && application.displays.isShowing)
        let waiting: Int64? = canBeSeen ? state.overlays.question?.serial : nil
        if waiting != question { idleSince = application.loop.now }
        question = waiting
        // A dark screen during an update invites pulling the plug.
        mayBlank = state.mode != .update
        apply()
    }

    /// Starts the wait afresh, and says whether the screen was dim or off.
    @discardableResult
    func wake() -> Bool {
        let wasResting: Bool = application.power != .on
        idleSince = application.loop.now
        apply()
        return wasResting
    }

    private func apply() {
        let now: Double = application.loop.now
        let blankTime: Double = question == nil || !mayBlank ? .infinity : idleSince + (delays.blank ?? .infinity)
        // Dimming stops the animations, so that no flip is pending when the black frame is due.
        let dimTime: Double = question == nil ? .infinity : min(idleSince + (delays.dim ?? .infinity), blankTime - 0.25)
        let next: Double = min(dimTime > now ? dimTime : .infinity, blankTime)
        timer.deadline = next > now && next.isFinite ? next : nil
        application.power = now >= blankTime ? .off : now >= dimTime ? .dimmed : .on
    }
}
