import SheenBase
import SheenLayers
import SheenPictures
import SheenRaster
import SheenSystem
import SheenValues

/// Shows a picture, filtered for the size at which it shows. It is never mirrored.
///
/// On the real clock, a large picture is decoded and scaled beside the loop, and the view shows what it had until then.
/// Of a file, only the pixels on the screen stay in memory. In a stack, a pixel of the picture counts as a point, and
/// a fixed width or height decides the other.
///
/// ```swift
/// let logo = try ImageView(file: "/usr/share/kiosk/logo.png")
/// logo.sizing.height = 48
/// ```
open class ImageView: Layer {
    /// How a picture meets a view of other proportions.
    public enum Fit: Sendable {
        /// It fills the view, and is cut off on two sides.
        case cover
        /// All of it shows, as large as it can.
        case contain
        /// It is not scaled: one of its pixels is one of the display's.
        case center
        /// It fills the view, and loses its proportions.
        case stretch
        /// It is not scaled, and is repeated from the top left corner on.
        case tile
    }

    /// All that the scaled picture depends on.
    private struct Target: Equatable {
        var size: PixelSize
        var fit: Fit
        /// By how much the layers around it enlarge it, rounded up.
        var magnification: Double
    }

    /// A request for the picture at one size.
    private struct Order {
        /// Nil once the view has another source.
        var target: Target?
        let sourceSize: Size
        let supply: PictureSupply
    }

    /// Up to this magnification, a picture that has no more detail to show is not scaled anew.
    private static var greatestStretch: Double { 2 }

    /// How the picture meets the view.
    public final var fit: Fit { didSet { setNeedsLayout(if: fit, differsFrom: oldValue) } }

    /// Whether its picture could not be decoded, which has been reported.
    package private(set) final var hasFailed: Bool = false

    /// How much it matters that the picture is missing while a helper decodes it.
    package final var need: DecodingSchedule.Need = .essential

    private var source: PictureSource? {
        didSet {
            drawn = nil
            order?.target = nil
            picture.showsOutdatedFill = true
            if case nil = source { (picture.fill, order) = (nil, nil) }
            setNeedsLayout()
        }
    }
    private var order: Order?
    private let picture: Layer = Layer()
    private var drawn: Target?
    private var lastWanted: Target?
    /// The size of the source that `picture` was made from.
    private var shownSourceSize: Size?

    /// A view of a picture in memory, or of none, with no size yet.
    public init(_ image: Image? = nil, fit: Fit = .contain) {
        self.fit = fit
        source = image.map { .image($0) }
        super.init()
        reportsChanges = isExactly(ImageView.self)
        sublayers = [picture]
    }

    /// A view of a PNG, JPEG, GIF or SVG file, with no size yet.
    ///
    /// The file is held open, so it may be deleted afterwards.
    /// - Throws: A ``SheenError`` that names the file and the cause: it is missing, is no picture, is damaged or is too
    ///   large. Damage that only reading all of a long file can reveal is logged when the picture is decoded.
    public convenience init(file path: String, fit: Fit = .contain) throws(SheenError) {
        self.init(fit: fit)
        try show(file: path)
    }

    package convenience init(_ file: PictureFile, fit: Fit) {
        self.init(fit: fit)
        source = .file(file)
    }

    /// Whether its picture is still to be decoded.
    package final var isWaiting: Bool { source != nil && drawn == nil }

    /// Shows a picture in memory instead, or none. With nil, the old picture goes at once.
    public final func show(_ image: Image?) { source = image.map { .image($0) } }

    /// Shows a file instead.
    /// - Throws: A ``SheenError`` that names the file and the cause. The view is then unchanged.
    public final func show(file path: String) throws(SheenError) {
        source = .file(try PictureFile(quickly: path))
    }

    /// A picture, if it has been given a label.
    open override var accessibility: Accessibility? { accessibilityLabel.map { Accessibility(.image, $0) } }

    /// The picture's size, scaled to its ``Layer/sizing`` and to the width.
    open override func sizeThatFits(width: Double, in context: LayoutContext) -> Size {
        guard let size = sourceSize else { return .zero }
        let usual = fit == .center || fit == .tile ? 1 / context.scale : 1
        let wanted = sizing.height.map { $0 / size.height } ?? sizing.width.map { $0 / size.width } ?? usual
        let factor = min(wanted, width / size.width, sizing.maximumHeight / size.height)
        return Size(width: size.width * factor, height: size.height * factor)
    }

    /// A flexible picture shrinks as far as it must.
    open override func leastHeight(width: Double, in context: LayoutContext) -> Double {
        sizing.flex > 0 ? 0 : sizeThatFits(width: width, in: context).height
    }

