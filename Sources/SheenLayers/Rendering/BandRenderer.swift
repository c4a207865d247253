import SheenBase
import SheenKernels
import SheenRaster
import SheenText
import SheenValues

/// Draws a display list into a surface, a cache-sized band at a time.
///
/// 1. For each row of bands, each item gets the largest block that a later opaque item will cover.
/// 2. For each band, all items are composed in ordinary memory, skipping what is covered.
/// 3. The band is turned, converted and written to the surface, which is never read.
///
/// Most of a screen is "even": its pixels do not vary along a row. So are backgrounds, scrims, and the straight parts
/// of shapes and shadows. Where every item is even, eight columns are composed and then repeated, so such a stretch
/// costs little more than writing it.
///
/// A group is drawn in place. Its backdrop is saved first and blended back afterwards, but only where the group is
/// not solid, so a rounded clip costs its corners and no more.
final class BandRenderer {
    private struct Step {
        var item: Int
        var bounds: PixelRect
        var core: PixelRect
        var covered: PixelRect = .empty
        /// The columns between which the item is even along its rows.
        var even: Range<Int> = 0..<0
    }

    /// 96 KiB: with the scratch that goes with it, a band stays in a small CPU's second-level cache.
    private static var bandPixels: Int { 24 * 1024 }
    /// A band is at least eight columns wide.
    static var tallestStrip: Int { bandPixels / 8 }

    var kernels: Kernels
    private let scratch: Band.Scratch = Band.Scratch()
    /// Pixel buffers: the first for the band itself, then one for each open group or mask.
    private var storages: [PlaneStorage<UInt32>] = []
    private var steps: [Step] = []
    private var columns: EvenColumns = EvenColumns()
    /// Backdrops of open groups, and the bands that masks have taken the place of.
    private var saved: [Band] = []

    init(kernels: Kernels = .best) { self.kernels = kernels }

    /// `strip` is in the list's coordinates, before rotation, and is not empty. The list must have its stencils.
    func render(_ list: DisplayList, in strip: PixelRect, to target: PaintTarget) {
        let (items, stencils) = (list.items, list.stencils)
        let hasPictures = plan(items.span, stencils.span, for: strip)
        findDetails(in: strip)
        let widest = Self.bandPixels / strip.height / 8 * 8
        var block = strip
        while block.minX < strip.maxX {
            let (width, isEven) = columns.nextBand(from: block.minX, widest: min(strip.maxX - block.minX, widest))
            block.maxX = block.minX + width
            if !hasPictures || !renderPictures(of: items.span, in: &block, of: strip, to: target) {
                renderBand(of: items.span, stencils.span, in: block, isEven: isEven, to: target)
            }
            block.minX = block.maxX
        }
    }

    private func renderBand(
        of items: Span<DrawItem>, _ stencils: Span<Stencil>, in block: PixelRect, isEven: Bool, to target: PaintTarget
    ) {
        var area = block
        if isEven { area.maxX = area.minX + 8 }
        let band = makeBand(at: area, depth: 0)
        if case .pixels = target { band.clear(area, to: 0) }
        compose(steps, of: items, stencils, into: band)
        target.write(band.plane, at: block, kernels: kernels, scratch: scratch)
    }

    /// Draws a block that shows only an opaque picture, or one that fades over another, straight from their memory.
    /// It widens the block as far as that holds, since memory is quickest in long runs. Returns false for any other block.
    private func renderPictures(
        of items: Span<DrawItem>, in block: inout PixelRect, of strip: PixelRect, to target: PaintTarget
    )
        -> Bool
    {
        guard let top = lastStep(before: steps.count, in: block), steps[top].bounds.contains(block),
            items[steps[top].item].stencil == nil
        else { return false }
        let opacity = items[steps[top].item].opacity
        guard let bottom = opacity == 255 ? top : lastStep(before: top, in: block), steps[bottom].core.contains(block)
        else { return false }

        var wide = block
        wide.maxX = min(steps[top].bounds.maxX, steps[bottom].core.maxX)
        for index in bottom + 1..<steps.count where index != top && steps[index].bounds.intersects(wide) {
            wide.maxX = steps[index].bounds.minX
        }
        if wide.maxX < strip.maxX { wide.maxX -= wide.width & 7 }
        guard var front = items[steps[top].item].opaquePixels(in: wide) else { return false }
        guard opacity < 255 else {
            block = wide
            target.write(front.plane, turnedBy: front.rotation, at: block, kernels: kernels, scratch: scratch)
            return true
        }
        let direct = front.rotation == target.rotation ? target.words(in: wide) : nil
        if direct == nil {
            // The mixture goes through a band, and so can be no larger than one.
            front.plane = front.plane.part(front.rotation.apply(to: PixelRect(size: block.size), in: wide.size))
            wide = block
        }
        guard front.plane.width & 7 == 0, let back = items[steps[bottom].item].opaquePixels(in: wide),
            back.rotation == front.rotation
        else { return false }
        block = wide
        let mixed =
            direct
            ?? makeBand(at: PixelRect(x: 0, y: 0, width: front.plane.width, height: front.plane.height), depth: 0).plane
        kernels.run(.crossFade(CrossFade(from: back.plane, to: front.plane, level: opacity, into: mixed)))
        if direct == nil {
            target.write(mixed, turnedBy: front.rotation, at: block, kernels: kernels, scratch: scratch)
        }
        return true
    }

    @inline(__always)
    private func lastStep(before end: Int, in block: PixelRect) -> Int? {
        for index in (0..<end).reversed() where steps[index].bounds.intersects(block) { return index }
        return nil
    }

