/// One moment of a scene, passed down its layers to bring their animations up to date.
public struct Tick {
    /// In seconds. It keeps a frame that was requested for some time from missing that time by a rounding error.
    static var tolerance: Double { 1e-7 }

    /// In seconds, on the clock that drives the scene.
    public let time: Double
    var nextFrame: Double?
    /// Like `nextFrame`, but without the animations that may get fewer frames on a busy machine.
    var nextUrgentFrame: Double?
    /// Whether the layer being advanced is within one that ``Layer/givesWay``.
    var givesWay: Bool = false
    var isSettled: Bool = true
    var completions: [(run: Completion, finished: Bool)] = []

    /// Brings a property to its value at this time.
    public mutating func advance<Value>(_ property: inout Animated<Value>) {
        if !property.isAtRest { property.advance(&self) }
    }

    /// Runs an action once the whole tree has been advanced, when it is safe to change it.
    public mutating func afterwards(_ action: @escaping () -> Void) { completions.append(({ _ in action() }, true)) }

    /// Asks for a frame at that time, for a change that is no animation.
    public mutating func requestFrame(at time: Double) { requestFrame(at: time, isUrgent: true) }

    mutating func complete(_ ended: [Completion], finished: Bool) {
        for completion in ended { completions.append((completion, finished)) }
    }

    mutating func requestFrame(at time: Double, isUrgent: Bool) {
        nextFrame = min(time, nextFrame ?? time)
        if isUrgent && !givesWay { nextUrgentFrame = min(time, nextUrgentFrame ?? time) }
    }
}
