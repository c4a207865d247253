#if !Lean
    import SheenRaster
    import SheenValues

    /// Brings the picture of each `Glass` up to date, once the drawings are, and spreads the damage by each blur's reach.
    ///
    /// It goes from back to front, so a glass sees those behind it as they now are. The damage does not tell whether a change
    /// lies behind a glass or in front of it, so the items that paint the backdrop are compared with those that did.
    final class GlassUpdater {
        private let painter: Painter
        private let damage: Damage
        private let screen: PixelSize
        /// The painter's own would take a backdrop for a frame, and drop the stencils of what lies in front.
        private let stencils: StencilCache = StencilCache()
        private var list: DisplayList = DisplayList()
        /// The way from the root to the drawing that is being visited, as an index among the children at each step.
        private var route: [Int] = []

        init(painter: Painter, damage: Damage, screen: PixelSize) {
            (self.painter, self.damage, self.screen) = (painter, damage, screen)
        }

        /// Returns false if no drawing has a glass.
        func update(_ root: Drawing) -> Bool {
            stencils.beginFrame()
            return visit(root, of: root, within: Damage.Place(origin: .zero, clip: PixelRect(size: screen)))
        }

        /// - Parameter outer: The parent's place, with its clip applied.
        @_optimize(speed)
        private func visit(_ drawing: Drawing, of root: Drawing, within outer: Damage.Place) -> Bool {
            guard drawing.glass != nil || !drawing.children.isEmpty else { return false }
            var place = outer.moved(by: drawing.origin)
            let (kept, damagedBefore) = (drawing.keeping.picture, damage.area)
            if let kept { damage.enter(kept, at: place) }
            if let glass = drawing.glass {
                update(glass, drawnBy: &drawing.parts[glass.part].item, of: root, at: place)
            }

            var hasGlass = drawing.glass != nil
            if let clip = drawing.clip, clip.includesInterior { place = place.clipped(to: clip.item.bounds) }
            for index in drawing.children.indices {
                route.append(index)
                if visit(drawing.children[index], of: root, within: place) { hasGlass = true }
                route.removeLast()
            }
            if kept != nil { damage.leavePicture() }
            drawing.keeping.changedArea += damage.area - damagedBefore
            return hasGlass
        }

        private func update(_ glass: Glass, drawnBy item: inout DrawItem, of root: Drawing, at place: Damage.Place) {
            let placement = Glass.Placement(origin: place.origin, shown: place.clipped(to: item.bounds).clip)
            guard !placement.shown.isEmpty else {
                guard glass.picture.take() != nil else { return }
                glass.backdrop = []
                return Self.paint(&item, with: glass.shader)
            }
            let known = glass.picture?.sigma == glass.sigma ? glass.picture : nil
            let picture = known ?? BlurredPicture(sigma: glass.sigma, screen: screen)
            let isNew = known == nil || placement != glass.placement
            if isNew { picture.move(to: placement.shown) }
            guard isNew || damage.region.contains(where: picture.source.intersects) else { return }

            list.replace(with: root, before: route, in: picture.source)
            defer { list.removeAll() }
            let changed = isNew ? Region(picture.source) : damaged(within: glass.difference(from: list.items))
            guard !changed.isEmpty else { return }
            (glass.picture, glass.placement, glass.backdrop) = (picture, placement, list.items)

            // Without the item's hold on it, the picture can be mended in place.
            Self.paint(&item, with: .color(0))
            let blurred = picture.mend(changed, kernels: painter.kernels) { block, shrunken in
                list.findStencils(for: block, in: stencils)
                painter.paintBackdrop(list, in: block, into: shrunken)
            }
            Self.paint(&item, with: glass.shader)
            for block in blurred { damage.add(block.offset(by: -place.origin).intersection(item.bounds), at: place) }
        }

        private func damaged(within area: PixelRect) -> Region {
            damage.region.reduce(into: Region()) { $0.add($1.intersection(area)) }
        }

        private static func paint(_ item: inout DrawItem, with shader: Shader) {
            let shape = item.mark.shape
            item.core = shader.isOpaque ? shape?.core ?? Core(item.bounds) : .empty
            Mark.update(&item.mark, to: .fill(shader), shape: shape)
        }
    }
#endif
