import Sheen

/// The times of a scene's frames on the real clock, in milliseconds, from the moment that its motion starts.
struct FrameTimes {
    let count: Int
    /// The loop thread's processor time from the end of one frame to the end of the next, handlers included.
    let median: Double
    let worst: Double
    /// The longest time on the wall without a frame. It also shows a loop that waits for another thread.
    let longestGap: Double

    init(of scene: Scene, on kind: DisplayKind, pictures: PictureFolder, seconds: Double) throws(SheenError) {
        let display = ObservedDisplay(try kind.makeDisplay())
        let stage = try Stage(on: display, clock: .real, pictures: pictures)
        let startMotion = try stage.show(scene)

        var costs: [Double] = []
        var gap = 0.0
        var last = (thread: Stopwatch.threadMilliseconds, wall: Stopwatch.wallMilliseconds)
        display.onPresent = {
            let now = (thread: Stopwatch.threadMilliseconds, wall: Stopwatch.wallMilliseconds)
            costs.append(now.thread - last.thread)
            gap = max(gap, now.wall - last.wall)
            last = now
        }
        stage.loop.schedule(after: 0, startMotion)
        stage.loop.run(for: seconds)

        costs.sort()
        guard let longest = costs.last else { throw SheenError("no frame was drawn") }
        count = costs.count
        median = costs[count / 2]
        worst = longest
        longestGap = max(gap, Stopwatch.wallMilliseconds - last.wall)
    }
}
