// The two passes of a frame that run the layers' own code. Both visit only the active layers.
extension Layer {
    /// Brings the animated properties up to date, in this layer and all within it.
    final func advanceAll(_ tick: inout Tick) {
        tracker.pending.remove(.poll)
        tick.advance(layer: self)
        forEachActiveChild { child, _ in child.advanceAll(&tick) }
    }

    /// Lays out what needs it, in this layer and all within it, and starts the animations that this sets off.
    /// - Parameter context: The superlayer's. It is changed on the way down, and restored.
    @_optimize(speed)
    final func layOutAll(in context: inout LayoutContext, _ tick: inout Tick) {
        let outer = (inheritance: context.inheritance, givesWay: tick.givesWay)
        defer { (context.inheritance, tick.givesWay) = outer }
        tick.givesWay = outer.givesWay || givesWay
        context.inheritance = outer.inheritance.entering(self)
        isFlipped = context.direction != outer.inheritance.direction

        // While it lay within a hidden layer, it was left out of the pass that advances before layout.
        if !reportsChanges && lastInheritance?.isHidden == true { tick.advance(layer: self) }
        // A polled layer does not need to know whether its sublayers have changed, since it is laid out anyway.
        if reportsChanges { checkMeasurements(in: context) } else { tracker.pending.subtract([.size, .sizeWithin]) }
        if !reportsChanges || tracker.pending.contains(.layout) || lastInheritance != context.inheritance {
            layout(in: context)
            tracker.pending.remove(.layout)
            if !reportsChanges { context.round.beginNext() }
            // Its layout may have hidden or scaled it.
            context.inheritance = outer.inheritance.entering(self)
        }
        tick.advance(layer: self)
        // Nothing that a layer does within a hidden one can be seen, so it need not be polled there.
        if !reportsChanges && !outer.inheritance.isHidden { tracker.note(.poll) }

        if lastInheritance != context.inheritance {
            lastInheritance = context.inheritance
            for slot in 0...sublayers.count { child(at: slot)?.tracker.note([]) }
        }
        guard !tracker.active.isEmpty else { return }
        // A sublayer's layout may add or remove its siblings.
        let before = sublayers
        forEachActiveChild { child, _ in child.layOutAll(in: &context, &tick) }
        guard tracker.pending.contains(.sublayers), !before.elementsEqual(sublayers, by: ===) else { return }
        forEachActiveChild { child, _ in child.layOutAll(in: &context, &tick) }
    }
}
