import SheenBase
import SheenPictures
import SheenRaster
import SheenValues

/// One moment of a scene, on its way to a PNG. It is drawn and compressed in short steps, so the scene can go on.
package final class Screenshot {
    /// A slow board draws and compresses so many pixels in less than a frame's time, even for a photograph.
    private static var pixelsInAStep: Int { 8192 }

    private var list: DisplayList = DisplayList()
    private let size: PixelSize
    private let renderer: BandRenderer = BandRenderer()
    private let stencils: StencilCache = StencilCache()
    private let strip: Surface
    private let encoder: PNGEncoder
    private var nextRow: Int = 0

    init(of drawing: Drawing, size: PixelSize) throws(SheenError) {
        list.replace(with: drawing, in: PixelRect(size: size))
        self.size = size
        strip = try Surface(
            size: PixelSize(
                width: size.width, height: (Self.pixelsInAStep / size.width).clamped(to: 1...BandRenderer.tallestStrip)),
            format: .bgr888)
        encoder = try PNGEncoder(size: size, for: .speed)
    }

    /// Does the next step, and gives the file if that was the last.
    package func proceed() -> [UInt8]? {
        let rows = PixelRect(size: strip.size).offset(x: 0, y: nextRow).intersection(PixelRect(size: size))
        list.findStencils(for: rows, in: stencils)
        renderer.render(list, in: rows, to: .surface(TurnedSurface(strip, origin: PixelPoint(x: 0, y: nextRow))))
        encoder.add(rows.height, rowsOf: strip)
        nextRow = rows.maxY
        return nextRow == size.height ? encoder.finish() : nil
    }
}
