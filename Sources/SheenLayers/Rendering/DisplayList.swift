import SheenBase
import SheenRaster
import SheenText
import SheenValues

/// A layer tree flattened into the steps that draw it.
struct DisplayList {
    /// What the enclosing layers do to a layer.
    struct Surroundings {
        var transform: Transform
        var visible: PixelRect
        /// The area in which no enclosing group fades or clips what is drawn.
        var core: Core
    }

    var items: [DrawItem] = []
    /// The combined rotation of the current layer and its ancestors, applied after its transform. Nil if none is
    /// rotated.
    private(set) var turn: Matrix?
    let prerenderer: Prerenderer
    private(set) var pixelsPerPoint: Double

    init(_ prerenderer: Prerenderer, pixelsPerPoint: Double = 1) {
        self.prerenderer = prerenderer
        self.pixelsPerPoint = pixelsPerPoint
    }

    mutating func rebuild(from root: Layer, size: PixelSize, scale: Double) {
        let screen = PixelRect(size: size)
        items.removeAll(keepingCapacity: true)
        prerenderer.beginFrame()
        pixelsPerPoint = scale
        add(
            root,
            in: Surroundings(transform: Transform(scale: scale, offset: .zero), visible: screen, core: Core(screen)))
        // Skip the black background if the first item hides it, as in most scenes: each item costs time in every band.
        if items.first?.hides(screen) == true { return }
        items.insert(DrawItem(bounds: screen, action: .fill(.color(Color.black.pixel))), at: 0)
    }

    private mutating func add(_ layer: Layer, in outer: Surroundings) {
        guard !layer.isHidden, layer.hasShape || layer.hasInterior else { return }
        let opacity: UInt8 = Self.level(layer.opacity)
        var inner: Surroundings = outer
        inner.transform = outer.transform.after(layer.transform)
        guard opacity > 0, inner.transform.scale > 0 else { return }
        guard layer.rotationAngle != 0 || turn != nil else { return addWithMask(layer, opacity: opacity, in: inner) }
        addTurning(layer, opacity: opacity, from: outer.transform, in: inner)
    }

    private mutating func addTurning(_ layer: Layer, opacity: UInt8, from outer: Transform, in inner: Surroundings) {
        guard layer.rotationAngle.isFinite else { return }
        let outerTurn = turn
        defer { turn = outerTurn }
        if layer.rotationAngle.truncatingRemainder(dividingBy: 360) != 0 {
            let degrees = outer.isMirrored ? -layer.rotationAngle : layer.rotationAngle
            let own = Matrix(turning: degrees, about: outer.apply(to: layer.position))
            turn = outerTurn?.after(own) ?? own
        }
        if turn != nil && !layer.isOutlines { return addTurnedPicture(of: layer, opacity: opacity, in: inner) }
        addWithMask(layer, opacity: opacity, in: inner)
    }

    mutating func addWithMask(_ layer: Layer, opacity: UInt8, in outer: Surroundings) {
        guard let mask = layer.mask else { return addContents(of: layer, opacity: opacity, in: outer) }
        var inner: Surroundings = outer
        inner.core = .empty
        let begin: Int = beginGroup()
        addContents(of: layer, opacity: opacity, in: inner)
        guard let bounds = closeGroup(from: begin, core: .empty) else { return }
        inner.visible = bounds
        items.append(DrawItem(bounds: bounds, action: .beginMask))
        add(mask, in: inner)
        items.append(DrawItem(bounds: bounds, action: .endMask))
    }

    private mutating func addContents(of layer: Layer, opacity: UInt8, in outer: Surroundings) {
        guard layer.hasShape || opacity < 255 else { return addInterior(of: layer, in: outer) }
        var inner: Surroundings = outer
        if opacity < 255 { inner.core = .empty }
        let scale: Double = inner.transform.scale
        let outline = RoundedRect(
            inner.transform.apply(to: layer.bounds), radius: layer.cornerRadius * scale)
        let begin: Int? = opacity < 255 ? beginGroup() : nil

        if layer.hasShadow, let shadow = layer.shadow {
            let caster = RoundedRect(
                outline.rect.offset(by: inner.transform.apply(toShift: shadow.offset)), radius: outline.radius)
            add(Shape(caster, blur: shadow.radius * scale), shadow.fill, over: caster.rect, in: inner)
        }
        if let fill = layer.fill { add(Shape(outline), fill, over: outline.rect, in: inner) }
        if layer.clipsToBounds || layer.hasInnerShadow {
            clip(to: Shape(outline), in: inner) { list, clipped in
                if let shadow = layer.innerShadow { list.addInnerShadow(shadow, of: outline, in: clipped) }
                if layer.clipsToBounds { list.addInterior(of: layer, in: clipped) }
            }
        }
        if !layer.clipsToBounds { addInterior(of: layer, in: inner) }
        if layer.hasBorder, let border = layer.border, border.width > 0 {
            add(Shape(outline, thickness: border.width * scale), border.fill, over: outline.rect, in: inner)
        }

        guard let begin else { return }
        if items.count == begin + 2 {
            // A single item overlaps nothing, so it can take the opacity itself.
            items.remove(at: begin)
            items[begin].opacity = Self.level(Double(items[begin].opacity) / 255 * layer.opacity)
        } else if let bounds = closeGroup(from: begin, core: .empty) {
            items.append(DrawItem(bounds: bounds, opacity: opacity, action: .endGroup))
        }
    }

