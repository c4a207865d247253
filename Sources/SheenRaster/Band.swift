import SheenBase
import SheenKernels
import SheenValues

/// Draws into one block of the screen. All coordinates are the screen's, and what falls outside the block is skipped.
package struct Band {
    /// Working memory, shared by the bands of one renderer.
    package final class Scratch {
        let pixels: PlaneStorage<UInt32> = PlaneStorage()
        let coverage: PlaneStorage<UInt8> = PlaneStorage()
        let turned: PlaneStorage<UInt32> = PlaneStorage()
        let indices: PlaneStorage<UInt32> = PlaneStorage()
        let patterns: PatternCache = PatternCache()
        let colors: ColorTable = ColorTable()

        package init() {}
    }

    package let plane: Plane<UInt32>
    package let bounds: PixelRect
    /// Where the coordinates of shaders, paths and glyphs start. Dithering follows those, so that what is moved by whole
    /// pixels keeps its bytes.
    package var paintOrigin: PixelPoint = .zero
    private let scratch: Scratch
    private let kernels: Kernels

    package init(_ plane: Plane<UInt32>, at bounds: PixelRect, scratch: Scratch, kernels: Kernels) {
        self.plane = plane
        self.bounds = bounds
        self.scratch = scratch
        self.kernels = kernels
    }

    /// Replaces pixels with a colour.
    package func clear(_ area: PixelRect, to pixel: UInt32) { blend(.color(pixel), area, .inside, .full, 255) }

    /// Draws the shader over `area`, through the stencil if there is one.
    @_optimize(speed)
    package func fill(_ area: PixelRect, with shader: Shader, through stencil: Stencil?, opacity: UInt8 = 255) {
        let area: PixelRect = area.intersection(bounds).intersection(stencil?.bounds ?? area)
        guard !area.isEmpty else { return }
        let mode: Blend.Mode = shader.isOpaque ? .inside : .over
        switch shader {
        case .color(let pixel):
            forEachBlock(of: stencil, in: area) { blend(.color(pixel), $0, mode, $1, opacity) }
        case .gradient(let gradient) where gradient.isVertical:
            let rows = bounds.minY - paintOrigin.y..<bounds.maxY - paintOrigin.y
            let patterns = scratch.patterns.patterns(of: gradient, in: rows, kernels: kernels)
            forEachBlock(of: stencil, in: area) { block, coverage in
                let pattern: Plane<UInt32> = patterns.part(
                    x: (block.minX - paintOrigin.x) & 7, y: block.minY - bounds.minY, width: 8, height: block.height)
                blend(.pattern(pattern), block, mode, coverage, opacity)
            }
        case .turnedImage(let image) where stencil == nil && opacity == 255:
            image.compose(local(area), over: part(area), scratch: scratch.indices, kernels: kernels)
        case _ where mode == .inside && stencil == nil && opacity == 255:
            shade(area, with: shader, into: part(area))
        default:
            compose(shade(area, with: shader), area, mode, stencil, opacity)
        }
    }

    /// Draws opaque pixels over `area`, which must lie within the band.
    package func fill(_ area: PixelRect, withOpaque pixels: Plane<UInt32>, turnedBy rotation: Rotation, opacity: UInt8)
    {
        var upright = pixels
        if rotation != .upright {
            upright = scratch.pixels.plane(width: area.width, height: area.height)
            kernels.run(.turn(Turn(pixels, by: rotation.inverse.rawValue / 90, into: upright)))
        }
        blend(.image(upright), area, .inside, .full, opacity)
    }

    /// Draws the shader over `area`, as far as a path covers it.
    package func fill(_ area: PixelRect, with shader: Shader, through path: PathCoverage, opacity: UInt8 = 255) {
        let area: PixelRect = area.intersection(bounds).intersection(path.bounds.offset(by: paintOrigin))
        guard !area.isEmpty else { return }
        let isOpaque = shader.isOpaque
        func blend(_ source: BlendTiles.Source, _ block: PixelRect) {
            path.blend(
                source, isOpaque: isOpaque, into: part(block), at: local(block), opacity: opacity, kernels: kernels)
        }
        if case .color(let pixel) = shader { return blend(.color(pixel), area) }
        func shadeAndBlend(_ block: PixelRect) { blend(.image(shade(block, with: shader)), block) }
        // A few rows at a time, so that little is shaded that the path does not cover.
        let rows = 8
        for y in stride(from: area.minY, to: area.maxY, by: rows) {
            let strip = PixelRect(x: area.minX, y: y, width: area.width, height: rows).intersection(area)
            let (left, right) = path.coveredParts(of: local(strip))
            if !left.isEmpty { shadeAndBlend(left.offset(by: paintOrigin)) }
            if !right.isEmpty { shadeAndBlend(right.offset(by: paintOrigin)) }
        }
    }

    /// Draws a colour through some stamps, whose places count from `corner`. The area must lie within the band.
    package func fill(
        _ area: PixelRect, with color: UInt32, through stamps: [Stamp], at corner: PixelPoint, opacity: UInt8
    ) {
        let first = local(area).offset(by: -corner)
        stamps.withUnsafeBufferPointer {
            let job = BlendStamps(
                color, into: part(area), x: first.minX, y: first.minY, opacity: opacity, unsafeStamps: $0)
            kernels.run(.blendStamps(job))
        }
    }

    /// Draws a colour through a coverage that is stretched over `frame`.
    package func fill(
        _ area: PixelRect, with color: UInt32, through source: Plane<UInt8>, over frame: Rect, opacity: UInt8 = 255
    ) {
        let area: PixelRect = area.intersection(bounds).intersection(frame.pixels.offset(by: paintOrigin))
        guard !area.isEmpty else { return }
        let coverage = scratch.coverage.plane(width: area.width, height: area.height)
        kernels.run(.resampleCoverage(Resample(source, over: frame, for: local(area), into: coverage)))
        blend(.color(color), area, color >> 24 == 0xFF ? .inside : .over, .pixels(coverage), opacity)
    }

    /// Copies pixels from another band.
    package func copy(_ area: PixelRect, from other: Band) { compose(other.part(area), area, .inside, nil, 255) }

    /// Brings back what `backdrop` holds, wherever the stencil and the opacity do not cover.
    package func restore(_ area: PixelRect, from backdrop: Band, outside stencil: Stencil?, opacity: UInt8) {
        compose(backdrop.part(area), area, .outside, stencil, opacity)
    }

    /// Brings back what `backdrop` holds, wherever `mask` is not opaque.
    package func restore(_ area: PixelRect, from backdrop: Band, outsideAlphaOf mask: Band) {
        let alpha: Plane<UInt8> = scratch.coverage.plane(width: area.width, height: area.height)
        let pixels: Plane<UInt32> = mask.part(area)
        for y in 0..<area.height {
            let source: UnsafeMutableBufferPointer<UInt32> = pixels.row(y)
            let target: UnsafeMutableBufferPointer<UInt8> = alpha.row(y)
            for x in 0..<area.width { target[x] = UInt8(truncatingIfNeeded: source[x] >> 24) }
        }
        blend(.image(backdrop.part(area)), area, .outside, .pixels(alpha), 255)
    }

    /// The shader's pixels in `area`. They are valid until the next call.
    private func shade(_ area: PixelRect, with shader: Shader) -> Plane<UInt32> {
        if case .image(let image, let frame) = shader, let own = image.plane.part(in: local(area), ifLaidOver: frame) {
            return own
        }
        let shaded = scratch.pixels.plane(width: area.width, height: area.height)
        shade(area, with: shader, into: shaded)
        return shaded
    }

    private func shade(_ area: PixelRect, with shader: Shader, into target: Plane<UInt32>) {
        let area = local(area)
        switch shader {
        case .color(let pixel): kernels.run(Blend(.color(pixel), into: target, .inside))
        case .gradient(let gradient): gradient.shade(area, into: target, kernels: kernels)
        case .radial(let gradient): gradient.shade(area, into: target, table: scratch.colors, kernels: kernels)
        case .turnedImage(let image):
            kernels.run(Blend(.color(0), into: target, .inside))
            image.compose(area, over: target, scratch: scratch.indices, kernels: kernels)
        case .image(let image, let frame):
            if let own = image.plane.part(in: area, ifLaidOver: frame) {
                kernels.run(Blend(.image(own), into: target, .inside))
            } else {
                kernels.run(.resamplePixels(Resample(image.plane, over: frame, for: area, into: target)))
            }
        }
    }

    private func local(_ area: PixelRect) -> PixelRect { area.offset(by: -paintOrigin) }

    @inline(__always)
    private func part(_ area: PixelRect) -> Plane<UInt32> { plane.part(area.offset(x: -bounds.minX, y: -bounds.minY)) }

    @inline(__always)
    private func blend(
        _ source: Blend.Source, _ area: PixelRect, _ mode: Blend.Mode, _ coverage: Blend.Coverage, _ opacity: UInt8
    ) {
        kernels.run(Blend(source, into: part(area), mode, coverage: coverage, opacity: opacity))
    }

    @_optimize(speed)
    private func compose(
        _ pixels: Plane<UInt32>, _ area: PixelRect, _ mode: Blend.Mode, _ stencil: Stencil?, _ opacity: UInt8
    ) {
        forEachBlock(of: stencil, in: area) { block, coverage in
            blend(.image(pixels.part(block.offset(x: -area.minX, y: -area.minY))), block, mode, coverage, opacity)
        }
    }

    @inline(__always)
    private func forEachBlock(of stencil: Stencil?, in area: PixelRect, _ visit: (PixelRect, Blend.Coverage) -> Void) {
        guard let stencil else { return visit(area, .full) }
        stencil.forEachBlock(in: area, visit)
    }
}

extension Resample {
    /// Fills `target` with what `source`, stretched over `frame`, shows in `area`.
    fileprivate init(_ source: Plane<Element>, over frame: Rect, for area: PixelRect, into target: Plane<Element>) {
        // Positions count from the origin, so that they do not depend on the area.
        func axis(from start: Double, length: Double, stored: Int, first: Int) -> Axis {
            let scale: Double = (Double(stored) / length).clamped(to: 0...65_536)
            let step = Int64((scale * 65_536).nearestWhole)
            let origin = Int64((((0.5 - start) * Double(step) - 32_768)).clamped(to: -1e18...1e18).nearestWhole)
            return Axis(start: origin + step * Int64(first), step: step)
        }
        self.init(
            source, into: target,
            columns: axis(from: frame.x, length: frame.width, stored: source.width, first: area.minX),
            rows: axis(from: frame.y, length: frame.height, stored: source.height, first: area.minY))
    }
}
