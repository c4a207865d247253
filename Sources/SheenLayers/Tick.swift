import SheenRaster
import SheenText

/// One moment of a scene, passed down its layers to bring their animations up to date.
public struct Tick {
    /// A frame that was asked for at some time must not miss it by a rounding error.
    static var tolerance: Double { 1e-7 }

    /// In seconds, on the clock that drives the scene.
    public let time: Double
    var nextFrame: Double?
    var isSettled: Bool = true
    var completions: [(run: Completion, finished: Bool)] = []

    /// Brings a property to its value at this time.
    public mutating func advance<Value>(_ property: inout Animated<Value>) { property.advance(&self) }

    /// Runs an action once the whole tree has been advanced, when it is safe to change it.
    public mutating func afterwards(_ action: @escaping () -> Void) { completions.append(({ _ in action() }, true)) }

    /// Asks for a frame at that time, for a change that is no animation.
    public mutating func requestFrame(at time: Double) { nextFrame = min(time, nextFrame ?? time) }
}

/// What layout needs to know about the scene.
public struct LayoutContext {
    /// Pixels to the point.
    public let scale: Double
    let fonts: FontFamily?

    package init(scale: Double, fonts: FontFamily?) { (self.scale, self.fonts) = (scale, fonts) }

    /// The nearest length that is a whole number of pixels.
    public func snapped(_ length: Double) -> Double { (length * scale).rounded() / scale }

    /// The nearest rectangle whose edges lie between pixels, and so are crisp.
    public func snapped(_ rect: Rect) -> Rect {
        Rect(x: snapped(rect.x), y: snapped(rect.y), width: snapped(rect.width), height: snapped(rect.height))
    }
}
