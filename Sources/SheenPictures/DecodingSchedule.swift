import SheenSystem

/// Keeps one screen's pictures from holding the loop up. Small ones are decoded in it, a few in each frame, and large
/// ones by helpers.
package final class DecodingSchedule {
    /// How much a picture is missed until it is there.
    package enum Need: Comparable {
        /// The next frame of a running animation, which will ask again by itself.
        case passing
        /// It is to show as soon as it is there.
        case soon
        /// The screen would look wrong without it.
        case essential
    }

    /// For one picture, and for one frame.
    static var instructionsInTheLoop: Int64 { 12_000_000 }

    /// The greatest need that this frame has had to do without.
    package private(set) var unmetNeed: Need?
    /// Whether this frame has left a small picture for the next.
    package private(set) var hasRunOut: Bool = false
    /// Whether a secret may be in this process's memory, as while a dialog is open. A helper that starts meanwhile has a
    /// copy of that memory, and so ends after one picture.
    package var mayHoldSecret: Bool = false

    let loop: EventLoop
    /// Whether a helper is decoding what is needed soon. Several at once could take all memory.
    var isHelperAtWork: Bool = false
    var helperSeconds: Double = 0
    private let onArrival: () -> Void
    private var instructions: Int64 = 0

    /// - Parameter onArrival: Called when a picture has come that is worth a new frame.
    package init(on loop: EventLoop, onArrival: @escaping () -> Void) {
        self.loop = loop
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

    /// Whether this frame has room for a small picture.
    func admit(instructions count: Int64) -> Bool {
        hasRunOut = instructions >= Self.instructionsInTheLoop
        if !hasRunOut { instructions += count }
        return !hasRunOut
    }

    /// Another picture may have been waiting for its turn.
    func helperDidFinish() {
        isHelperAtWork = false
        onArrival()
    }

    func doWithout(_ need: Need) { unmetNeed = max(need, unmetNeed ?? need) }
}