    @_optimize(speed)
    private func findDetails(in strip: PixelRect) {
        guard columns.begin(strip.minX..<strip.maxX) else { return }
        for step in steps where step.covered != step.bounds {
            // Columns in which the item is covered from top to bottom need no marking.
            let hidden: PixelRect = step.covered.height == step.bounds.height ? step.covered : .empty
            @inline(__always) func markUnlessHidden(from start: Int, to end: Int) {
                guard !hidden.isEmpty else { return columns.markDetail(from: start, to: end) }
                if start < hidden.minX { columns.markDetail(from: start, to: min(end, hidden.minX)) }
                if end > hidden.maxX { columns.markDetail(from: max(start, hidden.maxX), to: end) }
            }
            markUnlessHidden(from: step.bounds.minX, to: step.even.lowerBound)
            markUnlessHidden(from: step.even.upperBound, to: step.bounds.maxX)
        }
    }

    /// Makes the steps for a strip, and says whether any is an opaque picture.
    @_optimize(speed)
    private func plan(_ items: Span<DrawItem>, _ stencils: Span<Stencil>, for area: PixelRect) -> Bool {
        var hasPictures = false
        steps.removeAll(keepingCapacity: true)
        for index in items.indices where items[index].bounds.intersects(area) {
            let bounds: PixelRect = items[index].bounds.intersection(area)
            var step = Step(item: index, bounds: bounds, core: items[index].core.largestBlock(in: area))
            let columns: Range<Int> = bounds.minX..<bounds.maxX
            let kind = items[index].mark.kind
            hasPictures = hasPictures || kind == .picture
            step.even = kind == .evenFill || kind == .group ? columns : bounds.maxX..<bounds.maxX
            if !step.even.isEmpty, let stencil = items[index].stencil {
                step.even = stencils[Int(stencil)].evenColumns(in: bounds).clamped(to: columns)
            }
            if kind != .group, !step.core.isEmpty { Self.cover(&steps, with: step.core) }
            steps.append(step)
        }
        return hasPictures
    }

    @_optimize(speed)
    private static func cover(_ earlierSteps: inout [Step], with opaque: PixelRect) {
        var steps = earlierSteps.mutableSpan
        for index in steps.indices {
            let covered = opaque.intersection(steps[index].bounds)
            if covered.area > steps[index].covered.area { steps[index].covered = covered }
        }
    }

    @_optimize(speed)
    private func compose(_ plan: [Step], of items: Span<DrawItem>, _ stencils: Span<Stencil>, into band: Band) {
        var current: Band = band
        let steps = plan.span
        for index in steps.indices where steps[index].bounds.intersects(band.bounds) {
            let step = steps[index]
            let area: PixelRect = step.bounds.intersection(band.bounds)
            let core = step.core
            let opacity: UInt8 = items[step.item].opacity
            var stencil: Stencil? { if let index = items[step.item].stencil { stencils[Int(index)] } else { nil } }
            current.paintOrigin = items[step.item].origin
            switch items[step.item].mark.action {
            case .fill(let shader):
                area.forEachPart(outside: step.covered) {
                    current.fill($0, with: shader, through: stencil, opacity: opacity)
                }
            case .path(let coverage, let shader):
                if step.covered != step.bounds { current.fill(area, with: shader, through: coverage, opacity: opacity) }
            case .text(let ink, let placement, let color):
                area.forEachPart(outside: step.covered) { draw(ink, placement, color, opacity, in: $0, on: current) }
            case .kept:
                let item = items[step.item]
                area.forEachPart(outside: step.covered) { part in
                    guard let (pixels, rotation) = item.opaquePixels(in: part) else { return }
                    current.fill(part, withOpaque: pixels, turnedBy: rotation, opacity: opacity)
                }
            case .beginGroup:
                let backdrop: Band = makeBand(at: area, depth: saved.count + 1)
                area.forEachPart(outside: core) { backdrop.copy($0, from: current) }
                saved.append(backdrop)
            case .endGroup:
                let backdrop: Band = saved.removeLast()
                area.forEachPart(outside: core) {
                    current.restore($0, from: backdrop, outside: stencil, opacity: opacity)
                }
            case .beginMask:
                saved.append(current)
                current = makeBand(at: area, depth: saved.count)
                current.clear(area, to: 0)
            case .endMask:
                let mask: Band = current
                current = saved.removeLast()
                current.restore(area, from: saved.removeLast(), outsideAlphaOf: mask)
            }
        }
    }

    @_optimize(speed)
    private func draw(
        _ ink: TextInk, _ placement: Transform, _ color: UInt32, _ opacity: UInt8, in area: PixelRect,
        on band: Band
    ) {
        let local = area.offset(by: -band.paintOrigin)
        guard placement.scale != 1 else {
            let corner = PixelPoint(x: Int(rounding: placement.offset.x), y: Int(rounding: placement.offset.y))
            let wanted = local.offset(by: -corner)
            let lines = ink.lines
            for index in lines.indices where lines[index].bounds.intersects(wanted) {
                band.fill(area, with: color, through: lines[index].glyphs, at: corner, opacity: opacity)
            }
            return
        }
        // The area in the text block's coordinates, where most glyphs can be skipped by comparing integers.
        let wanted: PixelRect = placement.undo(local.rect).inset(by: -1).pixels
        for line in ink.lines where line.bounds.intersects(wanted) {
            for glyph in line.glyphs where glyph.frame.intersects(wanted) {
                band.fill(
                    area, with: color, through: glyph.coverage, over: placement.apply(to: glyph.frame.rect),
                    opacity: opacity)
            }
        }
    }

    private func makeBand(at bounds: PixelRect, depth: Int) -> Band {
        while storages.count <= depth { storages.append(PlaneStorage(capacity: Self.bandPixels)) }
        return Band(
            storages[depth].plane(width: bounds.width, height: bounds.height), at: bounds, scratch: scratch,
            kernels: kernels)
    }
}
