import SheenBase
import SheenRaster
import SheenText
import SheenValues

/// Brings up to date the items that a layer draws by itself, which are its shadows, glass, fill, text, path and border,
/// and its clip. It adds to the damage where they differ from before.
///
/// Under a rotation, outlines are turned before they are rasterized, and so stay sharp.
struct PartMaker {
    /// What all parts of a scene are made with.
    final class Tools {
        let rasterizer: PathRasterizer = PathRasterizer()
        var pixelsPerPoint: Double = 1
        #if !Lean
            /// Whether some drawing may have a `Glass`.
            var mayHaveGlass: Bool = false
        #endif
    }

    private let drawing: Drawing
    private var view: Drawing.View
    private let tools: Tools
    private let damage: Damage
    private let place: Damage.Place
    private var stage: Drawing.Stage = .background
    /// How many parts have been made.
    private var count: Int = 0

    init(for drawing: Drawing, view: Drawing.View, tools: Tools, damage: Damage, at place: Damage.Place) {
        (self.drawing, self.view, self.tools, self.damage, self.place) = (drawing, view, tools, damage, place)
        drawing.dependsOnSight = view.turn != nil
    }

    /// Gives the change of the clip, whose damage depends on what is clipped.
    @_optimize(speed)
    mutating func makeParts(of layer: Layer) -> ClipChange? {
        let scale = view.transform.scale
        let outline = RoundedRect(view.transform.apply(to: layer.bounds), radius: layer.cornerRadius * scale)
        let isClipped = layer.clipsToBounds || layer.hasInnerShadow
        let clipChange = setClip(to: isClipped ? Shape(outline) : nil, includesInterior: layer.clipsToBounds)

        if layer.hasShadow, let shadow = layer.shadow {
            let caster = RoundedRect(
                outline.rect.offset(by: view.transform.apply(toShift: shadow.offset)), radius: outline.radius)
            add(Shape(caster, blur: shadow.radius * scale), shadow.fill, over: caster.rect)
        }
        #if !Lean
            if layer.backdropBlur > 0 || drawing.glass != nil {
                addGlass(in: outline, sigma: layer.backdropBlur * scale)
            }
        #endif
        if let fill = layer.fill { add(Shape(outline), fill, over: outline.rect) }
        stage = .innerShadow
        if layer.hasInnerShadow, let shadow = layer.innerShadow { addInnerShadow(shadow, of: outline) }
        stage = .interior
        if layer.clipsToBounds, let clip = drawing.clip { view.visible = view.visible.intersection(clip.item.bounds) }
        if let text = layer.text { add(text) }
        if let layer = layer.asPathLayer { addPath(of: layer) }
        stage = .border
        if layer.hasBorder, let border = layer.border, border.width > 0 {
            add(Shape(outline, thickness: border.width * scale), border.fill, over: outline.rect)
        }
        removeOtherParts()
        return clipChange
    }

    /// Makes a turned picture the only part.
    mutating func makePart(showing picture: TurnedImage?) -> ClipChange? {
        #if !Lean
            drawing.glass = nil
        #endif
        stage = .interior
        if let picture { add(.fill(.turnedImage(picture)), bounds: picture.bounds) }
        removeOtherParts()
        return setClip(to: nil, includesInterior: false)
    }

    private func setClip(to shape: Shape?, includesInterior: Bool) -> ClipChange? {
        let anywhere = ClipChange(area: Drawing.everywhere, unchanged: .empty)
        guard let shape else { return drawing.clip.take().map { _ in anywhere } }
        let (bounds, core) = (shape.bounds, shape.core)
        guard let clip = drawing.clip, clip.includesInterior == includesInterior, let old = clip.item.mark.shape
        else {
            let item = DrawItem(bounds: bounds, core: core, isShaped: true, mark: Mark(.endGroup, shape: shape))
            drawing.clip = Drawing.Clip(item, includesInterior: includesInterior)
            return anywhere
        }
        guard shape != old else { return nil }
        let either = bounds.union(clip.item.bounds)
        let both = shape.middle(sharedWith: old) ?? core.intersection(clip.item.core).largestBlock(in: either)
        (clip.item.bounds, clip.item.core) = (bounds, core)
        Mark.update(&clip.item.mark, to: nil, shape: shape)
        return ClipChange(area: either, unchanged: both)
    }

