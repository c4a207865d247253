import Sheen

// Pictures that move, grow and turn.
extension Scene {
    static var pictureScenes: [Scene] {
        [
            Scene("zoom") { stage throws(SheenError) in
                try zoom(.photograph(width: stage.width, height: stage.height), on: stage)
            },
            Scene("dial", dial),
            Scene("wallpaper", wallpaper),
            Scene("pictures") { stage throws(SheenError) in try falling(.tile, on: stage) },
            Scene("translucent-pictures") { stage throws(SheenError) in try falling(.icon(side: 100), on: stage) },
            Scene("turned-pictures") { stage throws(SheenError) in
                try falling(.icon(side: 100), on: stage, areTurned: true)
            },
        ]
    }

    static func zoom(_ picture: Picture, on stage: Stage) throws(SheenError) -> Motion {
        let view = try ImageView(file: stage.pictures.file(picture), fit: .cover)
        stage.screen.page = view
        return {
            backAndForth(frames: 60) { view.$scale.animate(to: $0 ? 1.2 : 1, $1, completion: $2) }
        }
    }

    private static func dial(on stage: Stage) throws(SheenError) -> Motion {
        let side = min(500, stage.height)
        let view = try ImageView(file: stage.pictures.file(.dial(side: side)))
        view.frame = stage.grid(columns: 1, rows: 1).frame(0, width: side, height: side)
        stage.screen.content.sublayers = [view]
        return { view.$rotationAngle.animate(to: 360, Timing(duration: 3, curve: .linear, repeatingEvery: 3)) }
    }

    private static func wallpaper(on stage: Stage) throws(SheenError) -> Motion {
        let view = ImageView(try stage.pictures.image(.tile), fit: .tile)
        view.frame = Rect(0, 0, stage.width * 3 / 2, stage.height * 3 / 2)
        stage.screen.content.sublayers = [view]
        return { view.shuttle(by: Point(x: 0, y: -160), frames: 80) }
    }

    /// Each picture falls by 80 pixels and rises again, at one of three speeds.
    private static func falling(_ picture: Picture, on stage: Stage, areTurned: Bool = false) throws(SheenError)
        -> Motion
    {
        let image = try stage.pictures.image(picture)
        let pitch = areTurned ? 240 : 160
        let grid = stage.grid(pitchAcross: pitch, down: pitch, roomBelow: 80)
        let views: [Layer] = (0..<grid.count).map { index in
            let view = ImageView(image)
            view.frame = grid.frame(index, width: 100, height: 100)
            if areTurned { view.rotationAngle = Double(10 + index * 47 % 340) }
            return view
        }
        stage.screen.content.sublayers = views
        return {
            for (index, view) in views.enumerated() {
                view.shuttle(by: Point(x: 0, y: 80), frames: [20, 40, 80][index % 3])
            }
        }
    }
}
