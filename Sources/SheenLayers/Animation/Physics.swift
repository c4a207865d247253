internal import CSystem
import SheenBase
import SheenValues

/// A damped spring.
public struct Spring: Equatable, Sendable {
    /// How strongly the spring is damped.
    ///
    /// At 1 it comes to rest as fast as it can without overshooting. Below 1 it oscillates, and above 1 it is slower.
    public let dampingRatio: Double
    /// The seconds that one swing would take with no damping.
    public let period: Double

    /// The spring that layers snap with: a ratio of 0.8, at 2.2 Hz.
    public static var snap: Spring { Spring(dampingRatio: 0.8, period: 1 / 2.2) }

    /// The ratio is kept within 0.01 to 100, and the period within 0.001 to 1,000 seconds.
    public init(dampingRatio: Double, period: Double) {
        self.dampingRatio = dampingRatio.clamped(to: 0.01...100)
        self.period = period.clamped(to: 0.001...1000)
    }

    private var frequency: Double { 2 * .pi / period }

    /// Where a body is, relative to its rest, some seconds after it was at `offset` with that velocity.
    package func offset(from offset: Point, velocity: Point, after time: Double) -> Point {
        let decay: Double = dampingRatio * frequency
        let beat: Double = frequency * abs(1 - dampingRatio * dampingRatio).squareRoot()
        let (even, odd): (Double, Double)
        if beat < 1e-6 {
            even = exp(-decay * time)
            odd = exp(-decay * time) * time
        } else if dampingRatio < 1 {
            even = exp(-decay * time) * cos(beat * time)
            odd = exp(-decay * time) * sin(beat * time) / beat
        } else {
            let slow = exp((beat - decay) * time)
            let fast = exp((-beat - decay) * time)
            even = (slow + fast) / 2
            odd = (slow - fast) / (2 * beat)
        }
        return offset * even + (velocity + offset * decay) * odd
    }

    /// A time after which the body stays within 1/10,000 of its first swing.
    var settlingTime: Double {
        let slowestDecay: Double = frequency * (dampingRatio - max(0, dampingRatio * dampingRatio - 1).squareRoot())
        // Near a ratio of 1, the motion is (1 + t) times the exponential, which takes longer to fade.
        return (abs(dampingRatio - 1) < 0.1 ? 11.8 : 10) / slowestDecay
    }
}

/// A line that a layer's frame bounces off, in its superlayer's coordinates.
public struct Boundary: Equatable, Sendable {
    /// The side of the layer that meets the line.
    public enum Edge: Sendable {
        /// That side of its frame, before any mirroring.
        case top, bottom, left, right
    }

    /// Which side of the layer it stops.
    public var edge: Edge
    /// Its y coordinate for the top or bottom edge, and x for the others.
    public var location: Double
    /// The fraction of its speed that the layer keeps in a bounce.
    public var elasticity: Double

    /// A line at a coordinate in points. With an elasticity of 0 a layer stops on it, and with 1 it loses no speed.
    public init(_ edge: Edge, at location: Double, elasticity: Double) {
        self.edge = edge
        self.location = location
        self.elasticity = elasticity
    }

    /// The unit vector that points away from the line, and the frame's distance from the line in that direction.
    func clearance(of frame: Rect) -> (normal: Point, distance: Double) {
        switch edge {
        case .top: (Point(x: 0, y: 1), frame.y - location)
        case .bottom: (Point(x: 0, y: -1), location - frame.maxY)
        case .left: (Point(x: 1, y: 0), frame.x - location)
        case .right: (Point(x: -1, y: 0), location - frame.maxX)
        }
    }
}

/// Motion under constant acceleration, as one parabola for each bounce.
struct Flight {
    private struct Arc {
        var start: Double
        var offset: Point
        var velocity: Point
        var acceleration: Point

        func offset(at time: Double) -> Point {
            offset + velocity * (time - start) + acceleration * ((time - start) * (time - start) / 2)
        }
    }

    /// A bounce lower than this many points cannot be seen.
    private static var restingHeight: Double { 0.05 }

    private var arcs: [Arc]
    /// The seconds until the body rests on the boundary, or the time limit if it does not.
    private(set) var duration: Double

    init(
        velocity: Point, acceleration: Point, clearance: (normal: Point, distance: Double)?, elasticity: Double,
        limit: Double
    ) {
        var arc = Arc(start: 0, offset: .zero, velocity: velocity, acceleration: acceleration)
        arcs = [arc]
        duration = limit
        guard let (normal, distance) = clearance else { return }
        func along(_ vector: Point) -> Double { vector.x * normal.x + vector.y * normal.y }
        let pull: Double = -along(acceleration)
        var height: Double = max(0, distance)
        while arcs.count < 256 {
            let speed: Double = along(arc.velocity)
            let impact: Double = (speed * speed + 2 * pull * height).squareRoot()
            let airtime: Double = pull == 0 ? height / -speed : (speed + impact) / pull
            guard airtime >= 0, pull > 0 || speed < 0, arc.start + airtime < limit else { return }

            let rebound: Double = impact * elasticity.clamped(to: 0...1)
            let isResting: Bool = pull > 0 && rebound * rebound / (2 * pull) < Self.restingHeight
            let arrival: Point = arc.velocity + acceleration * airtime
            arc = Arc(
                start: arc.start + airtime, offset: arc.offset(at: arc.start + airtime),
                velocity: arrival + normal * ((isResting ? 0 : rebound) - along(arrival)),
                acceleration: acceleration + normal * (isResting ? pull : 0))
            arcs.append(arc)
            height = 0
            if isResting {
                if arc.velocity.length + arc.acceleration.length < 1e-9 { duration = arc.start }
                return
            }
        }
    }

    func offset(at time: Double) -> Point { (arcs.last { $0.start <= time } ?? arcs[0]).offset(at: time) }
}

extension Animated where Value: Movable {
    /// Pulls the value to a target with a spring.
    ///
    /// It starts with `velocity`, as a change per second, or else with whatever speed it has now.
    public mutating func snap(
        to target: Value, _ spring: Spring = .snap, velocity: Value? = nil, completion: Completion? = nil
    ) {
        let offset = wrappedValue.place - target.place
        let speed = velocity?.place ?? self.velocity
        let duration: Double = offset == .zero && speed == .zero ? 0 : spring.settlingTime
        follow(to: target, Timing(duration: duration), completion: completion) {
            Value(place: target.place + spring.offset(from: offset, velocity: speed, after: $0))
        }
    }
}

extension Layer {
    /// Lets the layer fly, from where it is and at the speed that it has.
    /// - Parameters:
    ///   - push: An instant push. It adds 100 points a second for each unit, divided by the layer's mass, which is 1
    ///     for each 10,000 square points.
    ///   - gravity: In units of 1,000 points a second squared.
    ///   - boundary: What it bounces on.
    ///   - limit: The seconds after which it stops, if it has not come to rest on the boundary.
    ///   - completion: Called when it stops.
    public func fly(
        push: Point = .zero, gravity: Point = .zero, boundary: Boundary? = nil, limit: Double = 10,
        completion: Completion? = nil
    ) {
        let mass: Double = max(1, bounds.width * bounds.height) / 10_000
        let flight = Flight(
            velocity: $position.velocity + push * (100 / mass), acceleration: gravity * 1000,
            clearance: boundary?.clearance(of: frame), elasticity: boundary?.elasticity ?? 0, limit: limit)
        let start: Point = position
        $position.follow(
            to: start + flight.offset(at: flight.duration), Timing(duration: flight.duration), completion: completion
        ) {
            start + flight.offset(at: $0)
        }
    }
}