    /// Puts an item in the place of the next old part.
    @_optimize(speed)
    private mutating func add(_ action: Mark.Action, bounds: PixelRect, core: Core = .empty, shape: Shape? = nil) {
        guard !bounds.isEmpty else { return }
        defer { count += 1 }
        guard count < drawing.parts.count else {
            let item = DrawItem(bounds: bounds, core: core, isShaped: shape != nil, mark: Mark(action, shape: shape))
            drawing.parts.append(Drawing.Part(stage: stage, item: item))
            return damage.add(bounds, at: place)
        }
        replace(&drawing.parts[count], with: action, bounds: bounds, core: core, shape: shape)
    }

    @inline(__always)
    private func replace(
        _ part: inout Drawing.Part, with action: Mark.Action, bounds: PixelRect, core: Core, shape: Shape?
    ) {
        let (isSameAction, isInPlace) = (
            action == part.item.mark.action, part.stage == stage && part.item.origin == .zero
        )
        if isSameAction && isInPlace && bounds == part.item.bounds && shape == part.item.mark.shape { return }
        if isInPlace, let changed = action.changedPart(ofPath: part.item.mark.action) {
            damage.add(changed, at: place)
        } else {
            let isSamePaint = isSameAction && (isInPlace || (part.stage == stage && action.isColor))
            damage.add(from: part.item, to: bounds, shape: shape, isSamePaint: isSamePaint, at: place)
        }
        (part.stage, part.item.origin, part.item.isShaped) = (stage, .zero, shape != nil)
        (part.item.bounds, part.item.core) = (bounds, core)
        Mark.update(&part.item.mark, to: isSameAction ? nil : action, shape: shape)
    }

    private func removeOtherParts() {
        while drawing.parts.count > count { damage.add(drawing.parts.removeLast().item.bounds, at: place) }
    }

    #if !Lean
        /// The part shows the picture that it had. A `GlassUpdater` brings that up to date.
        private mutating func addGlass(in outline: RoundedRect, sigma: Double) {
            let shape = Shape(outline)
            let (bounds, solid) = (shape.bounds, shape.core)
            guard sigma >= BlurredPicture.sigmas.lowerBound, view.turn == nil, !bounds.isEmpty else {
                drawing.glass = nil
                return
            }
            let glass = drawing.glass ?? Glass()
            (glass.sigma, glass.part) = (sigma.clamped(to: BlurredPicture.sigmas), count)
            (drawing.glass, tools.mayHaveGlass) = (glass, true)
            add(
                .fill(glass.shader), bounds: bounds, core: glass.shader.isOpaque ? solid : .empty,
                shape: solid.contains(bounds) ? nil : shape)
        }
    #endif

    private mutating func addInnerShadow(_ shadow: Shadow, of outline: RoundedRect) {
        let scale = view.transform.scale
        let width = (shadow.ringWidth ?? 3 * shadow.radius + shadow.offset.length + 1) * scale
        let hole = RoundedRect(
            outline.rect.offset(by: view.transform.apply(toShift: shadow.offset)), radius: outline.radius)
        let ring = Shape(hole.inset(by: -width), thickness: width, blur: shadow.radius * scale)
        add(ring, shadow.fill, over: outline.rect)
    }

    private mutating func add(_ shape: Shape, _ fill: Fill, over rect: Rect) {
        if let turn = view.turn { return addTurned(shape, fill, by: turn) }
        let shader = fill.shader(over: rect, isMirrored: view.transform.isMirrored)
        if case .color(0) = shader { return }
        var bounds = shape.bounds
        if stage == .innerShadow, let clip = drawing.clip { bounds = bounds.intersection(clip.item.bounds) }
        if case .gradient(let gradient) = shader { bounds = gradient.visiblePart(of: bounds) }
        let solid = shape.core
        add(
            .fill(shader), bounds: bounds, core: shader.isOpaque ? solid : .empty,
            shape: solid.contains(bounds) ? nil : shape)
    }

