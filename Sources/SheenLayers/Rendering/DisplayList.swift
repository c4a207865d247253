import SheenRaster
import SheenSystem
import SheenText

/// One step of drawing, in pixels. It holds everything that its result depends on, so equal items draw alike.
struct DrawItem: Equatable {
    enum Action: Equatable {
        /// With no shape, all of the bounds.
        case fill(Shape?, Shader)
        case text(TextBlock, Transform, color: UInt32)
        /// Saves the backdrop, except in the core.
        case beginGroup
        /// Brings the backdrop back outside the shape, and in part inside it if the group is translucent.
        case endGroup(Shape?)
        /// Until `endMask`, items draw the group's mask.
        case beginMask
        /// Ends the group by bringing the backdrop back outside the mask.
        case endMask

        /// Apart from any shape's ends.
        var isEvenAlongRows: Bool {
            switch self {
            case .fill(_, let shader): shader.isEvenAlongRows
            case .text: false
            default: true
            }
        }
    }

    /// Nothing outside them is touched.
    var bounds: PixelRect
    /// For a fill, where it hides all earlier items. For a group, what it leaves as drawn.
    var core: Core = .empty
    var opacity: UInt8 = 255
    var action: Action
}

/// A layer tree flattened into the steps that draw it.
struct DisplayList {
    /// What the enclosing layers do to a layer.
    private struct Surroundings {
        var transform: Transform
        var visible: PixelRect
        /// Where no enclosing group weakens what is drawn.
        var core: Core
    }

    private(set) var items: [DrawItem] = []
    private var pixelsPerPoint: Double = 1

    mutating func rebuild(from root: Layer, size: PixelSize, scale: Double) {
        let screen = PixelRect(size: size)
        items.removeAll(keepingCapacity: true)
        items.append(DrawItem(bounds: screen, action: .fill(nil, .color(Color.black.pixel))))
        pixelsPerPoint = scale
        add(
            root,
            in: Surroundings(transform: Transform(scale: scale, offset: .zero), visible: screen, core: Core(screen)))
    }

    /// Adds every pixel in which this list's picture may differ from the older one's.
    ///
    /// Items that both lists have, in the same order, draw alike; so a pixel that only such items touch is unchanged.
    func addDamage(since older: DisplayList, to damage: inout Region) {
        var next = 0
        for item in items {
            guard let match = older.items[next...].firstIndex(where: { $0.bounds == item.bounds && $0 == item }) else {
                damage.add(item.bounds)
                continue
            }
            for skipped in older.items[next..<match] { damage.add(skipped.bounds) }
            next = match + 1
        }
        for skipped in older.items[next...] { damage.add(skipped.bounds) }
    }

    private mutating func add(_ layer: Layer, in outer: Surroundings) {
        let opacity: UInt8 = Self.level(layer.opacity)
        var inner: Surroundings = outer
        inner.transform = outer.transform.after(layer.transform)
        guard !layer.isHidden, opacity > 0, inner.transform.scale > 0 else { return }
        guard let mask = layer.mask else { return addContents(of: layer, opacity: opacity, in: inner) }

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
        var inner: Surroundings = outer
        if opacity < 255 { inner.core = .empty }
        let scale: Double = inner.transform.scale
        let outline = RoundedRect(
            inner.transform.apply(to: layer.bounds), radius: layer.cornerRadius * scale)
        let shape = Shape(outline)
        let begin: Int? = opacity < 255 ? beginGroup() : nil

        if let shadow = layer.shadow {
            let caster = RoundedRect(
                outline.rect.offset(by: shadow.offset * scale), radius: outline.radius)
            add(Shape(caster, blur: shadow.radius * scale), shadow.fill, over: caster.rect, in: inner)
        }
        if let fill = layer.fill { add(shape, fill, over: outline.rect, in: inner) }
        if layer.clipsToBounds || layer.innerShadow != nil {
            clip(to: shape, in: inner) { list, clipped in
                if let shadow = layer.innerShadow { list.addInnerShadow(shadow, of: outline, in: clipped) }
                if layer.clipsToBounds { list.addInterior(of: layer, in: clipped) }
            }
        }
        if !layer.clipsToBounds { addInterior(of: layer, in: inner) }
        if let border = layer.border, border.width > 0 {
            add(Shape(outline, thickness: border.width * scale), border.fill, over: outline.rect, in: inner)
        }

        guard let begin else { return }
        if items.count == begin + 2 {
            // A single item overlaps nothing, so it can take the opacity itself.
            items.remove(at: begin)
            items[begin].opacity = Self.level(Double(items[begin].opacity) / 255 * layer.opacity)
        } else if let bounds = closeGroup(from: begin, core: .empty) {
            items.append(DrawItem(bounds: bounds, opacity: opacity, action: .endGroup(nil)))
        }
    }

