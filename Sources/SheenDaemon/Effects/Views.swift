import Sheen
import SheenModel
import SheenSplash

/// One view for each screen, and the theme that they share.
final class Views {
    private(set) var theme: Theme
    /// Unless someone has chosen the theme, a panel of one bit gets `mono` in its place.
    var isThemeChosen: Bool = false

    private let application: Application
    private let events: EventQueue
    private var all: [SplashView] = []
    /// How the bar has moved since the last update.
    private var barMove: BarMove?
    /// Of screens that have gone.
    private var pastFrames: Int64 = 0
    /// Those of prompts that have ended, and the count at which the present prompt came.
    private var promptFrames: Int64 = 0
    private var promptStart: Int64?

    init(of application: Application, theme: Theme, events: EventQueue) {
        self.application = application
        self.theme = theme
        self.events = events
    }

    /// The one that commands see and work.
    var first: SplashView? { all.first { $0.screen === application.screens.first } }

    var frameCount: Int64 { all.reduce(pastFrames) { $0 + $1.screen.frameCount } }

    /// A count that stands still during a prompt, where it would tell how many keys are pressed and when.
    var framesOutsidePrompts: Int64 { (promptStart ?? frameCount) - promptFrames }

    func add(on screen: Screen, showing state: ViewState) {
        followLanguage(of: state)
        all.append(makeView(on: screen, showing: state))
    }

    func removeThoseWithoutScreens() {
        func hasGone(_ view: SplashView) -> Bool { !application.screens.contains { $0 === view.screen } }
        for view in all where hasGone(view) { pastFrames += view.screen.frameCount }
        all.removeAll(where: hasGone)
    }

    func moveBar(_ move: BarMove) { barMove = move.following(barMove) }

    func update(to state: ViewState) {
        followLanguage(of: state)
        if let start = promptStart.take() { promptFrames += frameCount - start }
        if state.model.overlays.question?.isPrompt == true { promptStart = frameCount }
        application.fonts?.expectNewFonts()
        for view in all { view.update(to: state, moving: barMove) }
        barMove = nil
    }

    func switchTheme(to newTheme: Theme, showing state: ViewState) {
        let oldFonts = theme.fontsForLanguage
        theme = newTheme
        theme.words = state.model.words
        if theme.fontsForLanguage != oldFonts { application.useFonts(theme.fontsForLanguage) }
        barMove = nil
        all = all.map { makeView(on: $0.screen, showing: state) }
    }

    private func makeView(on screen: Screen, showing state: ViewState) -> SplashView {
        var own = screen.display.info.isOneBit && !isThemeChosen ? .mono : theme
        own.words = theme.words
        return SplashView(on: screen, showing: state, theme: own, events: events)
    }

    /// A widget takes its words when it is made.
    private func followLanguage(of state: ViewState) {
        if state.model.words.language != theme.words.language { switchTheme(to: theme, showing: state) }
    }
}

extension Model.Style {
    init(_ theme: Theme) {
        self.init()
        words = theme.words
        sheetRadius = theme.sheet.cornerRadius
        hasPaleSheets = theme.sheet.titleColor.green < 0.5
    }
}
