import SheenLayers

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

/// The theme's background picture. It keeps only the pixels that its screen shows.
final class Backdrop: Layer {
    private let picture: PictureFile
    private let fit: Theme.Fit
    private var screen: PixelSize?

    init(_ picture: PictureFile, fit: Theme.Fit) { (self.picture, self.fit) = (picture, fit) }

    func place(on size: Size, in context: LayoutContext) {
        let pixels: PixelSize = PixelSize(size, scale: context.scale)
        guard pixels != screen else { return }
        screen = pixels
        let source: Size = PixelRect(size: picture.size).rect.size
        let (across, down): (Double, Double) = (
            Double(pixels.width) / source.width, Double(pixels.height) / source.height
        )
        let scaled: PixelSize = PixelSize(
            source, scale: fit == .center ? 1 : fit == .cover ? max(across, down) : min(across, down))
        let whole: PixelRect = PixelRect(size: scaled).offset(
            x: (pixels.width - scaled.width) / 2, y: (pixels.height - scaled.height) / 2)
        let shown: PixelRect = whole.intersection(PixelRect(size: pixels))
        let step: Point = Point(x: source.width / Double(scaled.width), y: source.height / Double(scaled.height))
        let part: Rect = Rect(
            x: Double(shown.minX - whole.minX) * step.x, y: Double(shown.minY - whole.minY) * step.y,
            width: Double(shown.width) * step.x, height: Double(shown.height) * step.y)
        show(try? picture.image(of: part, at: shown.size), at: shown, in: context)
    }
}

/// The theme's logo, still or animated, or the firmware's.
final class Logo: Layer {
    /// For decoded frames. Those beyond it are decoded each time round.
    private static var cacheBytes: Int64 { 48 << 20 }

    private let style: Theme.Logo
    private let rotation: Rotation
    private let isAnimated: Bool
    private var screen: PixelSize?
    private var size: PixelSize?
    private var images: [Image?] = []
    private var shownFrame: Int?
    private var start: Double?

    init?(theme: Theme, rotation: Rotation) {
        (style, self.rotation, isAnimated) = (theme.logo, rotation, theme.logo.frames.count > 1 && !theme.reducesMotion)
        guard style.firmware != nil || !style.frames.isEmpty else { return nil }
    }

    func place(on bounds: Size, in context: LayoutContext) {
        let pixels: PixelSize = PixelSize(bounds, scale: context.scale)
        guard pixels != screen else { return }
        screen = pixels
        if let (image, frame) = style.firmware?.placed(on: pixels, rotation: rotation) {
            return show(image, at: frame, in: context)
        }
        let source: Size = PixelRect(size: style.frames[0].size).rect.size
        // A logo that the layout places must leave room for the title and the bar.
        let room: Size = Size(width: 0.9 * bounds.width, height: (style.y == nil ? 0.3 : 1) * bounds.height)
        let scale: Double = min(
            min(style.width, room.width) / source.width, min(style.height, room.height) / source.height)
        let fitted: PixelSize = PixelSize(source, scale: scale * context.scale)
        let frame: PixelRect = PixelRect(size: fitted).offset(
            x: Int(rounding: (style.x ?? 0.5) * Double(pixels.width)) - fitted.width / 2,
            y: Int(rounding: (style.y ?? 0.27) * Double(pixels.height)) - fitted.height / 2)
        (size, images, shownFrame) = (fitted, style.frames.map { _ in nil }, nil)
        show(nil, at: frame, in: context)
    }

    override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        guard let size else { return }
        let origin: Double = start ?? tick.time
        let count: Double = isAnimated ? ((tick.time - origin) * style.frameRate + 1e-6).rounded(.down) : 0
        start = origin
        if isAnimated && opacity > 0 { tick.requestFrame(at: origin + (count + 1) / style.frameRate) }
        let index: Int = Int(rounding: count.truncatingRemainder(dividingBy: Double(images.count)))
        guard index != shownFrame else { return }
        let image: Image? = images[index] ?? (try? style.frames[index].image(at: size))
        if 4 * PixelRect(size: size).area * Int64(index) < Self.cacheBytes { images[index] = image }
        (shownFrame, fill) = (index, image.map { .image($0) })
    }
}
