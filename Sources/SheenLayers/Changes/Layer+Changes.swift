// How a layer tells the next frame what has changed, so that the frame can leave all other layers alone.
extension Layer {
    /// Has the next frame measure the layer and lay it out. Only a layer that ``reportsChanges`` needs this.
    public final func setNeedsLayout() { tracker.note([.size, .layout]) }

    /// For a property's observer: calls ``setNeedsLayout()`` if the value is a new one.
    package final func setNeedsLayout<Value: Equatable>(if value: Value, differsFrom old: Value) {
        if value != old { setNeedsLayout() }
    }

    /// Whether the layer is of that very class. A subclass may have properties that its superclass knows nothing of.
    package final func isExactly<Class: Layer>(_ other: Class.Type) -> Bool {
        ObjectIdentifier(type(of: self)) == ObjectIdentifier(other)
    }

    /// The first result that `find` gives for a sublayer which has asked for the focus, or holds a layer that has.
    package final func firstAmongFocusingSublayers<Found>(_ find: (Layer) -> Found?) -> Found? {
        var start = 0
        while let slot = tracker.focusing.first(from: start), slot < sublayers.count {
            if let found = find(sublayers[slot]) { return found }
            start = slot + 1
        }
        return nil
    }

    /// The sublayer in a slot, or the mask.
    final func child(at slot: Int) -> Layer? {
        slot < sublayers.count ? sublayers[slot] : slot == sublayers.count ? mask : nil
    }

    /// Visits the active sublayers in order, and then the mask if it is active. `visit` may change the tree.
    @inline(__always)
    final func forEachActiveChild(_ visit: (_ child: Layer, _ slot: Int) -> Void) {
        guard !tracker.active.isEmpty else { return }
        var start = 0
        while let slot = tracker.active.first(from: start), let child = child(at: slot) {
            visit(child, slot)
            start = slot + 1
        }
    }

    /// Visits the sublayers that may draw differently, and then the mask if that may.
    @inline(__always)
    final func forEachChildToRedraw(_ visit: (_ child: Layer, _ slot: Int) -> Void) {
        guard tracker.pending.contains(.drawingWithin) else { return }
        forEachActiveChild { child, slot in if child.tracker.needsDrawing { visit(child, slot) } }
    }

    /// Forgets the changes that the frame has dealt with, in this layer and all within it.
    final func finishFrame() {
        forEachActiveChild { child, slot in
            child.finishFrame()
            if !child.tracker.isActive { tracker.active[slot] = false }
        }
        tracker.finishFrame()
    }

    /// Joins the trackers of the present sublayers and mask to this layer's, in place of the old ones'.
    final func replaceChildren(_ oldSublayers: [Layer], mask oldMask: Layer?) {
        var kept = 0
        while kept < min(sublayers.count, oldSublayers.count) && sublayers[kept] === oldSublayers[kept] { kept += 1 }
        guard kept < max(sublayers.count, oldSublayers.count) || mask !== oldMask else { return }
        detachChildren(oldSublayers, mask: oldMask, from: kept)
        for slot in kept...sublayers.count {
            child(at: slot)?.tracker.attach(to: tracker, at: slot)
            if let resolvedEnvironment { child(at: slot)?.inherit(resolvedEnvironment) }
        }
        tracker.note([.content, .sublayers, .drawingWithin])
    }

    final func detachChildren(_ sublayers: [Layer], mask: Layer?, from first: Int = 0) {
        for slot in first..<sublayers.count { sublayers[slot].tracker.detach(from: tracker, at: slot) }
        mask?.tracker.detach(from: tracker, at: sublayers.count)
    }
}
