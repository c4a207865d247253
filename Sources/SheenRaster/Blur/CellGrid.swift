import SheenValues

/// Divides the screen into square *cells*, each of which is one pixel of a shrunken picture.
///
/// It starts at the screen's corner, so a blur that moves over a still picture does not shimmer.
struct CellGrid {
    /// How often a side is halved on the way from pixels to cells.
    let halvings: Int

    /// The cells that hold any of some pixels.
    func cells(around pixels: PixelRect) -> PixelRect {
        guard !pixels.isEmpty else { return .empty }
        return PixelRect(
            minX: pixels.minX >> halvings, minY: pixels.minY >> halvings, maxX: (pixels.maxX - 1) >> halvings + 1,
            maxY: (pixels.maxY - 1) >> halvings + 1)
    }

    func pixels(of cells: PixelRect) -> PixelRect {
        PixelRect(
            minX: cells.minX << halvings, minY: cells.minY << halvings, maxX: cells.maxX << halvings,
            maxY: cells.maxY << halvings)
    }
}
