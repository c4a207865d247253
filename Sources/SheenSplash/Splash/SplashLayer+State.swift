import SheenLayers
import SheenModel
import SheenProtocol
import SheenThemes
import SheenValues
import SheenWidgets

// What the splash shows for a state of the model.
extension SplashLayer {
    /// A fill that is a smaller fraction of the bar than this has no room for a shimmer.
    private static var shortestShimmer: Double { 0.03 }

    /// - Parameter offersKeys: Whether keys that scripts are waiting for get buttons, as on a touchscreen.
    func show(_ state: ViewState, moving move: BarMove?, offersKeys: Bool, animated: Bool) {
        let splash = state.model.splash
        if let move { perform(move, to: splash.progress, now: state.now) }

        // An update that has gone quiet must not look hung, even where the bar is too short to shimmer.
        let isQuiet = splash.isQuiet(at: state.now) && !theme.widgets.isStill
        let isShort = splash.progress.target(at: state.now) < Self.shortestShimmer
        let isPulsing = splash.progress.isPulsing || (isQuiet && isShort)
        let showsBar =
            !splash.progress.isHidden && !splash.isNotice && theme.places.bar.visibility.includes(splash.mode.rawValue)
        bar.isPulsing = isPulsing && showsBar
        let shimmersUsually = theme.widgets.bar.shimmers && !theme.widgets.reducesMotion
        bar.shimmers = (shimmersUsually || isQuiet) && splash.isOpen && !splash.isUnattended && showsBar

        var contents = Contents(lines: splash.lines(in: state.model.words, at: state.now))
        contents.mode = splash.mode.rawValue
        contents.labels = theme.labels.map { state.fill($0.text) }
        contents.captions = theme.slides.captions.map(state.fill)
        contents.address = state.fillAddress(theme.failureAddress)
        contents.isPulsing = isPulsing
        contents.steps = splash.isDone || splash.isNotice ? [] : splash.checklistRows
        contents.showsBar = showsBar
        contents.showsPercentage = showsBar && splash.isOpen && !bar.isPulsing
        contents.hasFailed = splash.failure != nil
        contents.isDone = splash.isDone
        contents.isNotice = splash.isNotice
        contents.awaitedKeys = offersKeys ? state.model.devices.awaitedKeys : []
        show(contents, animated: animated)
    }

    private func perform(_ move: BarMove, to progress: Progress, now: Double) {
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
