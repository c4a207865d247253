import Sheen

/// Plays taps and drags on a screen, as a finger would.
final class SyntheticInput {
    private struct Drag {
        let screen: Screen
        let from: Point
        let to: Point
        let start: Double
        let seconds: Double
        let completion: () -> Void
        var step: Int = 0

        /// A touchscreen reports about sixty times a second.
        var steps: Int { max(2, Int(rounding: seconds * 60, .up)) }
        var nextTime: Double { start + seconds * Double(step + 1) / Double(steps) }
    }

    private let loop: EventLoop
    private var drag: Drag?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in
        play(until: loop.now)
    }

    init(loop: EventLoop) { self.loop = loop }

    var isBusy: Bool { drag != nil }

    func tap(_ point: Point, on screen: Screen) {
        screen.touch(.began, at: point)
        screen.touch(.ended, at: point)
    }

    /// The completion is called when the finger lifts. No other drag may be under way.
    func drag(from: Point, to: Point, seconds: Double, on screen: Screen, completion: @escaping () -> Void) {
        screen.touch(.began, at: from)
        drag = Drag(screen: screen, from: from, to: to, start: loop.now, seconds: seconds, completion: completion)
        timer.deadline = drag?.nextTime
    }

    /// Plays a drag that is under way to its end.
    func finish() { play(until: .infinity) }

    private func play(until limit: Double) {
        while let current = drag, current.nextTime <= limit {
            let isLast: Bool = current.step + 1 == current.steps
            drag?.step += 1
            if isLast { drag = nil }
            let point: Point = current.from.interpolated(
                to: current.to, by: Double(current.step + 1) / Double(current.steps))
            current.screen.touch(isLast ? .ended : .moved, at: point, time: current.nextTime)
            if isLast { current.completion() }
        }
        timer.deadline = drag?.nextTime
    }
}