    /// Asks for another frame while the picture has yet to be scaled for the view's present size.
    open override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        guard lastWanted != drawn else { return }
        setNeedsLayout()
        // A picture that has been ordered asks for a frame when it arrives.
        if order == nil { tick.afterwards {} }
    }

    /// Scales the picture anew, once its size has stopped changing.
    open override func layout(in context: LayoutContext) {
        guard let source, let size = sourceSize, !bounds.isEmpty else {
            (picture.fill, shownSourceSize, order, drawn, lastWanted) = (nil, nil, nil, nil, nil)
            return
        }
        let wanted = target(for: source, of: size, in: context)
        if order.map({ !isWorthWaiting(for: $0, wanted: wanted, in: context) }) == true { order = nil }
        if order == nil && wanted != drawn && (drawn == nil || wanted == lastWanted) {
            order = Order(target: wanted, sourceSize: size, supply: supply(source, of: size, as: wanted, in: context))
        }
        lastWanted = wanted
        if let order, let delivery = order.supply.image(ofFrame: 0, need: need) {
            show(delivery.image, for: order, in: context)
        }
        let shown = fit.placement(of: shownSourceSize ?? size, in: wanted.size, magnification: wanted.magnification)
            .shown
        picture.frame = shown.rect.scaled(by: 1 / (context.scale * wanted.magnification)).offset(by: bounds.origin)
    }

    private func isWorthWaiting(for order: Order, wanted: Target, in context: LayoutContext) -> Bool {
        guard order.supply.schedule === context.decoding, wanted != drawn else { return false }
        // An earlier picture is still news if the view has not been given to something else. Otherwise a view whose
        // picture is replaced all the time, as a camera's is, would show none.
        return order.target == wanted || (order.supply.isOnThread && (order.target != nil || picture.showsOutdatedFill))
    }

    private func target(for source: PictureSource, of size: Size, in context: LayoutContext) -> Target {
        let limit = Double(PixelSize.longestSide) / (max(bounds.width, bounds.height) * context.scale)
        var magnification = min(context.magnification, limit)
        if magnification > 1 && magnification <= Self.greatestStretch && !source.isDrawing {
            let usual = fit.placement(of: size, in: PixelSize(bounds.size, scale: context.scale)).cutout.size
            if Double(usual.width) >= size.width && Double(usual.height) >= size.height { magnification = 1 }
        }
        return Target(
            size: PixelSize(bounds.size, scale: context.scale * magnification), fit: fit, magnification: magnification)
    }

    private func supply(_ source: PictureSource, of size: Size, as target: Target, in context: LayoutContext)
        -> PictureSupply
    {
        let (shown, cutout) = fit.placement(of: size, in: target.size, magnification: target.magnification)
        let isTiled = fit == .tile
        // Repeating a tile takes some ten instructions for each pixel.
        let instructions = source.instructions(for: cutout) + (isTiled ? 10 * shown.area : 0)
        return PictureSupply(
            size: shown.size, instructions: instructions, from: source.files, isDrawing: source.isDrawing,
            on: context.decoding
        ) { _ throws(SheenError) in
            let image = try source.image(cutout)
            return isTiled ? image.repeated(over: shown.size) : image
        }
    }

    private func show(_ result: Result<Image, SheenError>, for delivered: Order, in context: LayoutContext) {
        (order, drawn, shownSourceSize) = (nil, delivered.target, delivered.sourceSize)
        picture.showsOutdatedFill = delivered.target == nil
        switch result {
        case .success(let image):
            picture.fill = .image(image)
            hasFailed = false
        case .failure(let error):
            picture.fill = nil
            hasFailed = true
            context.problems?.report("a picture cannot be shown: \(error.description)")
        }
    }

    private var sourceSize: Size? { source.map { PixelRect(size: $0.size).rect.size } }
}

extension ImageView.Fit {
    /// The pixels of a view that a picture covers, and the part of the scaled picture that shows there.
    package func placement(of source: Size, in view: PixelSize, magnification: Double = 1) -> (
        shown: PixelRect, cutout: Cutout
    ) {
        let across = Double(view.width) / source.width
        let down = Double(view.height) / source.height
        let size =
            switch self {
            case .cover: PixelSize(source, scale: max(across, down))
            case .contain: PixelSize(source, scale: min(across, down))
            case .center, .tile: PixelSize(source, scale: magnification)
            case .stretch: view
            }
        let bounds = PixelRect(size: view)
        guard self != .tile else { return (bounds, Cutout(size, area: bounds.intersection(PixelRect(size: size)))) }
        let whole = PixelRect(size: size).offset(x: (view.width - size.width) / 2, y: (view.height - size.height) / 2)
        let shown = whole.intersection(bounds)
        return (shown, Cutout(size, area: shown.offset(x: -whole.minX, y: -whole.minY)))
    }
}
