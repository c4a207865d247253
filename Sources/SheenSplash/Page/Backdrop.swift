import Sheen

/// The theme's background picture. It keeps only the pixels that its screen shows.
final class Backdrop: Layer {
    private let picture: PictureFile
    private let fit: Theme.Fit
    private var screen: PixelSize?

    init(_ picture: PictureFile, fit: Theme.Fit) {
        self.picture = picture
        self.fit = fit
    }

    func place(on size: Size, in context: LayoutContext) {
        let pixels = PixelSize(size, scale: context.scale)
        guard pixels != screen else { return }
        screen = pixels
        let source: Size = PixelRect(size: picture.size).rect.size
        let across = Double(pixels.width) / source.width
        let down = Double(pixels.height) / source.height
        let scaled = PixelSize(
            source, scale: fit == .center ? 1 : fit == .cover ? max(across, down) : min(across, down))
        let whole = PixelRect(size: scaled).offset(
            x: (pixels.width - scaled.width) / 2, y: (pixels.height - scaled.height) / 2)
        let shown: PixelRect = whole.intersection(PixelRect(size: pixels))
        let step = Point(x: source.width / Double(scaled.width), y: source.height / Double(scaled.height))
        let part = Rect(
            x: Double(shown.minX - whole.minX) * step.x, y: Double(shown.minY - whole.minY) * step.y,
            width: Double(shown.width) * step.x, height: Double(shown.height) * step.y)
        show(picture.image(of: part, at: shown.size, reportingTo: context.problems), at: shown, in: context)
    }
}
