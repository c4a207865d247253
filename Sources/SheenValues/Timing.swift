/// When and how an animation runs. Times are in seconds.
public struct Timing: Equatable, Sendable {
    /// How long one run takes.
    public var duration: Double
    /// How the value moves during a run.
    public var curve: Curve
    /// The wait before the first run.
    public var delay: Double
    /// The time from the start of one run to the start of the next, for ever. Nil to run once.
    public var period: Double?
    /// Whether a scene counts as settled while this animation runs, as it always does during a repeating one.
    package var isAmbient: Bool = false
    /// The seconds between two frames, for a motion so slow that frames in between would all look the same.
    package var frameInterval: Double = 0

    /// With a `period` in seconds it repeats for ever, and so never calls a completion with true.
    public init(duration: Double, curve: Curve = .standard, delay: Double = 0, repeatingEvery period: Double? = nil) {
        self.duration = duration
        self.curve = curve
        self.delay = delay
        self.period = period
    }
}
