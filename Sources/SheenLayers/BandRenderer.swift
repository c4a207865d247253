import SheenKernels
import SheenRaster
import SheenText

/// Draws a display list into a surface, a cache-sized band at a time.
///
/// 1. Each item gets its stencil, and the largest block that a later opaque item will cover.
/// 2. For each band, all items are composed in ordinary memory, skipping what is covered.
/// 3. The band is turned, converted and written to the surface, which is never read.
///
/// A group is drawn in place. Its backdrop is saved first and blended back afterwards, but only where the group is
/// not solid, so a rounded clip costs its corners and no more.
final class BandRenderer {
    private struct Step {
        var item: Int
        var stencil: Stencil?
        var covered: PixelRect = .empty
    }

    /// 96 KiB: with the scratch that goes with it, a band stays in a small CPU's second-level cache.
    private static var bandPixels: Int { 24 * 1024 }
    /// A sideways band is read by columns, so it is a tile. Its width is no power of two, or a column would crowd
    /// into a few cache sets.
    private static var sidewaysRows: Int { 80 }

    var kernels: Kernels = .best
    private let stencils: StencilCache = StencilCache()
    private let scratch: Canvas.Scratch = Canvas.Scratch()
    /// The band itself, then one for each open group or mask.
    private var storages: [PlaneStorage<UInt32>] = []
    private var steps: [Step] = []
    /// Backdrops of open groups, and the canvases that masks have taken the place of.
    private var saved: [Canvas] = []

    /// `region` is in the picture's coordinates, before rotation.
    func render(_ list: DisplayList, region: Region, into surface: Surface, rotation: Rotation) {
        let size: PixelSize = rotation.apply(to: surface.size)
        stencils.beginFrame()
        for rect in region {
            let area: PixelRect = rect.intersection(PixelRect(size: size))
            guard !area.isEmpty else { continue }
            plan(list.items, for: area)
            let target: PixelRect = rotation.apply(to: area, in: size)
            let rows: Int = rotation.isSideways ? Self.sidewaysRows : max(1, Self.bandPixels / target.width)
            let columns: Int = rotation.isSideways ? Self.bandPixels / rows / 16 * 16 : target.width
            for y in stride(from: target.minY, to: target.maxY, by: rows) {
                for x in stride(from: target.minX, to: target.maxX, by: columns) {
                    let block: PixelRect = PixelRect(x: x, y: y, width: columns, height: rows).intersection(target)
                    let band: Canvas = canvas(at: rotation.inverse.apply(to: block, in: surface.size), depth: 0)
                    compose(list.items, into: band)
                    surface.write(band.plane, at: block, rotation: rotation, kernels: kernels)
                }
            }
        }
    }

    private func plan(_ items: [DrawItem], for area: PixelRect) {
        steps.removeAll(keepingCapacity: true)
        for index in items.indices where items[index].bounds.intersects(area) {
            var step: Step = Step(item: index)
            switch items[index].action {
            case .fill(let shape?, _), .endGroup(let shape?): step.stencil = stencils.stencil(for: shape)
            default: break
            }
            if case .fill = items[index].action, items[index].core.intersects(area) {
                let core: PixelRect = items[index].core.intersection(area)
                for earlier in steps.indices {
                    let covered: PixelRect = core.intersection(items[steps[earlier].item].bounds)
                    if covered.area > steps[earlier].covered.area { steps[earlier].covered = covered }
                }
            }
            steps.append(step)
        }
    }

    private func compose(_ items: [DrawItem], into band: Canvas) {
        var current: Canvas = band
        for step in steps {
            let area: PixelRect = items[step.item].bounds.intersection(band.bounds)
            guard !area.isEmpty else { continue }
            let (core, opacity): (PixelRect, UInt8) = (items[step.item].core, items[step.item].opacity)
            switch items[step.item].action {
            case .fill(_, let shader):
                area.forEachPart(outside: step.covered) {
                    current.fill($0, with: shader, through: step.stencil, opacity: opacity)
                }
            case .text(let block, let placement, let color):
                area.forEachPart(outside: step.covered) { draw(block, placement, color, opacity, in: $0, on: current) }
            case .beginGroup:
                let backdrop: Canvas = canvas(at: area, depth: saved.count + 1)
                area.forEachPart(outside: core) { backdrop.copy($0, from: current) }
                saved.append(backdrop)
            case .endGroup:
                let backdrop: Canvas = saved.removeLast()
                area.forEachPart(outside: core) {
                    current.restore($0, from: backdrop, outside: step.stencil, opacity: opacity)
                }
            case .beginMask:
                saved.append(current)
                current = canvas(at: area, depth: saved.count)
                current.clear(area, to: 0)
            case .endMask:
                let mask: Canvas = current
                current = saved.removeLast()
                current.restore(area, from: saved.removeLast(), outsideAlphaOf: mask)
            }
        }
    }

    private func draw(
        _ block: TextBlock, _ placement: Transform, _ color: UInt32, _ opacity: UInt8, in area: PixelRect,
        on canvas: Canvas
    ) {
        // The area in the block's own pixels, where most glyphs can be passed over by comparing integers.
        let size: Size = Size(
            width: Double(area.width) / placement.scale, height: Double(area.height) / placement.scale)
        let wanted: PixelRect = Rect(origin: placement.undo(area.rect.origin), size: size).inset(by: -1).pixels
        for line in block.lines where line.bounds.intersects(wanted) {
            for glyph in line.glyphs where glyph.frame.intersects(wanted) {
                canvas.fill(
                    area, with: color, through: glyph.bitmap, over: placement.apply(to: glyph.frame.rect),
                    opacity: opacity)
            }
        }
    }

    private func canvas(at bounds: PixelRect, depth: Int) -> Canvas {
        while storages.count <= depth { storages.append(PlaneStorage(capacity: Self.bandPixels)) }
        return Canvas(
            storages[depth].plane(width: bounds.width, height: bounds.height), at: bounds, scratch: scratch,
            kernels: kernels)
    }
}
