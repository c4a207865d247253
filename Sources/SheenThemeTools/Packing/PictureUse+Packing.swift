import SheenBase
import SheenPictures
import SheenRaster
import SheenValues
import SheenWidgets

extension PictureUse {
    /// The bytes of a packed picture, with the pixels that the largest of the screens shows.
    /// - Parameter isUrgent: Whether the splash's first frame shows this picture.
    func packed(isUrgent: Bool) throws(SheenError) -> [UInt8] {
        let cutout = keptCutout
        // What is cut off is gone, so the rest is laid out by its own size.
        var packer = PicturePacker(original: cutout.area.size == cutout.size ? size : cutout.area.size)
        if let frames {
            let reader = FrameReader(frames)
            for index in 0..<frames.count {
                let image = try reader.image(ofFrame: index, at: cutout.size)
                packer.add(image, seconds: frames.durations[index], isUrgent: isUrgent && index == 0)
            }
        } else {
            packer.add(try files[0].decoder().image(ofFrame: 0, cutout), seconds: 0, isUrgent: isUrgent)
        }
        return packer.bytes
    }

    private var keptCutout: Cutout {
        var largest = cutouts[0].size
        for cutout in cutouts {
            largest = PixelSize(
                width: max(largest.width, cutout.size.width), height: max(largest.height, cutout.size.height))
        }
        // Enlarging adds bytes and no detail, so the device does that.
        if !isDrawing && (largest.width > size.width || largest.height > size.height) && fit != .stretch {
            return Cutout(size)
        }
        var area = PixelRect.empty
        for cutout in cutouts {
            let across = Double(largest.width) / Double(cutout.size.width)
            let down = Double(largest.height) / Double(cutout.size.height)
            let part = cutout.area.rect
            area = area.union(
                PixelRect(
                    minX: Int(rounding: part.x * across), minY: Int(rounding: part.y * down),
                    maxX: Int(rounding: part.maxX * across), maxY: Int(rounding: part.maxY * down)))
        }
        return area.size.isWithinLimits ? Cutout(largest, area: area) : Cutout(size)
    }
}
