import SheenRaster
import SheenValues

/// The steps that paint one area, from back to front. It is a tree of drawings, flattened.
struct DisplayList {
    /// What the enclosing drawings do to a drawing. Its areas are in the list's coordinates.
    struct Surroundings {
        var origin: PixelPoint = .zero
        var visible: PixelRect
        /// The area in which no enclosing group fades or clips what is drawn.
        var core: Core
        /// For the single item that a translucent drawing comes to.
        var opacity: UInt8 = 255
    }

    /// The marks that belong to no drawing.
    private final class Marks {
        let black: Mark = Mark(.fill(.color(Color.black.pixel)))
        let beginGroup: Mark = Mark(.beginGroup)
        let endGroup: Mark = Mark(.endGroup)
        let beginMask: Mark = Mark(.beginMask)
        let endMask: Mark = Mark(.endMask)
    }

    private(set) var items: [DrawItem] = []
    /// Those of the shaped items, as far as they have been asked for.
    private(set) var stencils: [Stencil] = []
    private let marks: Marks = Marks()
    private var area: PixelRect = .empty
    private var openGroups: Int = 0
    private var kept: KeptPictures?

    /// Whether it has kept pictures, and beside them at most plain fills.
    var showsOnlyKeptPictures: Bool {
        items.allSatisfy { $0.mark.kind == .evenFill || $0.mark.isKeptPicture }
            && items.contains { $0.mark.isKeptPicture }
    }

    /// Lists what the screen shows in an area, over black.
    /// - Parameter kept: With nil, everything is painted afresh.
    mutating func replace(with root: Drawing, in area: PixelRect, using kept: KeptPictures? = nil) {
        begin(area)
        self.kept = kept
        items.append(DrawItem(bounds: area, mark: marks.black))
        add(root, in: Surroundings(visible: area, core: Core(area)))
        self.kept = nil
    }

    /// Lists what a drawing paints in an area of its own coordinates, over nothing and without its opacity.
    mutating func replace(withContentsOf drawing: Drawing, in area: PixelRect, isMasked: Bool) {
        begin(area)
        let surroundings = Surroundings(visible: area, core: Core(area))
        guard isMasked else { return addContents(of: drawing, in: surroundings) }
        addMasked(drawing, opacity: 255, in: surroundings)
    }

    /// Lists what lies behind a drawing, over black. The opacities and masks of its ancestors are left out, since
    /// they apply to the drawing and to what it has made of this together.
    /// - Parameter route: From the root to the drawing, as an index among the children at each step.
    mutating func replace(with root: Drawing, before route: [Int], in area: PixelRect) {
        begin(area)
        items.append(DrawItem(bounds: area, mark: marks.black))
        add(root, before: route[...], in: Surroundings(visible: area, core: Core(area)))
    }

    private mutating func add(_ drawing: Drawing, before route: ArraySlice<Int>, in outer: Surroundings) {
        guard let next = route.first else { return }
        var inner = outer
        inner.origin = outer.origin + drawing.origin
        func addInterior(to list: inout DisplayList, in surroundings: Surroundings) {
            list.addInterior(of: drawing, before: next, in: surroundings)
            list.add(drawing.children[next], before: route.dropFirst(), in: surroundings)
        }
        addParts(of: drawing, at: .background, in: inner)
        if let clip = drawing.clip { addClipped(of: drawing, to: clip, in: inner, interior: addInterior) }
        if drawing.clip?.includesInterior != true { addInterior(to: &self, in: inner) }
    }

    /// Gets the stencils that painting a part of the area needs. They last until the cache's next frame.
    @_optimize(speed)
    mutating func findStencils(for part: PixelRect, in cache: StencilCache) {
        for index in items.indices where items[index].isShaped && items[index].stencil == nil {
            guard items[index].bounds.intersects(part), let shape = items[index].mark.shape else { continue }
            items[index].stencil = Int32(stencils.count)
            stencils.append(cache.stencil(for: shape, at: items[index].origin))
        }
    }

    /// Lets go of the items, and of the pictures and texts that they hold.
    mutating func removeAll() { begin(.empty) }

    private mutating func begin(_ area: PixelRect) {
        items.removeAll(keepingCapacity: true)
        stencils.removeAll(keepingCapacity: true)
        self.area = area
    }

    private mutating func add(_ drawing: Drawing, in outer: Surroundings) {
        guard drawing.opacity > 0 else { return }
        var inner = outer
        inner.origin = outer.origin + drawing.origin
        addMasked(drawing, opacity: drawing.opacity, in: inner)
    }

    private mutating func addMasked(_ drawing: Drawing, opacity: UInt8, in outer: Surroundings) {
        guard let mask = drawing.mask else { return addFaded(drawing, opacity: opacity, in: outer) }
        var inner = outer
        inner.core = .empty
        let begin = beginGroup()
        addFaded(drawing, opacity: opacity, in: inner)
        guard let bounds = closeGroup(from: begin, core: .empty) else { return }
        inner.visible = bounds
        items.append(DrawItem(bounds: bounds, mark: marks.beginMask))
        add(mask, in: inner)
        items.append(DrawItem(bounds: bounds, mark: marks.endMask))
    }

    private mutating func addFaded(_ drawing: Drawing, opacity: UInt8, in outer: Surroundings) {
        guard opacity < 255 else { return addKeptOrContents(of: drawing, in: outer) }
        var inner = outer
        inner.core = .empty
        if drawing.isSingleItem {
            inner.opacity = opacity
            return addContents(of: drawing, in: inner)
        }
        let begin = beginGroup()
        addKeptOrContents(of: drawing, in: inner)
        guard let bounds = closeGroup(from: begin, core: .empty) else { return }
        if items.count == begin + 2, items[begin + 1].mark.isKeptPicture, items[begin + 1].opacity == 255 {
            // An opaque picture that is faded by itself gives the same bytes as it does in a group.
            items.remove(at: begin)
            items[begin].opacity = opacity
        } else {
            items.append(DrawItem(bounds: bounds, opacity: opacity, mark: marks.endGroup))
        }
    }

