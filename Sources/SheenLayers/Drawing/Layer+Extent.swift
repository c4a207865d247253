import SheenBase
import SheenRaster
import SheenText
import SheenValues

// A layer's extent tells cheaply whether it may be in sight, so that nothing more is done for one that is not.
extension Layer {
    /// Brings `extent` and `sublayerExtents` up to date, in this layer and the changed ones within it.
    final func updateExtents(pixelsPerPoint: Double) {
        let hasNewSublayers = tracker.pending.contains(.sublayers)
        forEachActiveChild { child, slot in
            // A layer that two pages take turns to show may have been brought up to date by the other.
            if child.tracker.needsDrawing { child.updateExtents(pixelsPerPoint: pixelsPerPoint) }
            if !hasNewSublayers && slot < sublayers.count { sublayerExtents.replace(at: slot, with: child.extent) }
        }
        if hasNewSublayers { sublayerExtents.replaceAll(count: sublayers.count) { sublayers[$0].extent } }
        if tracker.pending.contains(.look) { ownExtent = findOwnExtent(pixelsPerPoint: pixelsPerPoint) }

        let inner = clipsToBounds ? ownExtent : ownExtent.union(sublayerExtents.union)
        guard isDrawn, !inner.isEmpty else {
            extent = .empty
            return
        }
        let upright = transform.apply(to: inner.rect)
        extent = Box(
            rotationAngle == 0 ? upright : Matrix(turning: rotationAngle, about: shownPosition).bounds(of: upright))
    }

    private func findOwnExtent(pixelsPerPoint: Double) -> Box {
        var box = hasShape ? Box(bounds) : .empty
        if hasShadow, let shadow {
            box = box.union(Box(bounds.offset(by: shadow.offset).inset(by: -3 * shadow.radius.clamped(to: 0...1e6))))
        }
        guard !clipsToBounds else { return box }
        if let text { box = box.union(Box(text.extent(pixelsPerPoint: pixelsPerPoint))) }
        if let layer = asPathLayer {
            // A mitre reaches as far as its limit, and the corner of a square cap 1.42 half widths.
            let reach = layer.stroke.map { $0.width / 2 * max(1.5, $0.join == .miter ? $0.miterLimit : 0) } ?? 0
            let bounds = layer.path.bounds
            // The bounds say nothing of the other points if one is absurd, as in a chart with one bad sample.
            let isSound = bounds.width + bounds.height < 1e12
            box = box.union(
                Box(isSound ? bounds.inset(by: -reach.clamped(to: 0...1e12)) : Rect(size: .zero).inset(by: -1e12)))
        }
        return box
    }
}
