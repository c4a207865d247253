import SheenBase
import SheenValues

/// Where a layer goes along one axis, whatever its size: its start, middle or end at some coordinate.
///
/// ```swift
/// override func layout(in context: LayoutContext) {
///     clock.place(x: .end(at: bounds.width - 8), y: .start(at: 8), in: context)
/// }
/// ```
public struct Pin: Equatable, Sendable {
    /// The part of the layer that is pinned, from 0 at its start to 1 at its end.
    private let part: Double
    private let coordinate: Double
    private var room: Double?
    private var margin: Double = 0

    /// Puts its top or leading edge at a coordinate of the superlayer, in points.
    public static func start(at coordinate: Double) -> Pin { Pin(part: 0, coordinate: coordinate) }

    /// Puts its middle at a coordinate of the superlayer, in points.
    public static func center(at coordinate: Double) -> Pin { Pin(part: 0.5, coordinate: coordinate) }

    /// Puts its bottom or trailing edge at a coordinate of the superlayer, in points.
    public static func end(at coordinate: Double) -> Pin { Pin(part: 1, coordinate: coordinate) }

    /// Puts its middle at a fraction of the length `room`, but moves it to keep a margin at both ends.
    public static func center(atFraction fraction: Double, of room: Double, margin: Double = 0) -> Pin {
        center(at: fraction * room).kept(within: room, margin: margin)
    }

    /// This pin, limited so that the layer stays between 0 and `room` with a margin at both ends.
    ///
    /// A layer that does not fit is centred.
    public func kept(within room: Double, margin: Double = 0) -> Pin {
        Pin(part: part, coordinate: coordinate, room: room, margin: margin)
    }

    /// Where something of that length starts.
    public func start(of length: Double) -> Double {
        let wanted = coordinate - part * length
        guard let room else { return wanted }
        let last = room - margin - length
        return last > margin ? wanted.clamped(to: margin...last) : (room - length) / 2
    }
}

extension Rect {
    /// A rectangle of that size, placed by two pins.
    public init(x: Pin, y: Pin, size: Size) {
        self.init(origin: Point(x: x.start(of: size.width), y: y.start(of: size.height)), size: size)
    }
}

extension Layer {
    /// Sets its frame to its preferred size at two pins, on whole pixels. Call it from a superlayer's ``layout(in:)``.
    /// - Parameters:
    ///   - x: Where it goes across.
    ///   - y: Where it goes down.
    ///   - width: In points. By default it is as wide as it likes, so a label does not wrap.
    ///   - context: The one that the superlayer got.
    public final func place(x: Pin, y: Pin, width: Double? = nil, in context: LayoutContext) {
        var size = preferredSize(width: width ?? .infinity, in: context)
        size.width = width ?? size.width
        frame = context.snapped(Rect(x: x, y: y, size: size))
    }
}
