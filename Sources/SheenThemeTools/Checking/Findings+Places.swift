import SheenBase
import SheenLayers
import SheenRaster
import SheenSplash
import SheenThemes
import SheenValues
import SheenWidgets

extension Findings {
    mutating func checkPlaces(of parts: [SplashPart], in scene: Scene, place: String) {
        let screen = PixelRect(size: scene.size)
        var earlier: [(name: String, area: PixelRect, isPicture: Bool)] = []
        for part in parts where part.layer.isHidden && (part.layer as? TextWithCode)?.code.isEmpty == false {
            warn("[failure] qr is hidden \(place), for lack of room", about: "qr room")
        }
        for part in parts where !["background", "scrim", "slides", "qr"].contains(part.section) {
            let name = SplashTheme.heading(of: part.section)
            let isPicture = part.section == "logo" || part.section.hasPrefix("image")
            if part.layer.isHidden
                && (part.section == "logo" || part.section == "spinner" || part.section.hasPrefix("label"))
            {
                warn("\(name) is hidden \(place), for lack of room", about: name + "room")
            }
            guard let area = Self.area(of: part.layer, in: scene) else { continue }
            if area.intersection(screen) != area {
                warn("\(name) is cut off by the edge \(place)", about: name + "edge")
            }
            if (part.layer as? Label)?.isCut == true {
                warn("\(name) has no room for all of its text \(place)", about: name + "room")
            }
            var isOpaque = part.section == "bar"
            if case .image(let image)? = part.layer.fill { isOpaque = image.isOpaque && part.layer.opacity == 1 }
            for other in earlier where other.area.intersects(area) {
                // Parts are meant to lie on pictures, and a text may be meant to lie on the bar.
                if other.isPicture && isOpaque && area.union(other.area) == area {
                    warn("\(other.name) is hidden behind \(name) \(place)", about: other.name + name)
                } else if !other.isPicture && !(other.name == "[bar]" && part.layer is Label) {
                    warn("\(other.name) and \(name) overlap \(place)", about: other.name + name)
                }
            }
            earlier.append((name, area, isPicture))
        }
    }

    /// Warns of still pictures that hardly show on their background, such as a white logo on a light page.
    mutating func checkStills(among parts: [SplashPart], of sections: [String], in scene: Scene, place: String)
        throws(SheenError)
    {
        for part in parts where sections.contains(part.section) && part.layer.fill != nil && part.layer.opacity == 1 {
            let name = SplashTheme.heading(of: part.section)
            guard let area = Self.area(of: part.layer, in: scene),
                !warnings.contains(where: { $0.hasPrefix(name + " is hidden") })
            else { continue }
            let picture = try scene.picture()
            let backdrop = try scene.picture(without: part.layer)
            if !Legibility.isDistinct(area, of: picture, from: backdrop) {
                warn("\(name) can hardly be told from what is behind it \(place)", about: "contrast " + name)
            } else if case .image(let image)? = part.layer.fill,
                LostShapes.share(in: image, at: area, over: backdrop) > 0.01
            {
                warn(
                    "part of \(name) vanishes on what is behind it \(place); give [background] colors on which all of it shows",
                    about: "contrast " + name)
            }
        }
    }

    /// The pixels that a layer covers, or nil if it shows nothing.
    private static func area(of layer: Layer, in scene: Scene) -> PixelRect? {
        if layer is Label {
            // Each glyph has a clear border of a pixel.
            return scene.texts(in: layer).first.map {
                PixelRect(minX: $0.ink.minX + 1, minY: $0.ink.minY + 1, maxX: $0.ink.maxX - 1, maxY: $0.ink.maxY - 1)
            }
        }
        let frame = layer.frame.scaled(by: scene.scale)
        let area = PixelRect(
            x: Int(rounding: frame.x), y: Int(rounding: frame.y), width: Int(rounding: frame.width),
            height: Int(rounding: frame.height))
        return layer.isHidden || area.isEmpty ? nil : area
    }
}
