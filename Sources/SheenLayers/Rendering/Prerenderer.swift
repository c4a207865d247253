import SheenRaster
import SheenValues

/// Draws the parts of a display list that are worked out ahead of the bands: paths, and pictures of turned layers.
///
/// An unchanged part comes from a cache as the same object, and so causes no damage.
final class Prerenderer {
    private let renderer: BandRenderer
    private let rasterizer: PathRasterizer = PathRasterizer()
    private var coverages: FrameCache<Figure, PathCoverage?> = FrameCache()
    private var pictures: FrameCache<[DrawItem], Image> = FrameCache()

    init(renderer: BandRenderer) { self.renderer = renderer }

    func beginFrame() {
        rasterizer.kernels = renderer.kernels
        coverages.beginFrame()
        pictures.beginFrame()
    }

    func coverage(of figure: Figure) -> PathCoverage? {
        coverages.value(for: figure) { rasterizer.coverage(of: figure) }
    }

    /// Draws the items on a transparent background. They alone are the cache key, so the area must follow from them.
    func picture(of items: [DrawItem], in area: PixelRect) -> Image {
        pictures.value(for: items) { renderer.picture(of: items, in: area) }
    }
}
