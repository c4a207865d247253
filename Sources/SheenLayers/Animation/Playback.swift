import SheenValues

/// Where an animation is in its timing. It is not generic over the value, so its code is compiled only once.
struct Playback {
    enum Stage {
        /// Its delay has not passed.
        case waiting
        /// So many seconds into a run.
        case running(Double)
        /// Between two runs.
        case resting
        case ended
    }

    let timing: Timing
    var start: Double?
    /// The time of the last frame. Nil if the animation was waiting or resting then.
    var lastFrame: Double?

    /// Gives the stage at the tick's time, and requests the next frame that the animation needs.
    mutating func advance(_ tick: inout Tick) -> Stage {
        let start: Double = self.start ?? tick.time
        self.start = start
        var elapsed: Double = tick.time - start - timing.delay + Tick.tolerance
        if let period = timing.period, elapsed > 0 {
            elapsed = elapsed.truncatingRemainder(dividingBy: max(period, timing.duration, 1e-3))
        }
        let isRunning: Bool = elapsed >= 0 && elapsed < timing.duration
        let isTransition = timing.period == nil && !timing.isAmbient
        lastFrame = isRunning ? tick.time : nil
        if isRunning || elapsed < 0 {
            let wait = min(timing.frameInterval, timing.duration - elapsed + Tick.tolerance)
            tick.requestFrame(at: isRunning ? tick.time + wait : start + timing.delay, isUrgent: isTransition)
            if isTransition { tick.isSettled = false }
            return isRunning ? .running(max(0, elapsed - Tick.tolerance)) : .waiting
        }
        guard let period = timing.period else { return .ended }
        tick.requestFrame(at: tick.time + Tick.tolerance + period - elapsed, isUrgent: false)
        return .resting
    }
}
