import SheenBase
import SheenKernels
import SheenRaster
import SheenValues

/// A picture to draw on, for a program that has no layers. Lengths are pixels, and the picture is always upright.
///
/// Drawing goes to ordinary memory. ``present()`` then turns and converts what has changed into the display's buffer.
///
/// ```swift
/// let canvas = try Canvas(for: display)
/// canvas.fill(canvas.bounds, with: .color(.black))
/// canvas.stroke(Path(circleAt: canvas.bounds.center, radius: 50), with: Stroke(.color(.white), width: 8), to: 0.6)
/// canvas.present()
/// ```
public final class Canvas {
    /// The number of rows written to the display's buffer at a time, which keeps the working memory in the cache.
    private static var stripRows: Int { 16 }

    /// The display that the canvas presents its frames on.
    public let display: any Display

    private let storage: PlaneStorage<UInt32> = PlaneStorage()
    private let band: Band
    private let rasterizer: PathRasterizer = PathRasterizer()
    /// The region drawn since the last frame.
    private var damage: Region

    /// A black canvas as large as the display's upright picture.
    /// - Throws: A ``SheenError`` if a side of the display is outside 1 to ``PixelSize/longestSide``.
    public init(for display: any Display) throws(SheenError) {
        let size = display.info.uprightSize
        try Image.check(size)
        self.display = display
        band = Band(
            storage.plane(width: size.width, height: size.height), at: PixelRect(size: size), scratch: Band.Scratch(),
            kernels: .best)
        band.clear(band.bounds, to: Color.black.pixel)
        damage = Region(band.bounds)
    }

    /// The whole canvas, from (0, 0) at the top left corner as a person sees it.
    public var bounds: Rect { band.bounds.rect }

    /// Paints a rectangle, over what is there. Its edges are smooth at any fraction of a pixel.
    public func fill(_ rect: Rect, cornerRadius: Double = 0, with fill: Fill) {
        self.fill(Path(rect, cornerRadius: cornerRadius), with: fill)
    }

    /// Paints the inside of a path, over what is there. A gradient or picture is laid over the path's bounds.
    public func fill(_ path: Path, rule: FillRule = .nonZero, with fill: Fill) { paint(path, .fill(rule), fill) }

    /// Draws a line along a path, or along the part between two fractions of its length, from 0 to 1.
    public func stroke(_ path: Path, with stroke: Stroke, from start: Double = 0, to end: Double = 1) {
        paint(path, .stroke(Figure.Pen(stroke), from: start, to: end), stroke.fill)
    }

    /// Draws a picture at its own size, with its top left corner at a point. See ``Image/scaled(to:)`` for other sizes.
    public func draw(_ image: Image, at origin: Point) {
        fill(Rect(origin: origin, size: PixelRect(size: image.size).rect.size), with: .image(image))
    }

    /// Shows what has been drawn.
    /// - Returns: False if the last frame is still on its way to the screen. Nothing is lost then: call this again
    ///   once the display is ready, which its ``Display/onReady`` tells.
    @discardableResult
    public func present() -> Bool {
        guard !damage.isEmpty || display.needsFrame else { return true }
        guard let buffer = display.nextBuffer() else { return false }
        let rotation = display.info.rotation
        let size = band.bounds.size
        if display.needsFrame { damage = Region(band.bounds) }
        buffer.surface.prepareForWriting()
        var repaint = damage
        repaint.add(buffer.stale.turned(by: rotation.inverse, in: display.info.size))
        for rect in repaint {
            forEachStrip(of: rect.intersection(PixelRect(size: rotation.apply(to: buffer.surface.size)))) {
                buffer.surface.write(
                    band.plane.part($0), at: rotation.apply(to: $0, in: rotation.apply(to: buffer.surface.size)),
                    rotation: rotation, kernels: .best)
            }
        }
        // The damage is reset first, since the display may report ready at once and so re-enter this method.
        let changed = damage.turned(by: rotation, in: size)
        damage = Region()
        display.present(damage: changed)
        return true
    }

    private func paint(_ path: Path, _ style: Figure.Style, _ fill: Fill) {
        let figure = Figure(path, style, matrix: .identity, clip: band.bounds)
        guard let coverage = rasterizer.coverage(of: figure) else { return }
        band.fill(coverage.bounds, with: fill.shader(over: figure.paintedArea), through: coverage)
        damage.add(coverage.bounds)
    }

    private func forEachStrip(of rect: PixelRect, _ visit: (PixelRect) -> Void) {
        let area = rect.intersection(band.bounds)
        guard !area.isEmpty else { return }
        for y in stride(from: area.minY, to: area.maxY, by: Self.stripRows) {
            visit(PixelRect(x: area.minX, y: y, width: area.width, height: Self.stripRows).intersection(area))
        }
    }
}