    private mutating func addKeptOrContents(of drawing: Drawing, in outer: Surroundings) {
        guard let kept, !drawing.isSingleItem, kept.isLargeEnough(outer.visible), kept.isLargeEnough(drawing.bounds)
        else { return addContents(of: drawing, in: outer) }
        let shown = outer.visible.offset(by: -outer.origin)
        let opaque = drawing.opaqueArea.intersection(shown)
        guard kept.isLargeEnough(opaque) else { return addContents(of: drawing, in: outer) }
        let picture = kept.picture(of: drawing, for: opaque)
        guard drawing.keeping.picture != nil else {
            let firstItem = items.count
            // As in a group, no earlier item may be dropped meanwhile.
            openGroups += 1
            addContents(of: drawing, in: outer)
            openGroups -= 1
            return kept.consider(drawing, area: opaque, items: items[firstItem...], at: outer.origin)
        }
        // What lies within a kept drawing needs no picture of its own.
        self.kept = nil
        defer { self.kept = kept }
        guard let picture else { return addContents(of: drawing, in: outer) }
        drawing.bounds.intersection(shown).forEachPart(outside: opaque) { part in
            var around = outer
            around.visible = part.offset(by: outer.origin)
            addContents(of: drawing, in: around)
        }
        add(DrawItem(bounds: opaque, core: Core(opaque), mark: Mark(.kept(picture))), in: outer)
    }

    @_optimize(speed)
    private mutating func addContents(of drawing: Drawing, in surroundings: Surroundings) {
        guard !drawing.children.isEmpty || drawing.clip != nil else {
            for index in drawing.parts.indices { add(drawing.parts[index].item, in: surroundings) }
            return
        }
        addParts(of: drawing, at: .background, in: surroundings)
        let clip = drawing.clip
        if let clip { addClipped(of: drawing, to: clip, in: surroundings) { $0.addInterior(of: drawing, in: $1) } }
        if clip?.includesInterior != true { addInterior(of: drawing, in: surroundings) }
        addParts(of: drawing, at: .border, in: surroundings)
    }

    /// - Parameter end: The index of the first child that is left out.
    @_optimize(speed)
    private mutating func addInterior(of drawing: Drawing, before end: Int = .max, in surroundings: Surroundings) {
        addParts(of: drawing, at: .interior, in: surroundings)
        guard !drawing.children.isEmpty else { return }
        let wanted = Box(surroundings.visible.offset(by: -surroundings.origin))
        var start = 0
        while let index = drawing.childFrames.firstIndex(from: start, meeting: wanted), index < end {
            add(drawing.children[index], in: surroundings)
            start = index + 1
        }
    }

    /// - Parameter interior: Adds the drawing's interior, if the clip includes that.
    private mutating func addClipped(
        of drawing: Drawing, to clip: Drawing.Clip, in outer: Surroundings,
        interior: (inout DisplayList, Surroundings) -> Void
    ) {
        var inner = outer
        inner.visible = outer.visible.intersection(clip.item.bounds.offset(by: outer.origin))
        guard !inner.visible.isEmpty else { return }
        let core = clip.item.core.offset(by: outer.origin)
        let begin = core.contains(inner.visible) ? nil : beginGroup()
        if begin != nil { inner.core = outer.core.intersection(core) }
        addParts(of: drawing, at: .innerShadow, in: inner)
        if clip.includesInterior { interior(&self, inner) }
        guard let begin, let bounds = closeGroup(from: begin, core: core) else { return }
        if core.contains(bounds) {
            items.remove(at: begin)
        } else {
            items.append(
                DrawItem(bounds: bounds, core: core, origin: outer.origin, isShaped: true, mark: clip.item.mark))
        }
    }

    @inline(__always)
    private mutating func addParts(of drawing: Drawing, at stage: Drawing.Stage, in surroundings: Surroundings) {
        for index in drawing.parts.indices where drawing.parts[index].stage == stage {
            add(drawing.parts[index].item, in: surroundings)
        }
    }

    @_optimize(speed)
    private mutating func add(_ item: DrawItem, in surroundings: Surroundings) {
        let bounds = item.bounds.offset(by: surroundings.origin).intersection(surroundings.visible)
        guard !bounds.isEmpty else { return }
        var placed = item
        placed.move(by: surroundings.origin)
        if placed.core.contains(bounds) { placed.isShaped = false }
        placed.core = placed.core.intersection(Core(bounds)).intersection(surroundings.core)
        (placed.bounds, placed.opacity) = (bounds, surroundings.opacity)
        // Each item costs time in every band, so those that this one hides altogether are dropped.
        if openGroups == 0 && bounds == area && placed.core.contains(area) { items.removeAll(keepingCapacity: true) }
        items.append(placed)
    }

    private mutating func beginGroup() -> Int {
        openGroups += 1
        items.append(DrawItem(bounds: .empty, mark: marks.beginGroup))
        return items.count - 1
    }

    /// Fits the group's first item around its contents and gives its bounds, or drops the group if it is empty.
    private mutating func closeGroup(from begin: Int, core: Core) -> PixelRect? {
        openGroups -= 1
        var bounds = PixelRect.empty
        for index in begin..<items.count { bounds = bounds.union(items[index].bounds) }
        guard !bounds.isEmpty else {
            items.removeLast(items.count - begin)
            return nil
        }
        items[begin].bounds = bounds
        items[begin].core = core
        return bounds
    }
}
