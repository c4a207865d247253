import Sheen

extension Layer {
    /// Shows an image pixel for pixel.
    func show(_ image: Image?, at frame: PixelRect, in context: LayoutContext) {
        fill = image.map { .image($0) }
        self.frame = Rect(
            origin: frame.rect.origin * (1 / context.scale),
            size: Size(width: Double(frame.width) / context.scale, height: Double(frame.height) / context.scale))
    }
}

extension PixelSize {
    init(_ size: Size, scale: Double) {
        self.init(width: max(1, Int(rounding: size.width * scale)), height: max(1, Int(rounding: size.height * scale)))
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
