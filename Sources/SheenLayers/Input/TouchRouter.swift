import SheenValues

/// Finds the layer that a touch belongs to, and keeps it informed until the touch ends.
final class TouchRouter {
    /// How many points a touch may wander and still be a tap.
    private static var slop: Double { 10 }
    /// A touch's velocity is measured over its last so many seconds.
    private static var memory: Double { 0.1 }

    /// A tap that begins within so many seconds and points of the last one's end may be the same gesture.
    private static var doubleTap: (seconds: Double, distance: Double) { (0.35, 24) }

    /// The last tap, and the layer that it counts for.
    private var lastTap: (point: Point, time: Double, owner: Layer)?
    /// From the root down to the layer that has the touch.
    private var path: [Layer] = []
    private var start: Point = .zero
    private(set) var isDrag: Bool = false
    private var recent: [(time: Double, point: Point)] = []

    /// Delivers one phase of a touch, and returns the layer that got it. Nil if none did, or the touch was cancelled.
    @discardableResult
    func route(_ phase: Touch.Phase, at point: Point, time: Double, now: Double, in root: Layer) -> Layer? {
        if phase == .began {
            route(.cancelled, at: point, time: time, now: now, in: root)
            start = point
            isDrag = false
            recent = [(time, point)]
            path = isSecondHalfOfDoubleTap(at: point, now: now, in: root) ? [] : find(in: root, at: point)
        }
        guard !path.isEmpty else {
            isDrag = isDrag || (point - start).length > Self.slop
            return nil
        }
        recent = recent.suffix(32).filter { time - $0.time <= Self.memory } + [(time, point)]
        if phase != .cancelled && !isDrag && (point - start).length > Self.slop { beginDrag(at: point) }

        // A layer that has left the tree, or has been hidden, disabled or covered, can no longer be tapped.
        let isAttached: Bool = zip(path, path.dropFirst()).allSatisfy { parent, child in
            child.takesInput && parent.sublayers.contains { $0 === child }
        }
        let isTap = phase == .ended && !isDrag
        let isUsable = isAttached && !(isTap && isCovered(in: root))
        let delivered: Touch = touch(isUsable ? phase : .cancelled, at: point, for: path)
        if isTap, isUsable, let owner = tapOwner(in: path) { lastTap = (point, now, owner) }
        let owner: Layer? = path.last
        if delivered.phase == .ended || delivered.phase == .cancelled { path = [] }
        owner?.handle(delivered)
        return delivered.phase == .cancelled ? nil : owner
    }

    /// Lets go of the layer that was last tapped, once no second tap can follow.
    func forgetOldTap(at now: Double) {
        if let lastTap, now >= lastTap.time + Self.doubleTap.seconds { self.lastTap = nil }
    }

    /// The time until which a second tap is ignored. Nil unless the last tap has just put another layer under the
    /// finger.
    func endOfDoubleTap(after now: Double, in root: Layer) -> Double? {
        guard let lastTap, now < lastTap.time + Self.doubleTap.seconds,
            let taker = tapOwner(in: find(in: root, at: lastTap.point)), taker !== lastTap.owner
        else { return nil }
        return lastTap.time + Self.doubleTap.seconds
    }

    private func tapOwner(in path: [Layer]) -> Layer? { path.first { $0.expectsQuickTaps } ?? path.last }

    /// Whether to ignore a tap as the second half of a double tap. Two taps at the very same time come from a program,
    /// so both count.
    private func isSecondHalfOfDoubleTap(at point: Point, now: Double, in root: Layer) -> Bool {
        guard let lastTap, now > lastTap.time, (point - lastTap.point).length < Self.doubleTap.distance else {
            return false
        }
        return endOfDoubleTap(after: now, in: root) != nil
    }

    /// Whether another layer has come over the one that was pressed, where it was pressed.
    private func isCovered(in root: Layer) -> Bool {
        var point = start
        return zip(path, path.dropFirst()).contains { parent, child in
            point = parent.convertFromSuperlayer(point)
            return parent.sublayers(over: child).contains { $0.covers(point) }
        }
    }

    private func beginDrag(at point: Point) {
        isDrag = true
        for count in (1...path.count).reversed() {
            let shorter: [Layer] = Array(path[..<count])
            guard shorter[count - 1].wants(touch(.moved, at: point, for: shorter)) else { continue }
            if count < path.count {
                path.last?.handle(touch(.cancelled, at: point, for: path))
                path = shorter
                path.last?.handle(touch(.began, at: point, for: path))
            }
            return
        }
    }

    /// From the root down to the layer that would take a touch there. It is empty if none would.
    private func find(in root: Layer, at point: Point) -> [Layer] { find(in: [root], at: point) ?? [] }

    private func find(in path: [Layer], at point: Point) -> [Layer]? {
        guard let layer = path.last, layer.takesInput else { return nil }
        let began: Touch = touch(.began, at: point, for: path)
        let isInside: Bool = layer.bounds.contains(began.location)
        guard isInside || !layer.clipsToBounds else { return nil }
        if isInside && layer.interceptsTouches { return path }
        for sublayer in layer.sublayers.reversed() {
            if let found = find(in: path + [sublayer], at: point) { return found }
            if sublayer.covers(began.location) { break }
        }
        return isInside && layer.wants(began) ? path : nil
    }

    private func touch(_ phase: Touch.Phase, at point: Point, for path: [Layer]) -> Touch {
        var velocity: Point = .zero
        if let first = recent.first, let last = recent.last, last.time - first.time > 1e-3 {
            velocity = (last.point - first.point) * (1 / (last.time - first.time))
        }
        var translation = point - start
        if !path.count(where: { $0.isFlipped }).isMultiple(of: 2) {
            translation.x = -translation.x
            velocity.x = -velocity.x
        }
        return Touch(
            phase: phase, location: path.reduce(point) { $1.convertFromSuperlayer($0) }, translation: translation,
            velocity: velocity, isDrag: isDrag)
    }
}
