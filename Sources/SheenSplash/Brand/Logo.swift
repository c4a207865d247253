import SheenBase
import SheenLayers
import SheenRaster
import SheenThemes
import SheenValues
import SheenWidgets

/// The theme's logo or the firmware's, which the page's layout makes room for.
final class Logo: PictureView {
    /// The default vertical position of the logo's centre, as a fraction of the screen's height.
    private static var usualPosition: Double { 0.27 }

    /// Where it is unless a tall column has it move up.
    private var restingFrame: Rect = Rect(size: .zero)

    /// Its opacity while no dialog lies over it.
    var restingOpacity: Double = 1

    private let logo: SplashTheme.Logo
    private let rotation: Rotation
    private var screen: PixelSize?
    private var direction: LayoutDirection = .leftToRight

    init?(theme: SplashTheme, rotation: Rotation) {
        logo = theme.logo
        self.rotation = rotation
        guard logo.isInColumn, logo.firmware != nil || logo.picture.frames != nil else { return nil }
        super.init(logo.picture, reducesMotion: theme.widgets.reducesMotion)
    }

    var measures: SplashMeasures.Logo {
        let isFirmwares = logo.firmware != nil
        return SplashMeasures.Logo(
            restingFrame: restingFrame, isPinned: (style.placement.y != nil && !style.givesWay) || isFirmwares,
            isFirmwares: isFirmwares)
    }

    func fit(on bounds: Size, in context: LayoutContext) {
        let pixels = PixelSize(bounds, scale: context.scale)
        guard pixels != screen || context.direction != direction else { return }
        defer { restingFrame = frame }
        screen = pixels
        direction = context.direction
        if let (image, place) = logo.firmware?.placed(on: pixels, rotation: rotation) {
            // The logo stays where the firmware drew it, even in a mirrored layout.
            let shift = context.direction == .rightToLeft ? pixels.width - place.maxX - place.minX : 0
            fill = .image(image)
            frame = place.offset(x: shift, y: 0).rect.scaled(by: 1 / context.scale)
        } else if let size = logo.size(on: bounds, scale: context.scale) {
            place(at: size, by: style.placement, on: bounds, in: context)
            let centered = PixelRect(size: size).offset(
                x: Int(rounding: (style.placement.x ?? 0.5) * Double(pixels.width)) - size.width / 2,
                y: Int(rounding: (style.placement.y ?? Self.usualPosition) * Double(pixels.height)) - size.height / 2)
            frame = context.snapped(centered.rect.scaled(by: 1 / context.scale).offset(by: style.placement.offset))
        }
    }
}
