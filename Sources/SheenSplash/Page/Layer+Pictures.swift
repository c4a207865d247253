import Sheen

extension Layer {
    /// Shows an image pixel for pixel.
    func show(_ image: Image?, at frame: PixelRect, in context: LayoutContext) {
        fill = image.map { .image($0) }
        self.frame = frame.rect.scaled(by: 1 / context.scale)
    }
}

extension PictureFile {
    /// Nil if it cannot be decoded, which is reported.
    func image(of part: Rect? = nil, at size: PixelSize, reportingTo problems: ProblemLog?) -> Image? {
        do {
            return try image(of: part, at: size)
        } catch {
            problems?.report("a picture of the theme cannot be shown: \(error.description)")
            return nil
        }
    }
}
