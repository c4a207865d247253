import SheenBase
import SheenRaster
import SheenValues

/// A dumb buffer, mapped and registered as a framebuffer. Freeing one that is on screen turns the output off.
final class ScanoutBuffer {
    let id: FramebufferID
    let surface: Surface
    private let card: any Card
    private let dumb: DumbBuffer

    init(on card: any Card, size: PixelSize, format: PixelFormat) throws(SheenError) {
        let dumb: DumbBuffer = try card.createBuffer(size: size, format: format)
        do {
            surface = try Surface(card.map(dumb), size: size, format: format, pitch: dumb.pitch)
            id = try card.addFramebuffer(dumb, size: size, format: format)
        } catch {
            card.destroy(dumb)
            throw error
        }
        self.card = card
        self.dumb = dumb
    }

    deinit {
        card.remove(id)
        card.destroy(dumb)
    }
}
