import Sheen
import SheenRunner
import SheenSplash

/// Shows a theme's sample screens in memory.
struct SampleStage {
    private let player: ScriptPlayer

    init(_ original: SplashTheme, on viewport: Viewport, fontDirectory: String) throws(SheenError) {
        var theme = original
        theme.widgets.reducesMotion = true
        var options = Application.Options(
            displays: .only(try MemoryDisplay(width: viewport.size.width, height: viewport.size.height)))
        options.scale = viewport.scale
        options.fontDirectory = fontDirectory
        options.showsKeyboard = true
        player = try ScriptPlayer(options, theme: theme, log: Log { _, _ in })
    }

    /// What has been logged.
    var problems: [String] { player.runner.host.problems.reported }

    func show(_ sample: SampleScreen) throws(SheenError) -> (screen: Screen, page: SplashLayer)? {
        try player.play(sample.lines, name: sample.name)
        guard let screen = player.runner.host.screens.first,
            let page = screen.content.sublayers.first as? SplashLayer
        else { return nil }
        screen.refresh()
        return (screen, page)
    }
}
