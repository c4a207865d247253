import SheenBase
import SheenRaster
import SheenText
import SheenValues

// Helpers for checking whether texts and pictures stand out from what is behind them.
extension Scene {
    /// The labels that show within a layer as of the last update, and the pixels around their letters.
    package func texts(in layer: Layer) -> [(label: Label, ink: PixelRect)] {
        guard !layer.isHidden, layer.opacity > 0 else { return [] }
        guard let label = layer as? Label else {
            let within = layer.sublayers.flatMap(texts)
            guard layer.clipsToBounds, let clip = root.frame(of: layer)?.scaled(by: scale) else { return within }
            return within.filter { clip.contains($0.ink.rect.center) }
        }
        guard let text = label.text, !text.block.bounds.isEmpty, let frame = root.frame(of: label) else { return [] }
        let origin = (frame.origin + text.frame.origin) * scale
        return [(label, text.block.bounds.offset(x: Int(rounding: origin.x), y: Int(rounding: origin.y)))]
    }

    /// The scene's picture without one layer, which must not be hidden already.
    package func picture(without layer: Layer) throws(SheenError) -> Image {
        layer.isHidden = true
        defer { layer.isHidden = false }
        return try pictureWithoutLayout()
    }

    /// The scene's picture without any text. The next update brings the texts back.
    package func pictureWithoutTexts() throws(SheenError) -> Image {
        func removeTexts(in layer: Layer) {
            layer.text = nil
            layer.setNeedsLayout()
            for sublayer in layer.sublayers { removeTexts(in: sublayer) }
        }
        removeTexts(in: root)
        return try pictureWithoutLayout()
    }

    /// The layers as they are. It leaves the scene's own drawing alone, so the next update finds the right damage.
    private func pictureWithoutLayout() throws(SheenError) -> Image {
        let drawing = Drawing(of: root)
        root.updateExtents(pixelsPerPoint: scale)
        _ = DrawingUpdater(painter: painter).update(drawing, of: root, size: size, scale: scale, redrawsAll: true)
        return try painter.picture(of: drawing, size: size)
    }
}
