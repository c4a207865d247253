import SheenKernels
import SheenValues

/// An area of an opaque screen under a Gaussian blur, which can be mended where the screen changes.
///
/// The screen is shrunk by a power of two, blurred at that size, and stretched bilinearly as it is drawn. The bytes
/// depend only on the screen and on the sigma, and not on the area or on the order of mending.
package final class BlurredPicture {
    /// In pixels. Less than these cannot be seen, and more is limited as a shadow's is.
    package static var sigmas: ClosedRange<Double> { 0.25...128 }

    package let sigma: Double
    private let screen: PixelRect
    private let filter: GaussianFilter
    private let storage: PlaneStorage<UInt32> = PlaneStorage()
    private var shrunken: ShrunkenPicture
    /// The cells that are kept blurred, and their pixels.
    private var cells: PixelRect = .empty
    private var image: Image?

    /// A picture of no area yet.
    /// - Parameter sigma: One of ``sigmas``.
    package init(sigma: Double, screen: PixelSize) {
        self.sigma = sigma
        self.screen = PixelRect(size: screen)
        filter = GaussianFilter(sigma: sigma)
        shrunken = ShrunkenPicture(of: .empty, in: filter.grid, storage: storage)
    }

    private var grid: CellGrid { filter.grid }

    /// The pixels of the screen on which it depends.
    package var source: PixelRect { grid.pixels(of: shrunken.cells).intersection(screen) }

    /// What draws it, in coordinates that start at `origin` on the screen. Later changes do not reach a shader.
    package func shader(from origin: PixelPoint) -> Shader? {
        image.map { .image($0, grid.pixels(of: cells).offset(by: -origin).rect) }
    }

    /// Makes it the picture of another area, after which all of its ``source`` must be mended.
    package func move(to area: PixelRect) {
        let all = grid.cells(around: screen)
        // Stretching mixes each cell with its neighbours.
        cells = grid.cells(around: area).grown(by: 1).intersection(all)
        shrunken = ShrunkenPicture(of: cells.grown(by: filter.radius).intersection(all), in: grid, storage: storage)
        if image?.size != cells.size { image = nil }
    }

    /// Follows a change of the screen, and gives the pixels in which the blur may differ from before.
    /// - Parameter paint: Writes a block of the screen into the shrunken picture.
    package func mend(_ changed: Region, kernels: Kernels, paint: (PixelRect, ShrunkenPicture) -> Void) -> Region {
        var (stale, reached, result) = (Region(), Region(), Region())
        for block in changed { stale.add(grid.cells(around: block).intersection(shrunken.cells)) }
        for block in stale {
            paint(grid.pixels(of: block).intersection(screen), shrunken)
            reached.add(block.grown(by: filter.radius).intersection(cells))
        }
        func blur(into plane: Plane<UInt32>) {
            for block in reached {
                let target = plane.part(block.offset(x: -cells.minX, y: -cells.minY))
                filter.blur(block, of: shrunken, into: target, kernels: kernels)
                result.add(grid.pixels(of: block.grown(by: 1)))
            }
        }
        if isKnownUniquelyReferenced(&image), let image {
            // Nothing else holds the image, so nothing can see that it changes.
            blur(into: image.plane)
        } else {
            image = Image(validSize: cells.size) { plane in
                if let image { kernels.run(Blend(.image(image.plane), into: plane, .inside)) }
                blur(into: plane)
            }
        }
        return result
    }
}

extension PixelRect {
    fileprivate func grown(by margin: Int) -> PixelRect {
        PixelRect(minX: minX - margin, minY: minY - margin, maxX: maxX + margin, maxY: maxY + margin)
    }
}
