import SheenBase
import SheenRaster
import SheenValues

/// A display's own pixels, and how the upright picture lies on them.
///
/// The picture is fitted between the margins, then flipped, and then turned.
package struct Glass: Equatable, Sendable {
    /// The fewest pixels that the margins must leave, across and down.
    private static var smallestSide: Int { 16 }

    var size: PixelSize
    package var format: PixelFormat
    package var rotation: Rotation
    var flip: DisplayOptions.Flip = []
    var margins: DisplayOptions.Margins = DisplayOptions.Margins()
    /// The width of a pixel over its height, before any turn.
    var pixelAspect: Double = 1

    package init(size: PixelSize, format: PixelFormat, rotation: Rotation) {
        self.size = size
        self.format = format
        self.rotation = rotation
    }

    var uprightSize: PixelSize { rotation.apply(to: size) }

    /// What lies between the margins, before the flip and the turn.
    var area: PixelRect {
        PixelRect(
            minX: margins.left, minY: margins.top, maxX: uprightSize.width - margins.right,
            maxY: uprightSize.height - margins.bottom)
    }

    /// The size of the upright picture, whose pixels are square. Neither side is shorter than that of ``area``.
    package var pictureSize: PixelSize {
        let aspect = rotation.isSideways ? 1 / pixelAspect : pixelAspect
        return PixelSize(
            width: Int(rounding: Double(area.width) * max(1, aspect)),
            height: Int(rounding: Double(area.height) * max(1, 1 / aspect)))
    }

    /// The flip, the margins and the pixel aspect, for the end of a sentence. It is empty if there are none.
    var adjustments: String {
        let aspect = JSON((pixelAspect * 1000).rounded() / 1000).text
        return (flip.isEmpty ? "" : ", flip \(flip.name)")
            + (area.size == uprightSize ? "" : ", margins \(margins.text)")
            + (pixelAspect == 1 ? "" : ", pixel aspect \(aspect)")
            + (pictureSize == uprightSize ? "" : ", for a picture of \(pictureSize.text)")
    }

    /// A copy with the flip, margins and pixel aspect that the options ask for.
    /// - Parameter usualFlip: The flip to use if the options name none.
    /// - Throws: If the options leave no picture that could be drawn.
    package func adjusted(by options: DisplayOptions, usualFlip: DisplayOptions.Flip = []) throws(SheenError) -> Glass {
        var glass = self
        glass.flip = options.flip ?? usualFlip
        guard options.margins != margins || options.pixelAspect != pixelAspect else { return glass }
        glass.margins = options.margins
        glass.pixelAspect = options.pixelAspect
        guard DisplayOptions.pixelAspects.contains(glass.pixelAspect) else {
            throw SheenError("a pixel aspect must be from 0.5 to 2")
        }
        guard size.isWithinLimits, glass.margins.all.allSatisfy({ (0...PixelSize.longestSide).contains($0) }),
            min(glass.area.width, glass.area.height) >= Self.smallestSide
        else {
            throw SheenError("the margins \(glass.margins.text) do not fit \(uprightSize.text)")
        }
        try Image.check(glass.pictureSize)
        return glass
    }

    /// Maps a point on the glass, with the rotation undone, to the picture, both from 0 to 1. A point in a margin maps
    /// to the picture's edge.
    func picturePoint(at unit: Point) -> Point {
        let pixel = PixelRect(size: uprightSize).rect.point(at: flip.apply(toUnit: unit)) - area.rect.origin
        return Point(
            x: (pixel.x / Double(area.width)).clamped(to: 0...1),
            y: (pixel.y / Double(area.height)).clamped(to: 0...1))
    }
}
