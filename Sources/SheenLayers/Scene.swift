import SheenBase
import SheenPictures
import SheenRaster
import SheenSystem
import SheenText
import SheenValues

/// A layer tree at one size. It touches no display and reads no clock: time goes in, and damage and pixels come out.
package final class Scene {
    /// Always as large as the scene, and over black.
    package let root: Layer = Layer()
    package let size: PixelSize
    /// Pixels to the point.
    package var scale: Double
    package var fonts: FontFamily?
    package var problems: ProblemLog?
    /// If this is set, the work on long texts and large pictures is spread over several updates, so that each is short.
    package var decoding: DecodingSchedule?

    /// When the picture may next change by itself. Nil if it is still.
    package private(set) var nextFrame: Double?
    /// Like `nextFrame`, but without the animations that may get fewer frames on a busy machine.
    package private(set) var nextUrgentFrame: Double?
    /// Whether all animations have ended, apart from repeating and ambient ones.
    package private(set) var isSettled: Bool = true
    /// Whether the last update had time for every text, and for every picture that is essential.
    package private(set) var isWhole: Bool = true

    private let renderer: BandRenderer = BandRenderer()
    private var touches: TouchRouter = TouchRouter()
    var list: DisplayList
    private var olderList: DisplayList

    /// If the scale is nil or outside 0.01 to 1,000, it is the natural scale for the size.
    package init(size: PixelSize, scale: Double? = nil, fonts: FontFamily?) {
        self.size = size
        self.scale = scale.flatMap { (0.01...1000).contains($0) ? $0 : nil } ?? Self.naturalScale(for: size)
        self.fonts = fonts
        list = DisplayList(Prerenderer(renderer: renderer))
        olderList = list
        root.frame = frame
    }

    /// In points. The ``naturalScale(for:)`` gives every screen about this area.
    package static var usualSize: Size { Size(width: 686, height: 429) }

    /// The scale that gives a screen about the area of ``usualSize``, but leaves its shorter side at least 240 points.
    /// Small screens stay at 1, below which text is illegible.
    package static func naturalScale(for size: PixelSize) -> Double {
        let byArea: Double = (Double(size.width) * Double(size.height)).squareRoot() / 542
        return max(1, (min(byArea, Double(min(size.width, size.height)) / 240) * 20).rounded() / 20)
    }

    package var kernels: Kernels {
        get { renderer.kernels }
        set { renderer.kernels = newValue }
    }

    private var frame: Rect { Rect(x: 0, y: 0, width: Double(size.width) / scale, height: Double(size.height) / scale) }

    /// Moves the scene to a time, and gives the pixels that have changed since the last update.
    @discardableResult
    package func update(at time: Double) -> Region {
        fonts?.allowance.beginFrame(isLimited: decoding != nil)
        decoding?.beginFrame()
        touches.forgetOldTap(at: time)
        // Completions come first, so that this frame shows what they do.
        var early = Tick(time: time)
        advance(root, &early)
        for completion in early.completions { completion.run(completion.finished) }

        var tick = Tick(time: time)
        root.frame = frame
        var context = LayoutContext(scale: scale, fonts: fonts, problems: problems, decoding: decoding)
        layOut(root, in: &context, &tick)
        for completion in tick.completions { completion.run(completion.finished) }
        swap(&list, &olderList)
        list.rebuild(from: root, size: size, scale: scale)

        let hasRunOut = fonts?.allowance.hasRunOut == true || decoding?.hasRunOut == true
        let hasWorkLeft = hasRunOut || !tick.completions.isEmpty
        isWhole = !hasRunOut && decoding?.unmetNeed != .essential
        nextFrame = hasWorkLeft ? time : tick.nextFrame
        nextUrgentFrame = hasWorkLeft ? time : tick.nextUrgentFrame
        isSettled = tick.isSettled && !hasWorkLeft && (decoding?.unmetNeed ?? .passing) == .passing
        var damage = Region()
        list.addDamage(since: olderList, to: &damage)
        return damage
    }

    /// Draws a region of the picture as of the last update.
    package func render(_ region: Region, into surface: Surface, rotation: Rotation = .upright) {
        renderer.render(list, region: region, into: surface, rotation: rotation)
    }

    /// The whole picture as of the last update.
    package func picture() throws(SheenError) -> Image {
        let surface = try Surface(size: size, format: .xrgb8888)
        render(Region(PixelRect(size: size)), into: surface)
        return surface.picture()
    }

    /// The whole picture as of the last update, to be drawn and encoded later.
    package func screenshot() throws(SheenError) -> Screenshot { try Screenshot(of: list, size: size) }

    /// Routes a finger or pointer, at a position in pixels, and gives the layer that got it.
    /// - Parameter now: On the scene's clock, if the touch's own time may be on another.
    @discardableResult
    package func touch(_ phase: Touch.Phase, at pixel: Point, time: Double, now: Double? = nil) -> Layer? {
        touches.route(phase, at: pixel * (1 / scale), time: time, now: now ?? time, in: root)
    }

    /// Until when a second tap would be ignored, because the first has changed what is under the finger.
    package func endOfDoubleTap(after now: Double) -> Double? { touches.endOfDoubleTap(after: now, in: root) }

    /// Lets go of the layers that the last touch went to.
    package func forgetTouch() { touches = TouchRouter() }

    /// Whether the last touch moved too far to be a tap.
    package var lastTouchWasDrag: Bool { touches.isDrag }

    private func advance(_ layer: Layer, _ tick: inout Tick) {
        layer.advance(&tick)
        for sublayer in layer.sublayers { advance(sublayer, &tick) }
        if let mask = layer.mask { advance(mask, &tick) }
    }

    private func layOut(_ layer: Layer, in context: inout LayoutContext, _ tick: inout Tick) {
        let outer = (
            givesWay: tick.givesWay, direction: context.direction, magnification: context.magnification,
            isHidden: context.isHidden
        )
        tick.givesWay = outer.givesWay || layer.givesWay
        context.direction = layer.ownDirection ?? outer.direction
        context.magnification *= layer.scale
        context.isHidden = outer.isHidden || layer.isHidden
        layer.isFlipped = context.direction != outer.direction

        layer.layout(in: context)
        layer.advance(&tick)
        for sublayer in layer.sublayers { layOut(sublayer, in: &context, &tick) }
        if let mask = layer.mask { layOut(mask, in: &context, &tick) }

        tick.givesWay = outer.givesWay
        context.direction = outer.direction
        context.magnification = outer.magnification
        context.isHidden = outer.isHidden
    }
}
