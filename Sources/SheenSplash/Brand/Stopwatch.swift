/// Counts the time for which something has been moving.
struct Stopwatch {
    private(set) var seconds: Double = 0
    private var lastTime: Double?

    mutating func advance(to time: Double, isRunning: Bool) {
        if isRunning { seconds += time - (lastTime ?? time) }
        lastTime = isRunning ? time : nil
    }

    /// Pauses the count for a layer that is out of the layer tree, and so is not advanced.
    mutating func stop() { lastTime = nil }
}
