import SheenKernels
import SheenValues

/// A view of the means of some cells, which is valid as long as the storage that it came from.
package struct ShrunkenPicture {
    let plane: Plane<UInt32>
    let cells: PixelRect
    let grid: CellGrid

    /// A picture of undefined contents.
    init(of cells: PixelRect, in grid: CellGrid, storage: PlaneStorage<UInt32>) {
        // Each row has slack of its own, since another thread may be at work on the next.
        plane = storage.plane(width: cells.width + Plane<UInt32>.slack, height: cells.height)
            .part(PixelRect(size: cells.size))
        self.cells = cells
        self.grid = grid
    }

    /// Shrinks a band into the cells of a block, which starts where a cell does. A band of eight columns is repeated if
    /// the block needs more. Several threads may write different rows.
    package func write(_ band: Plane<UInt32>, at block: PixelRect, kernels: Kernels, scratch: Band.Scratch) {
        let target = plane.part(grid.cells(around: block).offset(x: -cells.minX, y: -cells.minY))
        let sums = scratch.indices.plane(width: Shrink.scratchWidth(for: target, halvings: grid.halvings), height: 2)
        kernels.run(.shrink(Shrink(band, into: target, halvings: grid.halvings, scratch: sums)))
    }
}
