import Sheen

// Large picture files that have to be decoded and scaled while something moves.
extension Scene {
    static var stallScenes: [Scene] {
        [
            Scene("theme", changeOfTheme),
            Scene("large-zoom") { stage throws(SheenError) in
                try zoom(.photograph(width: 4000, height: 2500), on: stage)
            },
        ]
    }

    /// Every second the theme changes, and three photographs with it.
    private static func changeOfTheme(on stage: Stage) throws(SheenError) -> Motion {
        var files: [String] = []
        for variant in 0..<6 {
            files.append(try stage.pictures.file(.photograph(width: 3000, height: 2000, variant: variant)))
        }
        let views = (0..<3).map { _ in ImageView(fit: .cover) }
        func show(dark: Bool) throws(SheenError) {
            stage.application.theme = dark ? .default : .light
            for (view, file) in zip(views, files.dropFirst(dark ? 3 : 0)) { try view.show(file: file) }
        }
        try show(dark: false)

        let title = Label("Today's specials", style: TextStyle(size: 32, weight: .bold))
        let gallery = Stack(.horizontal, spacing: 16, views.map { $0.sized(flex: 1) }).sized(flex: 1)
        stage.screen.page = Stack(.vertical, spacing: 16, padding: Insets(all: 16), [title, gallery, Button("Order")])
        let marker = Layer()
        marker.frame = Rect(stage.width / 2, 16, 40, 40)
        marker.fill = .color(.accent)
        stage.screen.content.sublayers.append(marker)

        return {
            marker.shuttle(by: Point(x: 300, y: 0), frames: 60)
            var isDark = false
            stage.loop.schedule(every: 1) {
                isDark.toggle()
                do throws(SheenError) { try show(dark: isDark) } catch { error.reportAndExit() }
            }
        }
    }
}