    private mutating func addInterior(of layer: Layer, in surroundings: Surroundings) {
        if let text = layer.text { add(text, in: surroundings) }
        for sublayer in layer.sublayers { add(sublayer, in: surroundings) }
    }

    private mutating func addInnerShadow(_ shadow: Shadow, of outline: RoundedRect, in surroundings: Surroundings) {
        let scale: Double = surroundings.transform.scale
        let width: Double = (shadow.ringWidth ?? 3 * shadow.radius + shadow.offset.length + 1) * scale
        let hole = RoundedRect(outline.rect.offset(by: shadow.offset * scale), radius: outline.radius)
        add(
            Shape(hole.inset(by: -width), thickness: width, blur: shadow.radius * scale), shadow.fill,
            over: outline.rect, in: surroundings)
    }

    private mutating func add(_ shape: Shape, _ fill: Fill, over rect: Rect, in surroundings: Surroundings) {
        var bounds: PixelRect = shape.bounds.intersection(surroundings.visible)
        guard !bounds.isEmpty else { return }
        let shader: Shader = fill.shader(over: rect)
        if case .gradient(let gradient) = shader { bounds = gradient.visiblePart(of: bounds) }
        guard !bounds.isEmpty, shader != .color(0) else { return }
        let core: Core =
            shader.isOpaque ? shape.core.intersection(Core(bounds)).intersection(surroundings.core) : .empty
        items.append(
            DrawItem(bounds: bounds, core: core, action: .fill(shape.core.contains(bounds) ? nil : shape, shader)))
    }

    private mutating func add(_ text: PlacedText, in surroundings: Surroundings) {
        var placement = Transform(
            scale: surroundings.transform.scale / pixelsPerPoint, offset: surroundings.transform.apply(to: text.origin))
        if placement.scale == 1 {
            // At their own size, glyphs stay crisp by keeping to whole pixels.
            placement.offset = Point(x: (placement.offset.x + 1e-6).rounded(), y: (placement.offset.y + 1e-6).rounded())
        }
        let bounds: PixelRect = placement.apply(to: text.block.bounds.rect).pixels.intersection(surroundings.visible)
        guard !bounds.isEmpty else { return }
        items.append(DrawItem(bounds: bounds, action: .text(text.block, placement, color: text.color.pixel)))
    }

    private mutating func clip(
        to shape: Shape, in outer: Surroundings, _ addItems: (inout DisplayList, Surroundings) -> Void
    ) {
        let inner = Surroundings(
            transform: outer.transform, visible: outer.visible.intersection(shape.bounds),
            core: outer.core.intersection(shape.core))
        guard !inner.visible.isEmpty else { return }
        let begin: Int = beginGroup()
        addItems(&self, inner)
        guard let bounds = closeGroup(from: begin, core: shape.core) else { return }
        if shape.core.contains(bounds) {
            items.remove(at: begin)
        } else {
            items.append(DrawItem(bounds: bounds, core: shape.core, action: .endGroup(shape)))
        }
    }

    private mutating func beginGroup() -> Int {
        items.append(DrawItem(bounds: .empty, action: .beginGroup))
        return items.count - 1
    }

    /// Fits the group's first item around its contents and gives its bounds, or drops the group if it is empty.
    private mutating func closeGroup(from begin: Int, core: Core) -> PixelRect? {
        let bounds: PixelRect = items[begin...].reduce(.empty) { $0.union($1.bounds) }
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
