import SheenBase
import SheenLayers
import SheenPictures
import SheenRaster
import SheenSystem
import SheenThemes
import SheenValues

/// A theme's picture, still or animated. Each frame is decoded when its turn comes.
class PictureView: Layer {
    /// The budget for cached frames. Frames beyond it are decoded again in each loop of the animation.
    private static var cacheBytes: Int64 { 16 << 20 }
    /// In seconds. Added to the time so that a rounding error cannot skip a frame.
    private static var tolerance: Double { 1e-6 }

    let style: SplashTheme.Picture
    /// False freezes the animation on the current frame.
    var isMoving: Bool = true
    /// The bar's progress from 0 to 1, for a picture whose frame follows it.
    var progress: Double = 0

    private let reader: FrameReader?
    private let isAnimated: Bool
    /// When each frame ends, counted from the start of the first.
    private var ends: [Double] = []
    private var stopwatch: Stopwatch = Stopwatch()
    private var size: PixelSize?
    private var supply: PictureSupply?
    private var images: [Image?] = []
    private var shownFrame: Int?
    /// Frames that failed to decode, which are not retried. The daemon reloads the theme when their files change.
    private var brokenFrames: [Int] = []
    private var problems: ProblemLog?

    init(_ style: SplashTheme.Picture, reducesMotion: Bool) {
        self.style = style
        reader = style.frames.map { FrameReader($0) }
        isAnimated = (style.frames?.count ?? 0) > 1 && !reducesMotion && !style.followsProgress
        for given in style.frames?.durations ?? [] {
            let seconds =
                style.frameRate == nil && given > 0
                ? given : 1 / (style.frameRate ?? SplashTheme.Picture.usualFrameRate)
            ends.append((ends.last ?? 0) + seconds)
        }
        super.init()
        opacity = style.opacity
    }

    /// Takes a size, and the place that the theme gives it.
    final func place(
        at pixels: PixelSize, by placement: SplashTheme.Placement, on screen: Size, in context: LayoutContext
    ) {
        let points = PixelRect(size: pixels).rect.scaled(by: 1 / context.scale).size
        frame = context.snapped(placement.frame(of: points, on: screen))
        guard pixels != size else { return }
        size = pixels
        problems = context.problems
        forgetFrames()
        guard let reader, let frames = style.frames else { return }
        supply = PictureSupply(
            size: pixels, instructions: frames.cost.instructions(at: pixels), from: frames.files, on: context.decoding
        ) { frame throws(SheenError) in try reader.image(ofFrame: frame, at: pixels) }
    }

    /// Drops the cached frames and pauses the animation, for while the view is out of the layer tree.
    final func forgetFrames() {
        guard size != nil else { return }
        images = ends.map { _ in nil }
        shownFrame = nil
        supply?.rest()
        stopwatch.stop()
    }

    override func advance(_ tick: inout Tick) {
        super.advance(&tick)
        guard let size, let period = ends.last else { return }
        let isRunning = isAnimated && isMoving && opacity > 0 && !isHidden
        stopwatch.advance(to: tick.time, isRunning: isRunning)
        let time = (stopwatch.seconds + Self.tolerance).truncatingRemainder(dividingBy: period)
        let byTime = ends.firstIndex { $0 > time } ?? 0
        if isRunning { tick.requestFrame(at: tick.time + ends[byTime] - time + Self.tolerance) }
        let byProgress = Int(rounding: progress.clamped(to: 0...1) * Double(ends.count - 1) + Self.tolerance, .down)
        let wanted = style.followsProgress ? byProgress : byTime
        guard wanted != shownFrame, isRunning || style.followsProgress || shownFrame == nil else { return }
        let need: DecodingSchedule.Need = shownFrame == nil ? .essential : isRunning ? .passing : .soon
        if !approach(frame: wanted, at: size, need: need) {
            if isRunning { tick.requestFrame(at: tick.time) } else { tick.afterwards {} }
        }
    }

    /// Decodes towards the wanted frame. Returns false if more decoding is needed, which the caller must then schedule.
    private func approach(frame wanted: Int, at size: PixelSize, need: DecodingSchedule.Need) -> Bool {
        guard let reader, let supply, !brokenFrames.contains(wanted) else { return true }
        if let image = images[wanted] { return show(image, asFrame: wanted, towards: wanted) }
        if !supply.isSlow, let frames = style.frames {
            supply.expect(instructions: frames.cost(ofFrame: wanted).instructions(at: size))
        }
        // A helper process decodes all the way to the wanted frame in one request.
        let next = supply.isSlow ? wanted : reader.step(towards: wanted)
        guard let (index, result) = supply.image(ofFrame: next, need: need) else { return true }
        do {
            let image = try result.get()
            if 4 * PixelRect(size: size).area * Int64(index + 1) <= Self.cacheBytes { images[index] = image }
            let isStill = !isAnimated && !style.followsProgress
            if isStill || images.allSatisfy({ $0 != nil }) { supply.rest() }
            return show(image, asFrame: index, towards: wanted)
        } catch {
            // Only the first broken frame is reported, since hundreds may have the same fault.
            if brokenFrames.isEmpty { problems?.report("a picture of the theme cannot be shown: \(error.description)") }
            brokenFrames.append(supply.isSlow ? index : wanted)
            return true
        }
    }

    private func show(_ image: Image, asFrame index: Int, towards wanted: Int) -> Bool {
        // The reader may have restarted from the first frame. The frames that it passes on the way must not show.
        if let shownFrame, index < shownFrame, shownFrame < wanted { return false }
        shownFrame = index
        fill = .image(image)
        return index == wanted
    }
}
