import SheenKernels
import SheenRaster
import SheenText
import SheenValues

/// Draws a display list into a surface, a cache-sized band at a time.
///
/// 1. For each row of bands, each item gets its stencil, and the largest block that a later opaque item will cover.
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
        var stencil: Stencil?
        var bounds: PixelRect
        var core: PixelRect
        var covered: PixelRect = .empty
        /// The columns between which the item is even along its rows.
        var even: Range<Int> = 0..<0
    }

    /// 96 KiB: with the scratch that goes with it, a band stays in a small CPU's second-level cache.
    private static var bandPixels: Int { 24 * 1024 }
    /// The height of a band. It is not a power of two, or the columns of a rotated band would map to a few cache sets.
    private static var bandRows: Int { 80 }
    /// A shorter even stretch is not worth a band of its own.
    private static var shortestStretch: Int { 96 }

    var kernels: Kernels = .best
    private let stencils: StencilCache = StencilCache()
    private let scratch: Band.Scratch = Band.Scratch()
    /// Pixel buffers: the first for the band itself, then one for each open group or mask.
    private var storages: [PlaneStorage<UInt32>] = []
    private var steps: [Step] = []
    /// For each eight columns of a row of bands, whether some item is not even there.
    private var isDetailed: [Bool] = []
    /// Backdrops of open groups, and the bands that masks have taken the place of.
    private var saved: [Band] = []

    /// `region` is in the picture's coordinates, before rotation.
    func render(_ list: DisplayList, region: Region, into surface: Surface, rotation: Rotation) {
        let size: PixelSize = rotation.apply(to: surface.size)
        stencils.beginFrame()
        for rect in region {
            render(list.items, area: rect.intersection(PixelRect(size: size))) { band, block in
                surface.write(band, at: rotation.apply(to: block, in: size), rotation: rotation, kernels: kernels)
            }
        }
    }

    /// Draws some rows of the picture into a surface that holds only those.
    func render(_ list: DisplayList, area: PixelRect, intoTopOf surface: Surface) {
        stencils.beginFrame()
        render(list.items, area: area) { band, block in
            surface.write(band, at: block.offset(x: 0, y: -area.minY), rotation: .upright, kernels: kernels)
        }
    }

    /// Draws items on a transparent background.
    func picture(of items: [DrawItem], in area: PixelRect) -> Image {
        stencils.beginFrame()
        return Image(validSize: area.size) { plane in
            render(items, area: area, startsClear: true) { band, block in
                let source: Blend.Source = band.width < block.width ? .pattern(band) : .image(band)
                kernels.run(
                    Blend(source, into: plane.part(block.offset(x: -area.minX, y: -area.minY)), .inside))
            }
        }
    }

    /// `write` gets each band, and the block of the picture that it stands for.
    private func render(
        _ items: [DrawItem], area: PixelRect, startsClear: Bool = false, write: (Plane<UInt32>, PixelRect) -> Void
    ) {
        guard !area.isEmpty else { return }
        for y in stride(from: area.minY, to: area.maxY, by: Self.bandRows) {
            let strip = PixelRect(x: area.minX, y: y, width: area.width, height: Self.bandRows).intersection(area)
            plan(items.span, for: strip)
            findDetails(in: strip)
            var x: Int = strip.minX
            while x < strip.maxX {
                let (width, isEven) = nextBand(from: x, in: strip)
                let block = PixelRect(x: x, y: y, width: width, height: strip.height)
                let band = makeBand(
                    at: isEven ? PixelRect(x: x, y: y, width: 8, height: strip.height) : block, depth: 0)
                if startsClear { band.clear(band.bounds, to: 0) }
                compose(steps, of: items.span, into: band)
                write(band.plane, block)
                x += width
            }
        }
    }

    private func findDetails(in strip: PixelRect) {
        isDetailed.removeAll(keepingCapacity: true)
        // The strip is too narrow for an even stretch.
        guard strip.width >= Self.shortestStretch else { return }
        isDetailed.append(contentsOf: repeatElement(false, count: strip.width / 8))
        /// Marks columns as detailed. An empty range is marked too, since the pixels on the two sides of an edge
        /// differ.
        func mark(from start: Int, to end: Int) {
            guard end > strip.minX, start < strip.maxX else { return }
            let cells: Range<Int> = (start - strip.minX) >> 3..<(max(end, start + 1) - strip.minX + 7) >> 3
            for cell in cells.clamped(to: isDetailed.indices) { isDetailed[cell] = true }
        }
        for step in steps where step.covered != step.bounds {
            // Columns in which the item is covered from top to bottom need no marking.
            let hidden: PixelRect = step.covered.height == step.bounds.height ? step.covered : .empty
            func markUnlessHidden(from start: Int, to end: Int) {
                guard !hidden.isEmpty else { return mark(from: start, to: end) }
                if start < hidden.minX { mark(from: start, to: min(end, hidden.minX)) }
                if end > hidden.maxX { mark(from: max(start, hidden.maxX), to: end) }
            }
            markUnlessHidden(from: step.bounds.minX, to: step.even.lowerBound)
            markUnlessHidden(from: step.even.upperBound, to: step.bounds.maxX)
        }
    }

    /// The width of the next band: an even stretch, or else as many columns as fit the cache before the next such
    /// stretch.
    private func nextBand(from x: Int, in strip: PixelRect) -> (width: Int, isEven: Bool) {
        let first: Int = (x - strip.minX) / 8
        let limit: Int = min(strip.maxX - x, Self.bandPixels / strip.height / 8 * 8)
        var start: Int = first
        while 8 * (start - first) < limit && start < isDetailed.count {
            let end: Int = isDetailed[start...].firstIndex(of: true) ?? isDetailed.count
            if 8 * (end - start) >= Self.shortestStretch {
                return (8 * (start == first ? end - start : start - first), start == first)
            }
            start = end + 1
        }
        return (limit, false)
    }

    @_optimize(speed)
    private func plan(_ items: Span<DrawItem>, for area: PixelRect) {
        steps.removeAll(keepingCapacity: true)
        for index in items.indices where items[index].bounds.intersects(area) {
            let bounds: PixelRect = items[index].bounds.intersection(area)
            var step = Step(item: index, bounds: bounds, core: items[index].core.largestBlock(in: area))
            if let shape = items[index].shape { step.stencil = stencils.stencil(for: shape.squared(within: area)) }
            let columns: Range<Int> = bounds.minX..<bounds.maxX
            step.even =
                items[index].action.isUniformAlongRows
                ? (step.stencil?.evenColumns ?? columns).clamped(to: columns) : columns.upperBound..<columns.upperBound
            if case .fill = items[index].action, !step.core.isEmpty { Self.cover(&steps, with: step.core) }
            steps.append(step)
        }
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
    private func compose(_ plan: [Step], of items: Span<DrawItem>, into band: Band) {
        var current: Band = band
        let steps = plan.span
        for index in steps.indices where steps[index].bounds.intersects(band.bounds) {
            let step = steps[index]
            let area: PixelRect = step.bounds.intersection(band.bounds)
            let core = step.core
            let opacity: UInt8 = items[step.item].opacity
            switch items[step.item].action {
            case .fill(let shader):
                area.forEachPart(outside: step.covered) {
                    current.fill($0, with: shader, through: step.stencil, opacity: opacity)
                }
            case .path(let coverage, let shader):
                if step.covered != step.bounds { current.fill(area, with: shader, through: coverage, opacity: opacity) }
            case .text(let ink, let placement, let color):
                area.forEachPart(outside: step.covered) { draw(ink, placement, color, opacity, in: $0, on: current) }
            case .beginGroup:
                let backdrop: Band = makeBand(at: area, depth: saved.count + 1)
                area.forEachPart(outside: core) { backdrop.copy($0, from: current) }
                saved.append(backdrop)
            case .endGroup:
                let backdrop: Band = saved.removeLast()
                area.forEachPart(outside: core) {
                    current.restore($0, from: backdrop, outside: step.stencil, opacity: opacity)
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
        // The area in the text block's coordinates, where most glyphs can be skipped by comparing integers.
        let wanted: PixelRect = placement.undo(area.rect).inset(by: -1).pixels
        for line in ink.lines where line.bounds.intersects(wanted) {
            for glyph in line.glyphs where glyph.frame.intersects(wanted) {
                band.fill(
                    area, with: color, through: glyph.bitmap, over: placement.apply(to: glyph.frame.rect),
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