    private mutating func addInterior(of layer: Layer, in surroundings: Surroundings) {
        if let text = layer.text { add(text, in: surroundings) }
        if let layer = layer.asPathLayer { addPath(of: layer, in: surroundings) }
        for sublayer in layer.sublayers { add(sublayer, in: surroundings) }
    }

    private mutating func addInnerShadow(_ shadow: Shadow, of outline: RoundedRect, in surroundings: Surroundings) {
        let scale: Double = surroundings.transform.scale
        let width: Double = (shadow.ringWidth ?? 3 * shadow.radius + shadow.offset.length + 1) * scale
        let shift = surroundings.transform.apply(toShift: shadow.offset)
        let hole = RoundedRect(outline.rect.offset(by: shift), radius: outline.radius)
        add(
            Shape(hole.inset(by: -width), thickness: width, blur: shadow.radius * scale), shadow.fill,
            over: outline.rect, in: surroundings)
    }

    private mutating func add(_ shape: Shape, _ fill: Fill, over rect: Rect, in surroundings: Surroundings) {
        guard turn == nil else { return addTurned(shape, fill, in: surroundings) }
        var bounds: PixelRect = shape.bounds.intersection(surroundings.visible)
        guard !bounds.isEmpty else { return }
        let solid = shape.core
        let shader: Shader = fill.shader(over: rect, isMirrored: surroundings.transform.isMirrored)
        if case .gradient(let gradient) = shader { bounds = gradient.visiblePart(of: bounds) }
        if case .color(0) = shader { return }
        guard !bounds.isEmpty else { return }
        let core: Core =
            shader.isOpaque ? solid.intersection(Core(bounds)).intersection(surroundings.core) : .empty
        items.append(
            DrawItem(bounds: bounds, core: core, shape: solid.contains(bounds) ? nil : shape, action: .fill(shader)))
    }

    private mutating func add(_ text: PlacedText, in surroundings: Surroundings) {
        var placement = Transform(
            scale: surroundings.transform.scale / pixelsPerPoint,
            offset: surroundings.transform.apply(to: text.frame).origin)
        if placement.scale == 1 {
            // At their own size, glyphs stay crisp by keeping to whole pixels.
            placement.offset = Point(
                x: (placement.offset.x + 1e-6).nearestWhole, y: (placement.offset.y + 1e-6).nearestWhole)
        }
        let ink = text.block.ink(within: placement.undo(surroundings.visible.rect))
        let bounds: PixelRect = placement.apply(to: ink.bounds.rect).pixels.intersection(surroundings.visible)
        guard !bounds.isEmpty else { return }
        items.append(DrawItem(bounds: bounds, action: .text(ink, placement, color: text.color.pixel)))
    }

    private mutating func clip(
        to shape: Shape, in outer: Surroundings, _ addItems: (inout DisplayList, Surroundings) -> Void
    ) {
        let core = shape.core
        let inner = Surroundings(
            transform: outer.transform, visible: outer.visible.intersection(shape.bounds),
            core: outer.core.intersection(core))
        guard !inner.visible.isEmpty else { return }
        guard !core.contains(inner.visible) else { return addItems(&self, inner) }
        let begin: Int = beginGroup()
        addItems(&self, inner)
        guard let bounds = closeGroup(from: begin, core: core) else { return }
        if core.contains(bounds) {
            items.remove(at: begin)
        } else {
            items.append(DrawItem(bounds: bounds, core: core, shape: shape, action: .endGroup))
        }
    }

    private mutating func beginGroup() -> Int {
        items.append(DrawItem(bounds: .empty, action: .beginGroup))
        return items.count - 1
    }

    /// Fits the group's first item around its contents and gives its bounds, or drops the group if it is empty.
    private mutating func closeGroup(from begin: Int, core: Core) -> PixelRect? {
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

    private static func level(_ opacity: Double) -> UInt8 { UInt8(opacity.clamped(to: 0...1) * 255 + 0.5) }
}
