import SheenProtocol
import SheenValues

/// The delays before the screen dims and blanks, in seconds since a question appeared or the last input. Nil for never.
package struct IdleDelays: Equatable {
    package var dim: Double?
    package var blank: Double?

    package init(dim: Double? = nil, blank: Double? = nil) {
        self.dim = dim
        self.blank = blank
    }
}

/// Dims the screen, and then turns it off, while a question waits and nobody is there.
struct ScreenSaver: Equatable {
    /// The question that is waiting where it can be seen.
    var question: Overlay.Serial?
    var idleSince: Double = 0
    var power: DisplayPower = .on

    /// Restarts the idle time, and returns whether the screen was dim or off.
    @discardableResult
    mutating func wake(at now: Double) -> Bool {
        idleSince = now
        return power != .on
    }
}

extension Model {
    /// The least time, in seconds, between dimming and blanking. Dimming stops the animations, so that no page flip is
    /// pending when the black frame is due.
    private static var dimmedBeforeBlanking: Double { 0.25 }

    private var blankTime: Double {
        // A dark screen during an update invites pulling the plug.
        guard screenSaver.question != nil, splash.mode != .update else { return .infinity }
        return screenSaver.idleSince + (configuration.idleDelays.blank ?? .infinity)
    }

    private var dimTime: Double {
        guard screenSaver.question != nil else { return .infinity }
        let chosen = screenSaver.idleSince + (configuration.idleDelays.dim ?? .infinity)
        return min(chosen, blankTime - Self.dimmedBeforeBlanking)
    }

    func nextPowerChange(after now: Double) -> Double? {
        let time =
            switch screenSaver.power {
            case .on: dimTime
            case .dimmed: blankTime
            case .off: Double.infinity
            }
        return time.isFinite ? max(time, now) : nil
    }

    mutating func followIdleness(now: Double) -> [Effect] {
        // Some monitors seem unplugged while they are off, which must not wake them.
        let canBeSeen = displays.hasScreen || (screenSaver.power != .on && displays.isShowing)
        let question = canBeSeen && !hasExited ? overlays.question?.serial : nil
        if question != screenSaver.question {
            screenSaver.question = question
            screenSaver.idleSince = now
        }
        let power: DisplayPower = now >= blankTime ? .off : now >= dimTime ? .dimmed : .on
        guard power != screenSaver.power else { return [] }
        screenSaver.power = power
        return [.displays(.setPower(power))]
    }
}
