import Sheen

/// An application on one display at a scale of 1, with all that a scene is built from.
final class Stage {
    let application: Application
    let screen: Screen
    let pictures: PictureFolder
    /// The size of the upright picture.
    let width: Int
    let height: Int

    private static var fontFolder: String { "/usr/share/fonts/opentype/inter" }

    init(on display: any Display, clock: EventLoop.Clock, pictures: PictureFolder) throws(SheenError) {
        var options = Application.Options(displays: .only(display))
        options.scale = 1
        options.fonts = try FontFamily(
            regular: Self.fontFolder + "/Inter-Regular.otf", bold: Self.fontFolder + "/Inter-Bold.otf")
        application = try Application(options, clock: clock)
        application.theme = .plain
        application.run(for: 0.05)
        guard let first = application.screens.first else { throw SheenError("the display got no screen") }
        screen = first
        self.pictures = pictures
        width = display.info.uprightSize.width
        height = display.info.uprightSize.height
    }

    var loop: EventLoop { application.loop }
    var bounds: Rect { Rect(0, 0, width, height) }
    /// Whether it is the display of 800×480, on which some text is smaller.
    var isSmall: Bool { width * height <= 800 * 480 }

    static func seconds(ofFrames count: Int) -> Double { Double(count) / 60 }

    /// Builds a scene, and lets it come to rest on the display.
    func show(_ scene: Scene) throws(SheenError) -> Scene.Motion {
        let motion = try scene.build(self)
        application.run(for: 0.5)
        for _ in 0..<100 where !screen.isSettled { loop.run(for: 0.1) }
        guard screen.isSettled else { throw SheenError("\(scene.name) does not come to rest") }
        return motion
    }

    /// Shows frame 0 now, and returns a motion that shows frames 1, 2 and so on from a timer.
    func everyFrame(_ show: @escaping (_ frame: Int) -> Void) -> Scene.Motion {
        show(0)
        var frame = 0
        func showNext() {
            frame += 1
            show(frame)
        }
        let period = Self.seconds(ofFrames: 1)
        // The timer fires midway between frames, so that rounding cannot change which of the two comes first.
        return { [loop] in
            loop.schedule(after: period / 2) {
                showNext()
                loop.schedule(every: period, showNext)
            }
        }
    }

    /// Fills the screen with a layer that scrolls down by so many pixels a frame for two seconds, and then back.
    func scroll(_ content: Layer, pixelsAFrame: Int) -> Scene.Motion {
        let view = ScrollView(content)
        screen.page = view
        return everyFrame { view.scroll(to: Double(pixelsAFrame * swing($0, over: 120)), animated: false) }
    }
}
