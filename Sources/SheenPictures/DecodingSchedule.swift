import SheenSystem

/// Keeps one screen's pictures from holding the event loop up. Small pictures are decoded in the loop, a few in each
/// frame, and large ones by a helper.
package final class DecodingSchedule {
    /// How urgently a picture is needed.
    package enum Need: Comparable {
        /// The next frame of a running animation, which will ask again by itself.
        case passing
        /// The picture should show as soon as it is decoded.
        case soon
        /// The screen would look wrong without the picture.
        case essential
    }

    /// What decodes large pictures.
    package enum HelperKind {
        /// For the daemon, which must outlive a decoder's crash, and keep neither its library nor its memory.
        case process
        /// For an application, in which forking would stall the loop for as long as it takes to map its memory anew.
        case thread
    }

    /// The budget for decoding in the loop. It limits both a single picture and the total for one frame.
    static var instructionsInTheLoop: Int64 { 12_000_000 }

    /// The most urgent need among the pictures that were not ready for this frame.
    package private(set) var unmetNeed: Need?
    /// Whether this frame's budget has run out, leaving a small picture for the next frame.
    package private(set) var hasRunOut: Bool = false
    /// Whether a secret may be in this process's memory, as while a dialog is open. A helper that starts meanwhile has
    /// a copy of that memory, and so ends after one picture.
    package var mayHoldSecret: Bool = false

    package var helperKind: HelperKind { queue == nil ? .process : .thread }
    /// Whether the last frame is to stay until a picture has come. An application's frames never wait.
    package var isFrameToWait: Bool { unmetNeed == .essential && helperKind == .process }

    let loop: EventLoop
    /// Nil if the helpers are processes.
    let queue: DecodingQueue?
    /// Whether a process is decoding a picture whose need is above `passing`. Several at once could take all memory.
    var isHelperAtWork: Bool = false
    var helperSeconds: Double = 0
    private let onArrival: () -> Void
    private var instructions: Int64 = 0

    /// - Parameter onArrival: Called when a picture has come that is worth a new frame.
    package init(on loop: EventLoop, helperKind: HelperKind = .process, onArrival: @escaping () -> Void) {
        self.loop = loop
        queue = helperKind == .thread ? DecodingQueue(on: loop, onArrival: onArrival) : nil
        self.onArrival = onArrival
    }

    package func beginFrame() {
        unmetNeed = nil
        hasRunOut = false
        instructions = 0
    }

    /// The processor time that helpers have taken since this was last called.
    package func takeHelperSeconds() -> Double {
        defer { helperSeconds = 0 }
        return helperSeconds
    }

    /// Charges a small picture to this frame's budget. Returns false if the budget is already spent.
    func admit(instructions count: Int64) -> Bool {
        hasRunOut = instructions >= Self.instructionsInTheLoop
        if !hasRunOut { instructions += count }
        return !hasRunOut
    }

    /// Asks for a new frame, also because another picture may have been waiting for its turn with a helper.
    func helperDidFinish() {
        isHelperAtWork = false
        onArrival()
    }

    func doWithout(_ need: Need) { unmetNeed = max(need, unmetNeed ?? need) }
}
