import SheenBase
import SheenRaster
import SheenValues

/// Brings a tree of drawings up to date with its layers, and finds the damage on the way.
///
/// It looks only at layers that have changed, and at those whose `View` has changed. What those draw is compared with what they
/// drew, so a property that was changed and changed back damages nothing.
final class DrawingUpdater {
    private let painter: Painter
    private let tools: PartMaker.Tools = PartMaker.Tools()
    private var damage: Damage = Damage()
    private var redrawsAll: Bool = false
    #if !Lean
        /// Nil while no drawing has a glass.
        private var glassUpdater: GlassUpdater?
    #endif

    init(painter: Painter) { self.painter = painter }

    /// Gives the pixels that have changed.
    /// - Parameter redrawsAll: Whether even layers that have not changed may draw differently than before.
    func update(_ drawing: Drawing, of root: Layer, size: PixelSize, scale: Double, redrawsAll: Bool) -> Region {
        let screen = PixelRect(size: size)
        (tools.pixelsPerPoint, tools.rasterizer.kernels, self.redrawsAll) = (scale, painter.kernels, redrawsAll)
        damage.removeAll()
        let view = Drawing.View(transform: Transform(scale: scale, offset: .zero), visible: screen)
        let place = Damage.Place(origin: .zero, clip: screen)
        if drawing.view == nil { damage.add(screen, at: place) }
        update(drawing, of: root, within: view, isWhollyInSight: false, at: place)
        #if !Lean
            if tools.mayHaveGlass {
                let updater = glassUpdater ?? GlassUpdater(painter: painter, damage: damage, screen: size)
                tools.mayHaveGlass = updater.update(drawing)
                glassUpdater = tools.mayHaveGlass ? updater : nil
            }
        #endif
        return damage.region
    }

    /// - Parameters:
    ///   - outer: The parent's view, with its clip applied.
    ///   - place: The parent's.
    private func update(
        _ drawing: Drawing, of layer: Layer, within outer: Drawing.View, isWhollyInSight: Bool, at place: Damage.Place
    ) {
        let old = (frame: drawing.frame, origin: drawing.origin, opacity: drawing.opacity)
        let wasSingleItem = drawing.isSingleItem
        var (view, origin) = outer.entering(layer)
        if isWhollyInSight { view.visible = Drawing.everywhere }
        (drawing.origin, drawing.opacity) = (origin, layer.isDrawn ? Self.level(layer.opacity) : 0)

        var hasMoved = origin != old.origin
        if hasMoved && !layer.hasInterior && drawing.isPlain {
            // The items of a plain shape are compared where they lie, since its middle may look the same.
            for index in drawing.parts.indices { drawing.parts[index].item.move(by: old.origin - origin) }
            (drawing.view, hasMoved) = (nil, false)
        }
        let hasNewView = view != drawing.view || redrawsAll
        if hasNewView || layer.tracker.needsDrawing {
            updateContents(of: drawing, from: layer, view: view, hasNewView: hasNewView, at: place.moved(by: origin))
        }
        if hasMoved || drawing.opacity != old.opacity
            || (drawing.opacity < 255 && drawing.isSingleItem != wasSingleItem)
        {
            damage.add(old.frame, at: place)
            damage.add(drawing.frame, at: place)
        }
    }

    @_optimize(speed)
    private func updateContents(
        of drawing: Drawing, from layer: Layer, view: Drawing.View, hasNewView: Bool, at place: Damage.Place
    ) {
        let (oldBounds, damagedBefore) = (drawing.bounds, damage.area)
        let isPicture = view.turn != nil && !layer.isOutlines
        let hasNewParts =
            layer.tracker.pending.contains(.look) || isPicture || drawing.upright != nil
            || (hasNewView && (drawing.dependsOnSight || view.transform != drawing.view?.transform || view.turn != nil))
        if hasNewView { drawing.view = view }
        let kept = drawing.keeping.picture
        if let kept { damage.enter(kept, at: place) }

        let clipChange =
            hasNewParts ? updateParts(of: drawing, from: layer, view: view, isPicture: isPicture, at: place) : nil
        updateChildren(of: drawing, from: layer, view: view, hasNewView: hasNewView, at: place)
        if let clipChange {
            let area = clipChange.area.intersection(oldBounds.union(drawing.bounds))
            damage.add(area, outside: clipChange.unchanged, at: place)
        }
        if kept != nil { damage.leavePicture() }
        drawing.keeping.changedArea += damage.area - damagedBefore

        let mask = isPicture ? nil : layer.mask
        if drawing.mask?.layer != mask.map({ ObjectIdentifier($0) }) {
            drawing.mask = mask.map(Drawing.init)
            damage.add(oldBounds.union(drawing.bounds), at: place)
        }
        if let mask, let child = drawing.mask {
            var masked = view
            masked.visible = view.visible.intersection(drawing.bounds)
            update(child, of: mask, within: masked, isWhollyInSight: false, at: place)
        }
        drawing.isSingleItem =
            mask == nil && Self.isSingleItem(drawing, sublayers: isPicture ? 0 : layer.sublayers.count)
    }

    private func updateParts(
        of drawing: Drawing, from layer: Layer, view: Drawing.View, isPicture: Bool, at place: Damage.Place
    ) -> ClipChange? {
        drawing.upright = isPicture ? drawing.upright ?? UprightPicture(of: layer) : nil
        var maker = PartMaker(for: drawing, view: view, tools: tools, damage: damage, at: place)
        guard let upright = drawing.upright else { return maker.makeParts(of: layer) }
        return maker.makePart(showing: turnedPicture(upright, of: layer, view: view))
    }

