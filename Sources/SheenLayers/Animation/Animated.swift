import SheenValues

/// Called once when an animation ends, with false if it was replaced before it got there.
public typealias Completion = (_ finished: Bool) -> Void

/// A property that can be set at once or animated: `layer.opacity = 0` or `layer.$opacity.animate(to: 0, timing)`.
///
/// Reading it gives the value on screen. An animation is a function of time, so its path is the same at any frame
/// rate. It starts with the next frame of its layer's scene, and completions run during frames. A layer that
/// is on no screen gets no frames, so its animations and their completions wait until it is on one.
@propertyWrapper
public struct Animated<Value: Animatable> {
    private final class Animation {
        let target: Value
        /// The value at some seconds into a run.
        let sample: (Double) -> Value
        let completion: Completion?
        /// The change of place per second, from its start to its end.
        let meanSpeed: Double
        var playback: Playback

        init(
            from start: Value, to target: Value, _ timing: Timing, completion: Completion?,
            sample: @escaping (Double) -> Value
        ) {
            self.target = target
            meanSpeed = (target.place - start.place).length / timing.duration
            playback = Playback(timing: timing)
            self.completion = completion
            self.sample = sample
        }
    }

    private var value: Value
    private var animation: Animation?
    private var replaced: [Completion] = []
    /// That of the layer that has the property, and what a new value means for that layer.
    private(set) var tracker: ChangeTracker?
    private var effect: Changes = []

    /// A property at rest.
    public init(wrappedValue: Value) { value = wrappedValue }

    /// The value on screen. Setting it ends any animation.
    public var wrappedValue: Value {
        get { value }
        set {
            if animation != nil { replace(with: nil) }
            change(to: newValue)
        }
    }

    /// The property itself, as `$name`.
    public var projectedValue: Animated {
        get { self }
        set {
            if newValue.animation !== animation { tracker?.note(effect.union(.visit)) }
            (animation, replaced) = (newValue.animation, newValue.replaced)
            change(to: newValue.value)
        }
    }

    /// Where the value will come to rest.
    public var target: Value { animation?.target ?? value }

    /// Whether an animation is waiting or under way.
    public var isAnimating: Bool { animation != nil }

    /// Moves from the value on screen to a new one. Motion already under way in that direction keeps its speed.
    public mutating func animate(to target: Value, _ timing: Timing, completion: Completion? = nil) {
        let from: Value = value
        let way: Point = target.place - from.place
        let speed: Point = velocity
        let fractionPerSecond: Double =
            way == .zero ? 0 : (speed.x * way.x + speed.y * way.y) / (way.x * way.x + way.y * way.y)
        let isSeamless: Bool = timing.delay == 0 && timing.period == nil
        let curve: Curve =
            isSeamless ? timing.curve.continuing(atSlope: fractionPerSecond * timing.duration) : timing.curve
        follow(to: target, timing, completion: completion) {
            from.interpolated(to: target, by: curve.progress(at: $0 / timing.duration))
        }
    }

    /// Animates, unless that value is already the property's target.
    ///
    /// It can therefore be called in every frame.
    public mutating func retarget(_ target: Value, _ timing: Timing) {
        if target != self.target { animate(to: target, timing) }
    }

    /// Animates along any curve: `path` gives the value for each number of seconds up to the timing's duration.
    package mutating func follow(
        to target: Value, _ timing: Timing, completion: Completion?, path: @escaping (Double) -> Value
    ) {
        let next = Animation(from: value, to: target, timing, completion: completion, sample: path)
        // Starting from the last frame, not the next, keeps a value moving even if it gets a new target in every frame.
        next.playback.start = animation?.playback.lastFrame
        next.playback.lastFrame = animation?.playback.lastFrame
        replace(with: next)
    }

    /// Has the animation count its time from that moment, so that it keeps in step with the clock.
    package mutating func backdate(to time: Double) { animation?.playback.start = time }

    /// The change of place per second, as of the last frame.
    package var velocity: Point {
        guard let animation, let start = animation.playback.start, let now = animation.playback.lastFrame else {
            return .zero
        }
        let elapsed: Double = now - start - animation.playback.timing.delay
        let instant: Double = 1e-4
        guard elapsed >= 0, elapsed + instant < animation.playback.timing.duration else { return .zero }
        return (animation.sample(elapsed + instant).place - animation.sample(elapsed).place) * (1 / instant)
    }

    /// Whether there is nothing to advance, as for nearly every property in every frame.
    var isAtRest: Bool { animation == nil && replaced.isEmpty }

    /// The change of place that is still to come, and the animation's mean speed. Nil while it is at rest.
    var wayAhead: (remainder: Point, meanSpeed: Double)? {
        animation.map { ($0.target.place - value.place, $0.meanSpeed) }
    }

    mutating func report(_ effect: Changes, to tracker: ChangeTracker?) {
        (self.effect, self.tracker) = (effect, tracker)
    }

    mutating func advance(_ tick: inout Tick) {
        if !replaced.isEmpty {
            tick.complete(replaced, finished: false)
            replaced = []
        }
        guard let animation else { return }
        switch animation.playback.advance(&tick) {
        case .waiting: break
        case .running(let seconds): change(to: animation.sample(seconds))
        case .resting: change(to: animation.target)
        case .ended:
            value = animation.target
            self.animation = nil
            tracker?.note(effect)
            if let completion = animation.completion { tick.complete([completion], finished: true) }
        }
    }

    private mutating func replace(with next: Animation?) {
        if let completion = animation?.completion { replaced.append(completion) }
        animation = next
        tracker?.note(effect.union(.visit))
    }

    private mutating func change(to newValue: Value) {
        guard newValue != value else { return }
        value = newValue
        tracker?.note(effect)
    }
}

extension Animated {
    /// Whether the value is nil. This avoids copying the value, which for a shadow is large.
    func isNil<Wrapped>() -> Bool where Value == Wrapped? {
        if case .none = value { true } else { false }
    }
}

/// Gives several animations one completion, which runs when the last of them has ended.
public final class AnimationGroup {
    private let completion: Completion
    private var running: Int = 0
    private var haveAllFinished: Bool = true

    /// The completion gets true only if no member was replaced.
    public init(completion: @escaping Completion) { self.completion = completion }

    /// A completion to hand to one more animation.
    public func join() -> Completion {
        running += 1
        return { [self] finished in
            running -= 1
            haveAllFinished = haveAllFinished && finished
            if running == 0 { completion(haveAllFinished) }
        }
    }
}
