import Sheen

/// Counts from 0 up to `length` and down again, for ever.
func swing(_ frame: Int, over length: Int) -> Int { length - abs(frame % (2 * length) - length) }

/// Has `animate` go to the far end in so many frames, then back, and so on for ever.
func backAndForth(
    frames: Int, curve: Curve = .linear, isOutward: Bool = true,
    _ animate: @escaping (_ isOutward: Bool, Timing, @escaping Completion) -> Void
) {
    animate(isOutward, Timing(duration: Stage.seconds(ofFrames: frames), curve: curve)) { _ in
        backAndForth(frames: frames, curve: curve, isOutward: !isOutward, animate)
    }
}

extension Layer {
    /// Moves by a distance and back, for ever.
    func shuttle(by distance: Point, frames: Int, curve: Curve = .linear) {
        let home = position
        backAndForth(frames: frames, curve: curve) { [self] isOutward, timing, completion in
            $position.animate(to: isOutward ? home + distance : home, timing, completion: completion)
        }
    }
}
