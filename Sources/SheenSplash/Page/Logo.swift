import Sheen

/// The theme's logo, still or animated, or the firmware's.
final class Logo: Layer {
    /// For decoded frames. Those beyond it are decoded each time round.
    private static var cacheBytes: Int64 { 48 << 20 }

    /// Where it is unless a tall column has it move up.
    private(set) var restingFrame: Rect = Rect(size: .zero)

    private let style: Theme.Logo
    private let rotation: Rotation
    private let isAnimated: Bool
    private var screen: PixelSize?
    private var direction: LayoutDirection = .leftToRight
    private var size: PixelSize?
    private var images: [Image?] = []
    private var shownFrame: Int?
    private var start: Double?
    private var problems: ProblemLog?

    init?(theme: Theme, rotation: Rotation) {
        style = theme.logo
        self.rotation = rotation
        isAnimated = theme.logo.frames.count > 1 && !theme.reducesMotion
        guard style.firmware != nil || !style.frames.isEmpty else { return nil }
    }

    /// Whether the theme or the firmware has said where it goes.
    var isPinned: Bool { style.y != nil || style.firmware != nil }

    func fit(on bounds: Size, in context: LayoutContext) {
        let pixels = PixelSize(bounds, scale: context.scale)
        guard pixels != screen || context.direction != direction else { return }
        defer { restingFrame = self.frame }
        screen = pixels
        direction = context.direction
        problems = context.problems
        if let (image, frame) = style.firmware?.placed(on: pixels, rotation: rotation) {
            // It stays where the firmware drew it, also in a mirrored layout.
            let shift = context.direction == .rightToLeft ? pixels.width - frame.maxX - frame.minX : 0
            return show(image, at: frame.offset(x: shift, y: 0), in: context)
        }
        let source: Size = PixelRect(size: style.frames[0].size).rect.size
        // A logo that the layout places must leave room for the title and the bar.
        let room = Size(width: 0.9 * bounds.width, height: (style.y == nil ? 0.3 : 1) * bounds.height)
        let scale: Double = min(
            min(style.width, room.width) / source.width, min(style.height, room.height) / source.height)
        let fitted = PixelSize(source, scale: scale * context.scale)
        let frame = PixelRect(size: fitted).offset(
            x: Int(rounding: (style.x ?? 0.5) * Double(pixels.width)) - fitted.width / 2,
            y: Int(rounding: (style.y ?? 0.27) * Double(pixels.height)) - fitted.height / 2)
        size = fitted
        images = style.frames.map { _ in nil }
        shownFrame = nil
        show(nil, at: frame, in: context)
    }

    override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        guard let size else { return }
        let origin: Double = start ?? tick.time
        let count: Double = isAnimated ? ((tick.time - origin) * style.frameRate + 1e-6).rounded(.down) : 0
        start = origin
        if isAnimated && opacity > 0 && !isHidden { tick.requestFrame(at: origin + (count + 1) / style.frameRate) }
        let index = Int(rounding: count.truncatingRemainder(dividingBy: Double(images.count)))
        guard index != shownFrame else { return }
        let image: Image? = images[index] ?? style.frames[index].image(at: size, reportingTo: problems)
        if 4 * PixelRect(size: size).area * Int64(index) < Self.cacheBytes { images[index] = image }
        shownFrame = index
        fill = image.map { .image($0) }
    }
}
