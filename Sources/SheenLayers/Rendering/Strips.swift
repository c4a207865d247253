import SheenValues

/// An area cut into strips, each of which is planned and painted by itself.
struct Strips: RandomAccessCollection {
    var startIndex: Int { 0 }
    let endIndex: Int
    private let area: PixelRect
    private let size: PixelSize
    private let across: Int

    init(_ area: PixelRect, of list: DisplayList, rotation: Rotation) {
        self.area = area
        // The heights are no powers of two, or the columns of a turned band would map to a few cache sets.
        if !rotation.isSideways {
            size = PixelSize(width: area.width, height: 80)
        } else if list.showsOnlyKeptPictures {
            // Those are turned already, so memory is read and written in long runs by going down the picture.
            size = PixelSize(width: 80, height: BandRenderer.tallestStrip)
        } else {
            // The height is the length of the runs that are written.
            size = PixelSize(width: area.width, height: 160)
        }
        across = (area.width + size.width - 1) / size.width
        endIndex = across * ((area.height + size.height - 1) / size.height)
    }

    subscript(index: Int) -> PixelRect {
        let corner = PixelPoint(x: area.minX + index % across * size.width, y: area.minY + index / across * size.height)
        return PixelRect(size: size).offset(by: corner).intersection(area)
    }
}