    /// Brings the children up to date, and then the bounds.
    @_optimize(speed)
    private func updateChildren(
        of drawing: Drawing, from layer: Layer, view: Drawing.View, hasNewView: Bool, at place: Damage.Place
    ) {
        defer { drawing.updateBounds() }
        guard !layer.sublayers.isEmpty || !drawing.children.isEmpty else {
            drawing.sight = .empty
            return
        }
        var (view, place) = (view, place)
        if let clip = drawing.clip, clip.includesInterior {
            view.visible = view.visible.intersection(clip.item.bounds)
            place = place.clipped(to: clip.item.bounds)
        }
        let isSameSight =
            !hasNewView && !layer.tracker.pending.contains(.look) && drawing.upright == nil && !drawing.sight.isEmpty
        let sight = isSameSight ? drawing.sight : drawing.upright == nil ? view.sight : .empty
        var isSameSet = !hasNewView && sight == drawing.sight && !layer.tracker.pending.contains(.sublayers)
        drawing.sight = sight
        layer.forEachChildToRedraw { sublayer, slot in
            guard isSameSet, slot < layer.sublayers.count else { return }
            isSameSet = (drawing.indexOfChild(at: slot) != nil) == sublayer.extent.meets(sight)
        }
        guard isSameSet else { return replaceChildren(of: drawing, from: layer, view: view, at: place) }
        layer.forEachChildToRedraw { sublayer, slot in
            guard let index = drawing.indexOfChild(at: slot) else { return }
            let child = drawing.children[index]
            let isWhollyInSight = sight.surrounds(sublayer.extent)
            if sublayer.tracker.pending.isDisjoint(with: [.placement, .look]), child.opacity == 255,
                let known = child.view,
                isWhollyInSight && known.visible == Drawing.everywhere
            {
                // The sublayer is only on the way to a change, so its view is what it was.
                updateContents(
                    of: child, from: sublayer, view: known, hasNewView: false, at: place.moved(by: child.origin))
            } else {
                update(child, of: sublayer, within: view, isWhollyInSight: isWhollyInSight, at: place)
            }
            drawing.childFrames.replace(at: index, with: Box(child.frame))
        }
    }

    /// Gives the drawing a child for each sublayer in sight. A child that it had before, in the same order, stays.
    private func replaceChildren(of drawing: Drawing, from layer: Layer, view: Drawing.View, at place: Damage.Place) {
        let hasNewSlots = layer.tracker.pending.contains(.sublayers)
        var (index, start) = (0, 0)
        func removeChildren(upTo end: Int) {
            guard end > index else { return }
            for child in drawing.children[index..<end] { damage.add(child.frame, at: place) }
            drawing.children.removeSubrange(index..<end)
        }
        while let slot = layer.sublayerExtents.firstIndex(from: start, meeting: drawing.sight) {
            let sublayer = layer.sublayers[slot]
            let identity = ObjectIdentifier(sublayer)
            let match = (index..<drawing.children.count).first {
                hasNewSlots ? drawing.children[$0].layer == identity : drawing.children[$0].slot >= slot
            }
            removeChildren(upTo: match ?? index)
            if index == drawing.children.count || drawing.children[index].layer != identity {
                drawing.children.insert(Drawing(of: sublayer), at: index)
            }
            let child = drawing.children[index]
            child.slot = slot
            update(
                child, of: sublayer, within: view, isWhollyInSight: drawing.sight.surrounds(sublayer.extent), at: place)
            (index, start) = (index + 1, slot + 1)
        }
        removeChildren(upTo: drawing.children.count)
        drawing.childFrames.replaceAll(count: index) { Box(drawing.children[$0].frame) }
    }

    /// Draws the layer upright if it has changed, and gives that picture turned.
    private func turnedPicture(_ upright: UprightPicture, of layer: Layer, view: Drawing.View) -> TurnedImage? {
        guard let turn = view.turn else { return nil }
        // With its corner at the origin, the picture stays the same while the layer moves and turns.
        let corner = view.transform.apply(to: layer.bounds).origin
        var inner = Drawing.View(transform: view.transform.moved(by: corner * -1), visible: view.visible)
        if view.visible != Drawing.everywhere {
            inner.visible = turn.inverse.bounds(of: view.visible.rect).inset(by: -2).offset(by: corner * -1).pixels
        }
        let outerDamage = damage
        damage = upright.damage
        damage.removeAll()
        updateContents(
            of: upright.drawing, from: layer, view: inner, hasNewView: inner != upright.drawing.view || redrawsAll,
            at: Damage.Place(origin: .zero, clip: inner.visible))
        damage = outerDamage

        let drawn = upright.drawing.bounds.intersection(inner.visible)
        guard !drawn.isEmpty, max(drawn.width, drawn.height) < 2 * PixelSize.longestSide else {
            upright.image = nil
            return nil
        }
        let area = drawn.rect.inset(by: -1).pixels
        let known = upright.damage.region.isEmpty && area == upright.area ? upright.image : nil
        let image = known ?? painter.picture(of: upright.drawing, in: drawn, area: area)
        if known == nil { (upright.image, upright.area, upright.reach) = (image, area, image.reach) }
        return TurnedImage(
            image, reach: upright.reach,
            matrix: turn.after(Transform(scale: 1, offset: area.rect.origin + corner).matrix))
    }

    private static func isSingleItem(_ drawing: Drawing, sublayers: Int) -> Bool {
        guard sublayers == 1, drawing.parts.isEmpty, let child = drawing.children.first else {
            return sublayers == 0 && drawing.parts.count == 1
        }
        return child.isSingleItem && child.opacity == 255
    }

    private static func level(_ opacity: Double) -> UInt8 { UInt8(opacity.clamped(to: 0...1) * 255 + 0.5) }
}
