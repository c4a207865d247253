import SheenBase
import SheenLayers
import SheenPictures
import SheenRaster
import SheenSystem
import SheenValues

/// Shows a picture, filtered for the size at which it shows. It is never mirrored.
///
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

    private enum Source {
        case image(Image)
        case file(PictureFile)
    }

    /// All that the scaled picture depends on.
    private struct Target: Equatable {
        var size: PixelSize
        var fit: Fit
        /// By how much the layers around it enlarge it, rounded up to a power of two.
        var magnification: Double
    }

    /// How the picture meets the view.
    public final var fit: Fit

    /// Whether its picture could not be decoded, which has been reported.
    package private(set) final var hasFailed: Bool = false

    /// How much it matters that the picture is missing while a helper process decodes it.
    package final var need: DecodingSchedule.Need = .essential

    private var source: Source? { didSet { forgetPicture() } }
    /// The request for the picture that is being decoded.
    private var order: (target: Target, supply: PictureSupply)?
    private let picture: Layer = Layer()
    private var drawn: Target?
    private var lastWanted: Target?

    /// A view of a picture in memory, or of none, with no size yet.
    public init(_ image: Image? = nil, fit: Fit = .contain) {
        self.fit = fit
        source = image.map { .image($0) }
        super.init()
        sublayers = [picture]
    }

    /// A view of a PNG, JPEG, GIF or SVG file, with no size yet.
    ///
    /// The file is held open, so it may be deleted afterwards.
    /// - Throws: A ``SheenError`` that names the file and the cause: it is missing, is no picture, is damaged or is too
    ///   large.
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

    /// Shows a picture in memory instead, or none.
    public final func show(_ image: Image?) { source = image.map { .image($0) } }

    /// Shows a file instead.
    /// - Throws: A ``SheenError`` that names the file and the cause. The view is then unchanged.
    public final func show(file path: String) throws(SheenError) { source = .file(try PictureFile(path)) }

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
        if lastWanted != drawn && order == nil { tick.afterwards {} }
    }

    /// Scales the picture anew, once its size has stopped changing.
    open override func layout(in context: LayoutContext) {
        guard let source, let size = sourceSize, !bounds.isEmpty else {
            picture.fill = nil
            forgetPicture()
            lastWanted = nil
            return
        }
        let limit = Double(PixelSize.longestSide) / (max(bounds.width, bounds.height) * context.scale)
        let magnification = min((2 * context.magnification.clamped(to: 1 / 64...8).nextDown).binade, limit)
        let pixelsPerPoint = context.scale * magnification
        let wanted = Target(size: PixelSize(bounds.size, scale: pixelsPerPoint), fit: fit, magnification: magnification)
        let (shown, cutout) = fit.placement(of: size, in: wanted.size, magnification: magnification)
        picture.frame = shown.rect.scaled(by: 1 / pixelsPerPoint).offset(by: bounds.origin)
        defer { lastWanted = wanted }
        if order?.target != wanted { order = nil }
        guard wanted != drawn, drawn == nil || wanted == lastWanted else { return }
        let isTiled = fit == .tile
        func finish(_ image: Image) -> Image { isTiled ? image.repeated(over: shown.size) : image }
        switch source {
        case .image(let image):
            show(Result { () throws(SheenError) in finish(try image.scaled(to: cutout)) }, as: wanted, in: context)
        case .file(let file):
            // Repeating a tile takes some ten instructions for each pixel.
            let instructions = file.cost.instructions(at: cutout.size) + (isTiled ? 10 * shown.area : 0)
            let supply =
                order?.supply
                ?? PictureSupply(
                    size: shown.size, instructions: instructions, from: [file.file],
                    on: context.decoding
                ) { _ throws(SheenError) in finish(try file.image(cutout)) }
            order = (wanted, supply)
            if let delivery = supply.image(ofFrame: 0, need: need) { show(delivery.image, as: wanted, in: context) }
        }
    }

    private func show(_ result: Result<Image, SheenError>, as target: Target, in context: LayoutContext) {
        order = nil
        drawn = target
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

    private func forgetPicture() {
        drawn = nil
        order = nil
    }

    private var sourceSize: Size? {
        switch source {
        case .image(let image)?: PixelRect(size: image.size).rect.size
        case .file(let file)?: PixelRect(size: file.size).rect.size
        case nil: nil
        }
    }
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
