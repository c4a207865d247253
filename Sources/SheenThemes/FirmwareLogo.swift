import SheenBase
import SheenPictures
import SheenRaster
import SheenSystem
import SheenValues

/// The logo that UEFI firmware has left on the screen, from ACPI's boot graphics resource table.
package struct FirmwareLogo: Equatable, Sendable {
    private let image: Image
    private let x: Int
    private let y: Int
    /// Whether the firmware knew that the panel is turned. If not, it has turned the picture to match.
    private let isUpright: Bool

    /// Reads the logo from sysfs. Nil if the firmware has none, or it cannot be read.
    package init?(directory: String = "/sys/firmware/acpi/bgrt") {
        // Most firmware has no logo, and so none of these files.
        func number(_ name: String) -> Int? {
            (try? Files.read(directory + "/" + name, limit: 64)).flatMap { UInt16(String(utf8: $0).trimmed) }.map {
                Int($0)
            }
        }
        guard let x = number("xoffset"), let y = number("yoffset"),
            let file = try? Files.read(directory + "/image", limit: 32 << 20), let image = Image(bmp: file)
        else { return nil }
        self.image = image
        self.x = x
        self.y = y
        isUpright = (number("status") ?? 0) & 0b110 != 0
    }

    /// The logo and its place in the upright picture of a screen.
    package func placed(on screen: PixelSize, rotation: Rotation) -> (image: Image, frame: PixelRect) {
        var upright: Image = image
        var frame = PixelRect(size: image.size).offset(x: x, y: y)
        // The size was checked when the image was read.
        if !isUpright, rotation != .upright, let panel = try? Surface(size: image.size, format: .xrgb8888) {
            panel.draw(image)
            upright = panel.picture(undoing: rotation)
            frame = rotation.inverse.apply(to: frame, in: rotation.apply(to: screen))
        }
        // The offsets are for the firmware's video mode. Logos are centred, so an off-centre logo means that this was
        // another mode than the screen's.
        guard abs(frame.minX + frame.maxX - screen.width) > 4 || frame.maxY > screen.height else {
            return (upright, frame)
        }
        let top = Int(rounding: 0.382 * Double(screen.height)) - frame.height / 2
        return (upright, PixelRect(size: frame.size).offset(x: (screen.width - frame.width) / 2, y: max(0, top)))
    }
}
