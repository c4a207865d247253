import SheenDisplay
import SheenLayers
import SheenSettings

/// A screen that a theme is packed or checked for, as it is seen.
package struct Viewport {
    package let size: PixelSize
    /// Pixels to the point.
    let scale: Double

    package init(_ size: PixelSize, scale: Double? = nil) {
        self.size = size
        self.scale = scale ?? Scene.naturalScale(for: size)
    }

    /// The screens to expect: that of the `mode` setting, else those of the connected displays, else full HD.
    package static func expected(by settings: Settings, connectorsIn folder: String = "/sys/class/drm") -> [Viewport] {
        let connected = Files.names(in: folder).compactMap { preferredSize(ofConnectorAt: folder + "/" + $0) }
        let panels = settings.displays.mode.map { [$0.size] } ?? connected
        let rotation = settings.displays.rotation ?? .upright
        return (panels.isEmpty ? [PixelSize(width: 1920, height: 1080)] : panels).map {
            let glass = Glass(size: $0, format: .xrgb8888, rotation: rotation)
            return Viewport(((try? glass.adjusted(by: settings.displays)) ?? glass).pictureSize, scale: settings.scale)
        }
    }

    var points: Size { Size(width: Double(size.width) / scale, height: Double(size.height) / scale) }

    /// The size of a connector's preferred mode. Nil unless a display is connected there.
    private static func preferredSize(ofConnectorAt path: String) -> PixelSize? {
        // Cards and render nodes lie beside the connectors, and have neither file.
        func firstLine(of name: String) -> String? {
            (try? Files.read(path + "/" + name, limit: Limit.fileBytes)).flatMap { TextFile.lines(of: $0).first }
        }
        guard firstLine(of: "status") == "connected", let mode = firstLine(of: "modes") else { return nil }
        // An interlaced mode's name ends with a letter.
        return PixelSize(String(utf8: mode.utf8.prefix { $0.isDigit || $0 == UInt8(ascii: "x") }))
    }
}
