import SheenValues

/// The pixels that are wanted of a picture: it is scaled to `size`, and `area` is cut out of that.
package struct Cutout: Equatable {
    package var size: PixelSize
    package var area: PixelRect

    package init(_ size: PixelSize, area: PixelRect? = nil) {
        self.size = size
        self.area = area ?? PixelRect(size: size)
    }
}