    /// Adds a shape as a rotated path. The shape must have no blur.
    private mutating func addTurned(_ shape: Shape, _ fill: Fill, by turn: Matrix) {
        guard !shape.outline.rect.isEmpty else { return }
        var path = Path(shape.outline.rect, cornerRadius: shape.outline.radius)
        if let hole = shape.hole { path.append(Path(hole.rect, cornerRadius: hole.radius)) }
        // The shape is symmetric, so mirroring it changes only the direction of its gradient.
        let mirror = Transform(scale: 1, offset: Point(x: 2 * shape.outline.rect.center.x, y: 0), isMirrored: true)
        let matrix = view.transform.isMirrored ? turn.after(mirror.matrix) : turn
        add(Figure(path, .fill(.evenOdd), matrix: matrix, clip: view.visible), fill)
    }

    private mutating func addPath(of layer: PathLayer) {
        let matrix = (view.turn ?? .identity).after(view.transform.matrix)
        if let fill = layer.pathFill {
            add(Figure(layer.path, .fill(layer.fillRule), matrix: matrix, clip: view.visible), fill)
        }
        if let stroke = layer.stroke {
            let style = Figure.Style.stroke(Figure.Pen(stroke), from: layer.strokeStart, to: layer.strokeEnd)
            add(Figure(layer.path, style, matrix: matrix, clip: view.visible), stroke.fill)
        }
    }

    /// An unchanged figure gets the same coverage as before, and so causes no damage.
    private mutating func add(_ figure: Figure, _ fill: Fill) {
        drawing.dependsOnSight = true
        let last = count < drawing.parts.count ? drawing.parts[count].item.mark.action.coverage : nil
        guard let coverage = tools.rasterizer.coverage(of: figure, after: last) else { return }
        let shader = fill.shader(over: figure.paintedArea, matrix: figure.matrix)
        add(.path(coverage, shader), bounds: coverage.bounds)
    }

    private mutating func add(_ text: PlacedText) {
        var placement = Transform(
            scale: view.transform.scale / tools.pixelsPerPoint, offset: view.transform.apply(to: text.frame).origin)
        if placement.scale == 1 {
            // At their own size, glyphs stay crisp by keeping to whole pixels. The margin is for errors in a half.
            placement.offset = Point(
                x: (placement.offset.x + 0.5001).rounded(.down), y: (placement.offset.y + 0.5001).rounded(.down))
        }
        let ink = text.block.ink(within: placement.undo(view.visible.rect))
        if ink.lines.count < text.block.lineCount { drawing.dependsOnSight = true }
        #if !Lean
            if text.block.hasSpans {
                for (paint, part) in ink.parts {
                    let bounds = placement.apply(to: part.bounds.rect).pixels
                    add(.text(part, placement, color: text.color(of: paint).pixel), bounds: bounds)
                }
                return
            }
        #endif
        add(.text(ink, placement, color: text.color.pixel), bounds: placement.apply(to: ink.bounds.rect).pixels)
    }
}

/// Where a change of clip may reveal or hide something: within `area`, but not in `unchanged`.
struct ClipChange {
    let area: PixelRect
    let unchanged: PixelRect
}

extension Mark.Action {
    fileprivate var isColor: Bool { if case .fill(.color) = self { true } else { false } }
    fileprivate var coverage: PathCoverage? { if case .path(let coverage, _) = self { coverage } else { nil } }

    /// Around the pixels in which two paths of the same paint differ, such as the end of a gauge's arc.
    fileprivate func changedPart(ofPath other: Mark.Action) -> PixelRect? {
        guard case .path(let coverage, let shader) = self, case .path(let otherCoverage, shader) = other else {
            return nil
        }
        return coverage.difference(from: otherCoverage)
    }
}

extension Layer {
    /// Whether all that it draws by itself is outlines, filled with colours and gradients.
    final var isOutlines: Bool {
        let hasPicture =
            fill?.isImage == true || border?.fill.isImage == true || asPathLayer?.pathFill?.isImage == true
            || asPathLayer?.stroke?.fill.isImage == true
        return !hasPicture && text == nil && mask == nil && !clipsToBounds && !hasShadow && !hasInnerShadow
    }
}
