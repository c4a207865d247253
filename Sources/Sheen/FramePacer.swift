import SheenSystem

/// Decides how soon a screen may draw its next frame, and on how many cores.
///
/// With a core to spare, that is at the display's rate. On a busy machine, each frame is followed by a rest in
/// proportion to what it cost, and how much of that rest the next frame waits for depends on its ``Reason``.
struct FramePacer {
    enum Reason {
        /// A transition that a person is following, or a display that has lost its picture.
        case urgent
        /// Something new to show, such as a message.
        case change
        /// Motion that only shows life or progress.
        case background
    }

    /// The share of a busy core that drawing aims to take.
    private static var share: Double { 0.005 }
    /// Motion at under ten frames a second looks broken, so it may take more than its share to stay above that.
    private static var longestSmoothGap: Double { 0.095 }
    /// The most of a busy core that background motion may take. Costly frames, as in a full-screen animation, drop
    /// below ten a second to keep within it.
    private static var largestShare: Double { 0.1 }
    private static var longestGap: Double { 1 }
    /// For so long after a touch or a key, every frame is urgent.
    private static var attentionSpan: Double { 0.5 }

    /// With more threads than this beside the loop's, a frame only waits for memory.
    private static var mostHelpers: Int { 3 }

    private let otherCores: Int = min(Threads.usableCores - 1, FramePacer.mostHelpers)
    private let interval: Double
    private let load: LoadMonitor?
    private var nextSlot: Double = -.infinity
    private var lastFrame: Double = -.infinity
    private var attentionEnd: Double = -.infinity
    /// The processor time of the last frame, with its commit. Zero with a core to spare.
    private var cost: Double = 0
    /// The processor time at the start of this frame. Nil with a core to spare.
    private var secondsUsed: Double?

    /// With no load monitor, the pacer assumes that there is always a core to spare.
    init(refreshRate: Double, load: LoadMonitor?) {
        interval = 1 / refreshRate
        self.load = load
    }

    /// How many other cores may help with this frame.
    var spareCores: Int { min(otherCores, load?.spareCores ?? otherCores) }

    /// When to draw a frame that is wanted at some time.
    func time(for reason: Reason, wanted: Double) -> Double {
        let earliest = max(wanted, nextSlot)
        return earliest < attentionEnd ? earliest : max(earliest, lastFrame + gap(before: reason))
    }

    mutating func noteInput(at now: Double) { attentionEnd = now + Self.attentionSpan }

    /// Many drivers confirm a flip at once, so the display's rate is kept here. Slots follow on from each other, which
    /// keeps a timer that is a little late from lowering the rate.
    mutating func beginFrame(at now: Double) {
        nextSlot = (now - nextSlot < interval / 2 ? nextSlot : now) + interval
        lastFrame = now
        secondsUsed = load?.isBusy(at: now) == true ? load?.secondsUsed : nil
    }

    /// - Parameter helperSeconds: The processor time that helper processes have spent on this screen's pictures.
    mutating func endFrame(helperSeconds: Double) {
        cost = if let secondsUsed, let load { load.secondsUsed - secondsUsed + helperSeconds } else { 0 }
    }

    private func gap(before reason: Reason) -> Double {
        let smooth = min(cost / Self.share, Self.longestSmoothGap)
        return switch reason {
        case .urgent: 0
        case .change: smooth
        case .background: max(smooth, min(cost / Self.largestShare, Self.longestGap))
        }
    }
}
