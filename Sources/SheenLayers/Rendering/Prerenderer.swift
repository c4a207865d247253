import SheenRaster
import SheenValues

/// Draws the parts of a display list that are worked out ahead of the bands: paths, and pictures of turned layers.
///
/// What has not changed comes back as the same object, and so causes no damage.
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

    /// The items over nothing. The area must follow from the items.
    func picture(of items: [DrawItem], in area: PixelRect) -> Image {
        pictures.value(for: items) { renderer.picture(of: items, in: area) }
    }
}
