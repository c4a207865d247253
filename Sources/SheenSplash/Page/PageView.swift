import Sheen
import SheenModel

/// Shows the model's page, which lies under the overlays.
final class PageView {
    /// A fill that is a smaller fraction of the bar than this has no room for a shimmer.
    private static var shortestShimmer: Double { 0.03 }

    let layer: SplashScreen
    private let screen: Screen
    private let shimmersUsually: Bool

    init(on screen: Screen, theme: Theme) {
        layer = SplashScreen(theme: theme, rotation: screen.display.info.rotation)
        self.screen = screen
        shimmersUsually = layer.bar.shimmers
        layer.frame = screen.content.bounds
        screen.content.sublayers = [layer]
        screen.presenter.onObscure = { [layer] in layer.obscuredHeight = $0 }
        screen.presenter.onCover = { [layer] in layer.cover = $0 }
    }

    func show(_ state: ViewState, moving move: BarMove?, animated: Bool) {
        let page = state.model.page
        if let move { perform(move, to: page.progress, now: state.now) }

        // An update that has gone quiet must not look hung, even where the bar is too short to shimmer.
        let isQuiet = page.isQuiet(at: state.now) && !layer.theme.isStill
        let isShort = page.progress.target(at: state.now) < Self.shortestShimmer
        let isPulsing = page.progress.isPulsing || (isQuiet && isShort)
        let showsBar =
            !page.progress.isHidden && !page.isNotice && layer.theme.bar.visibility.includes(page.mode.rawValue)
        layer.bar.isPulsing = isPulsing && showsBar
        layer.bar.shimmers = (shimmersUsually || isQuiet) && page.isOpen && !page.isUnattended && showsBar

        var contents = SplashScreen.Contents(lines: page.lines(in: state.model.words, at: state.now))
        contents.mode = page.mode.rawValue
        contents.labels = layer.theme.labels.map { state.fill($0.text) }
        contents.captions = layer.theme.slides.captions.map(state.fill)
        contents.address = state.fillAddress(layer.theme.failure.address)
        contents.isPulsing = isPulsing
        contents.steps = page.isDone || page.isNotice ? [] : page.checklistRows
        contents.showsBar = showsBar
        contents.showsPercentage = showsBar && page.isOpen && !layer.bar.isPulsing
        contents.hasFailed = page.failure != nil
        contents.isDone = page.isDone
        contents.isNotice = page.isNotice
        contents.awaitedKeys = screen.offersKeyboard ? state.model.devices.awaitedKeys : []
        layer.show(contents, animated: animated)
    }

    private func perform(_ move: BarMove, to progress: Progress, now: Double) {
        let bar = layer.bar
        if let start = move.start { bar.setValue(start, duration: 0) }
        let arrival = now + move.timing.duration
        var completion: Completion?
        if let creep = progress.creep, creep.upperBound > arrival {
            completion = { [unowned(unsafe) bar] finished in
                if finished { bar.creep(progress, from: arrival, until: creep.upperBound) }
            }
        }
        bar.setValue(
            progress.target(at: arrival), duration: move.timing.duration, curve: move.timing.curve,
            completion: completion)
    }
}

extension ProgressBar {
    fileprivate func creep(_ progress: Progress, from start: Double, until end: Double) {
        var timing = Timing(duration: end - start)
        timing.isAmbient = true
        // A creep may last for hours, and the longest bar has a few thousand places that look different.
        let distance = progress.target(at: end) - progress.target(at: start)
        timing.frameInterval = timing.duration / max(1, distance * 5000)
        $progress.follow(to: progress.target(at: end), timing, completion: nil) { progress.target(at: start + $0) }
        $progress.backdate(to: start)
    }
}
