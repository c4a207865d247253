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

    /// That of the layer being advanced, and whether that layer has asked for more.
    private var tracker: ChangeTracker?
    private var isLayerBusy: Bool = false

    init(time: Double) { self.time = time }

    /// Brings a property to its value at this time.
    public mutating func advance<Value>(_ property: inout Animated<Value>) {
        // A subclass's property first meets its layer here.
        if property.tracker == nil { property.report(.content, to: tracker) }
        if !property.isAtRest { property.advance(&self) }
    }

    /// Runs an action once the whole tree has been advanced, when it is safe to change it.
    public mutating func afterwards(_ action: @escaping () -> Void) {
        completions.append(({ _ in action() }, true))
        isLayerBusy = true
    }

    /// Asks for a frame at that time, for a change that is no animation.
    public mutating func requestFrame(at time: Double) { requestFrame(at: time, isUrgent: true) }

    /// Advances one layer, and has the next frame visit it again if it is still moving.
    mutating func advance(layer: Layer) {
        layer.tracker.pending.remove(.visit)
        (tracker, isLayerBusy) = (layer.tracker, false)
        layer.advance(&self)
        if isLayerBusy { layer.tracker.note(.visit) }
    }

    mutating func complete(_ ended: [Completion], finished: Bool) {
        for completion in ended { completions.append((completion, finished)) }
    }

    mutating func requestFrame(at time: Double, isUrgent: Bool) {
        isLayerBusy = true
        nextFrame = min(time, nextFrame ?? time)
        if isUrgent && !givesWay { nextUrgentFrame = min(time, nextUrgentFrame ?? time) }
    }
}
