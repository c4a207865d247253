import Sheen
import SheenModel
import SheenSplash

/// One view for each screen, and the theme that they share.
final class Views {
    private(set) var theme: SplashTheme
    /// Whether someone has chosen the theme. If not, a 1-bit panel gets the `mono` theme instead.
    var isThemeChosen: Bool = false

    private let host: ScreenHost
    private let events: EventQueue
    private var fonts: FontChoice
    private var all: [SplashView] = []
    /// How the bar has moved since the last update.
    private var barMove: BarMove?
    /// How many frames were drawn on screens that have gone.
    private var pastFrames: Int64 = 0
    /// How many frames were drawn during earlier prompts, and the frame count when the present prompt opened.
    private var promptFrames: Int64 = 0
    private var promptStart: Int64?

    init(of host: ScreenHost, theme: SplashTheme, events: EventQueue) {
        self.host = host
        self.theme = theme
        fonts = theme.widgets.fonts
        self.events = events
    }

    /// The view on the first screen, which `status`, `tap` and `screenshot` go by.
    var first: SplashView? { all.first { $0.screen === host.screens.first } }

    var frameCount: Int64 { all.reduce(pastFrames) { $0 + $1.screen.frameCount } }

    /// The frame count without prompts, during which it would reveal how many keys are pressed and when.
    var framesOutsidePrompts: Int64 { (promptStart ?? frameCount) - promptFrames }

    func add(on screen: Screen, showing state: ViewState) {
        followFonts(of: state)
        all.append(SplashView(on: screen, showing: state, theme: theme(for: screen), events: events))
    }

    func remove(from screen: Screen) {
        pastFrames += screen.frameCount
        all.removeAll { $0.screen === screen }
        screen.removeAll()
    }

    func moveBar(_ move: BarMove) { barMove = move.following(barMove) }

    func update(to state: ViewState) {
        followFonts(of: state)
        if let start = promptStart.take() { promptFrames += frameCount - start }
        if state.model.overlays.question?.isPrompt == true { promptStart = frameCount }
        host.fonts?.expectNewFonts()
        for view in all { view.update(to: state, moving: barMove) }
        barMove = nil
    }

    func switchTheme(to newTheme: SplashTheme, showing state: ViewState) {
        theme = newTheme
        followFonts(of: state)
        barMove = nil
        for view in all { view.switchTheme(to: theme(for: view.screen), showing: state) }
    }

    private func theme(for screen: Screen) -> SplashTheme {
        guard screen.display.info.isOneBit && !isThemeChosen else { return theme }
        var mono = SplashTheme(.mono)
        mono.widgets.words = theme.widgets.words
        return mono
    }

    /// Chinese characters have other forms in each language that uses them.
    private func followFonts(of state: ViewState) {
        var wanted = theme.widgets.fonts
        wanted.hanForms = HanForms(for: state.model.words.askedLanguage)
        guard wanted != fonts else { return }
        fonts = wanted
        host.useFonts(wanted)
    }
}

extension Model.Style {
    init(_ theme: SplashTheme) {
        self.init()
        words = theme.widgets.words
        sheetRadius = theme.widgets.sheet.cornerRadius
        hasPaleSheets = theme.widgets.sheet.titleColor.green < 0.5
    }
}
