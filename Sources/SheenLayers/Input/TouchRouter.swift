import SheenRaster

/// Finds the layer that a touch belongs to, and keeps it informed until the touch ends.
final class TouchRouter {
    /// How many points a touch may wander and still be a tap.
    private static var slop: Double { 10 }
    /// How many seconds of movement its velocity is taken over.
    private static var memory: Double { 0.1 }

    /// From the root down to the layer that has the touch.
    private var path: [Layer] = []
    private var start: Point = .zero
    private(set) var isDrag: Bool = false
    private var recent: [(time: Double, point: Point)] = []

    /// Gives the layer that got it.
    @discardableResult
    func route(_ phase: Touch.Phase, at point: Point, time: Double, in root: Layer) -> Layer? {
        if phase == .began {
            route(.cancelled, at: point, time: time, in: root)
            start = point
            isDrag = false
            recent = [(time, point)]
            path = find(in: [root], at: point) ?? []
        }
        guard !path.isEmpty else {
            isDrag = isDrag || (point - start).length > Self.slop
            return nil
        }
        recent = recent.suffix(32).filter { time - $0.time <= Self.memory } + [(time, point)]
        if phase != .cancelled && !isDrag && (point - start).length > Self.slop { beginDrag(at: point) }

        // A layer that has left the tree, or has been hidden, disabled or covered, can no longer be tapped.
        let isAttached: Bool = zip(path, path.dropFirst()).allSatisfy { parent, child in
            child.acceptsInput && !child.isHidden && parent.sublayers.contains { $0 === child }
        }
        let delivered: Touch = touch(isAttached ? phase : .cancelled, at: point, for: path)
        let owner: Layer? = path.last
        if delivered.phase == .ended || delivered.phase == .cancelled { path = [] }
        owner?.handle(delivered)
        return delivered.phase == .cancelled ? nil : owner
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

    private func find(in path: [Layer], at point: Point) -> [Layer]? {
        guard let layer = path.last, !layer.isHidden, layer.acceptsInput, layer.scale > 0 else { return nil }
        let began: Touch = touch(.began, at: point, for: path)
        let isInside: Bool = layer.bounds.contains(began.location)
        guard isInside || !layer.clipsToBounds else { return nil }
        for sublayer in layer.sublayers.reversed() {
            if let found = find(in: path + [sublayer], at: point) { return found }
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
