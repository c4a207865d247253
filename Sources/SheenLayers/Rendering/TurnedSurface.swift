import SheenKernels
import SheenRaster
import SheenValues

/// A surface that holds an area of an upright picture, turned.
struct TurnedSurface {
    let memory: Surface
    let rotation: Rotation
    /// In the picture's coordinates.
    let area: PixelRect

    /// - Parameter origin: Where the area starts.
    init(_ memory: Surface, rotation: Rotation = .upright, origin: PixelPoint = .zero) {
        self.memory = memory
        self.rotation = rotation
        area = PixelRect(size: rotation.apply(to: memory.size)).offset(by: origin)
    }

    /// Where a block of the picture lies in the memory.
    func place(of block: PixelRect) -> PixelRect {
        rotation.apply(to: block.offset(x: -area.minX, y: -area.minY), in: area.size)
    }

    /// The part of the picture that so many rows of the memory hold.
    func area(ofFirstRows count: Int) -> PixelRect {
        let rows = PixelRect(x: 0, y: 0, width: memory.size.width, height: count)
        return rotation.inverse.apply(to: rows, in: memory.size).offset(x: area.minX, y: area.minY)
    }

    /// The memory of a block, turned, if it is laid out as a band's is.
    func words(in block: PixelRect) -> Plane<UInt32>? { memory.words(in: place(of: block)) }
}
