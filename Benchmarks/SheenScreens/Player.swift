import Sheen

/// Plays a scene on the manual clock. Frame 0 is the scene at rest, and frame N shows it N/60 s into its motion.
final class Player {
    let display: MemoryDisplay
    private let stage: Stage

    init(_ scene: Scene, on kind: DisplayKind, pictures: PictureFolder) throws(SheenError) {
        display = try kind.makeDisplay()
        stage = try Stage(on: display, clock: .manual, pictures: pictures)
        let startMotion = try stage.show(scene)
        stage.loop.schedule(after: 0, startMotion)
        // Each later run then ends between two frames, where rounding cannot add a frame or drop one.
        stage.loop.run(for: Stage.seconds(ofFrames: 1) / 4)
    }

    /// Returns how many frames the display got, and throws unless that is all of them.
    @discardableResult
    func play(frames: Int) throws(SheenError) -> Int {
        let before = display.frameCount
        stage.loop.run(for: Stage.seconds(ofFrames: frames))
        let drawn = display.frameCount - before
        guard drawn == frames else { throw SheenError("\(drawn) frames were drawn in the time of \(frames)") }
        return drawn
    }

    /// Plays so many frames, and returns how many of them had other pixels than the one before.
    func countChanges(in frames: Int) throws(SheenError) -> Int {
        var last = display.picture()
        var count = 0
        for _ in 0..<frames {
            try play(frames: 1)
            let picture = display.picture()
            if picture != last { count += 1 }
            last = picture
        }
        return count
    }
}
