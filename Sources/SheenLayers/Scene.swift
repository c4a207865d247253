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
    /// If this is set, large pictures are decoded beside the loop, and come in a later update.
    package var decoding: DecodingSchedule?
    /// Whether the work on long texts is spread over several updates, so that each is short.
    package var spreadsTexts: Bool = false

    /// Called after completions have run, which may have changed any state of the program's.
    package var afterCompletions: (() -> Void)?
    /// When the picture may next change by itself. Nil if it is still.
    package private(set) var nextFrame: Double?
    /// Like `nextFrame`, but without the animations that may get fewer frames on a busy machine.
    package private(set) var nextUrgentFrame: Double?
    /// Whether all animations have ended, apart from repeating and ambient ones.
    package private(set) var isSettled: Bool = true
    /// Whether the last update had time for every text, and for every picture that is essential.
    package private(set) var isWhole: Bool = true

    let painter: Painter
    /// What the layers drew in the last update.
    let drawing: Drawing
    private let updater: DrawingUpdater
    private let round: MeasuringRound = MeasuringRound()
    private var touches: TouchRouter = TouchRouter()
    /// Whether the last update left some glyphs out, for want of time.
    private var hasUnfinishedText: Bool = false
    /// Whether the last frame of an animation has yet to be drawn.
    private var hasJustSettled: Bool = false

    /// If the scale is nil or outside 0.01 to 1,000, it is the natural scale for the size.
    package init(size: PixelSize, scale: Double? = nil, fonts: FontFamily?) {
        self.size = size
        self.scale = scale.flatMap { (0.01...1000).contains($0) ? $0 : nil } ?? Self.naturalScale(for: size)
        self.fonts = fonts
        painter = Painter(screen: size)
        updater = DrawingUpdater(painter: painter)
        drawing = Drawing(of: root)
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
        get { painter.kernels }
        set { painter.kernels = newValue }
    }

    private var frame: Rect { Rect(x: 0, y: 0, width: Double(size.width) / scale, height: Double(size.height) / scale) }

    /// Moves the scene to a time, and gives the pixels that have changed since the last update.
    @discardableResult
    package func update(at time: Double) -> Region {
        fonts?.allowance.beginFrame(isLimited: spreadsTexts)
        decoding?.beginFrame()
        touches.forgetOldTap(at: time)
        // Completions come first, so that this frame shows what they do.
        var early = Tick(time: time)
        root.advanceAll(&early)
        runCompletions(of: early)

        var tick = Tick(time: time)
        root.frame = frame
        round.beginNext()
        var context = LayoutContext(scale: scale, fonts: fonts, problems: problems, decoding: decoding, round: round)
        root.layOutAll(in: &context, &tick)
        runCompletions(of: tick)
        let damage = redraw()

        let hasRunOut = fonts?.allowance.hasRunOut == true || decoding?.hasRunOut == true
        let hasWorkLeft = hasRunOut || !tick.completions.isEmpty
        isWhole = !hasRunOut && decoding?.unmetNeed != .essential
        nextFrame = hasWorkLeft ? time : tick.nextFrame
        nextUrgentFrame = hasWorkLeft ? time : tick.nextUrgentFrame
        let wasSettled = isSettled
        isSettled = tick.isSettled && !hasWorkLeft && (decoding?.unmetNeed ?? .passing) == .passing
        hasJustSettled = isSettled && (hasJustSettled || !wasSettled)
        return damage
    }

    private func runCompletions(of tick: Tick) {
        for completion in tick.completions { completion.run(completion.finished) }
        if !tick.completions.isEmpty { afterCompletions?() }
    }

    /// Brings the drawings up to date with the layers as they are, and gives the pixels that have changed.
    private func redraw() -> Region {
        root.updateExtents(pixelsPerPoint: scale)
        let damage = updater.update(drawing, of: root, size: size, scale: scale, redrawsAll: hasUnfinishedText)
        root.finishFrame()
        hasUnfinishedText = fonts?.allowance.hasRunOut == true
        return damage
    }

    /// Draws a region of the picture as of the last update, all of it afresh and on this thread.
    package func render(_ region: Region, into surface: Surface, rotation: Rotation = .upright) {
        painter.paint(drawing, region: region, into: TurnedSurface(surface, rotation: rotation))
    }

    /// Draws a display's next frame. The bytes are those of `render`, but it learns from the frames before it.
    /// - Parameter spareCores: How many other threads may take part, if the frame is large.
    package func renderFrame(_ region: Region, into surface: Surface, rotation: Rotation, spareCores: Int) {
        painter.paintFrame(
            drawing, region: region, into: TurnedSurface(surface, rotation: rotation), spareCores: spareCores)
        if hasJustSettled { rest() }
    }

    /// Whether it holds no memory that ``rest()`` would free.
    package var isRested: Bool { painter.isRested }

    /// Frees the kept pictures, and the working memory of the threads that have helped.
    package func rest() {
        painter.rest()
        hasJustSettled = false
    }

    /// The whole picture as of the last update.
    package func picture() throws(SheenError) -> Image { try painter.picture(of: drawing, size: size) }

    /// The whole picture as of the last update, to be drawn and encoded later.
    package func screenshot() throws(SheenError) -> Screenshot { try Screenshot(of: drawing, size: size) }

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
}
