import SheenBase
import SheenRaster
import SheenValues

/// A value that can change gradually.
public protocol Animatable: Equatable {
    /// The value a fraction of the way from this one (0) to `other` (1).
    func interpolated(to other: Self, by fraction: Double) -> Self
    /// The value as a point in a plane, if it can be one.
    ///
    /// A new animation uses this to carry on at the speed of the animation that it replaces.
    var place: Point { get }
}

extension Animatable {
    /// Zero by default, so the value has no speed to carry over.
    public var place: Point { .zero }
}

/// A value that its ``Animatable/place`` describes fully, so that a spring or gravity can move it.
public protocol Movable: Animatable {
    /// The value at a place.
    init(place: Point)
}

extension Double: Movable {
    /// The x coordinate.
    public init(place: Point) { self = place.x }
    /// On the x axis.
    public var place: Point { Point(x: self, y: 0) }
    /// Linear.
    public func interpolated(to other: Double, by fraction: Double) -> Double { mixed(with: other, by: fraction) }
}

extension Point: Movable {
    /// The place itself.
    public init(place: Point) { self = place }
    /// The point itself.
    public var place: Point { self }
    /// Along a straight line.
    public func interpolated(to other: Point, by fraction: Double) -> Point { self + (other - self) * fraction }
}

extension Rect: Animatable {
    /// Each edge moves evenly.
    public func interpolated(to other: Rect, by fraction: Double) -> Rect {
        let size = Size(
            width: width.interpolated(to: other.width, by: fraction),
            height: height.interpolated(to: other.height, by: fraction))
        return Rect(origin: origin.interpolated(to: other.origin, by: fraction), size: size)
    }
}

extension Color: Animatable {
    /// Premultiplied, so that a fade from clear picks up no grey.
    public func interpolated(to other: Color, by fraction: Double) -> Color {
        Color(levels: levels + (other.levels - levels) * fraction)
    }
}

extension Gradient: Animatable {
    /// Blends stop by stop, repeating the last stop of the gradient that has fewer.
    public func interpolated(to other: Gradient, by fraction: Double) -> Gradient {
        var result: Gradient = other
        result.start = start.interpolated(to: other.start, by: fraction)
        result.end = end.interpolated(to: other.end, by: fraction)
        guard stops != other.stops, !stops.isEmpty, !other.stops.isEmpty else { return result }
        result.stops = (0..<max(stops.count, other.stops.count)).map { index in
            let a: Stop = stops[min(index, stops.count - 1)]
            let b: Stop = other.stops[min(index, other.stops.count - 1)]
            return Stop(
                a.color.interpolated(to: b.color, by: fraction),
                at: a.location.interpolated(to: b.location, by: fraction))
        }
        return result
    }
}

extension Optional: Animatable where Wrapped: Animatable {
    /// A value appears at the start of an animation, and disappears at its end.
    public func interpolated(to other: Wrapped?, by fraction: Double) -> Wrapped? {
        guard let self, let other else { return other ?? self }
        return self.interpolated(to: other, by: fraction)
    }
}
