import Sheen
import SheenModel

extension Splash {
    /// Has a theme loaded again when its files change, from the moment that anything cannot be shown.
    /// - Parameter isShowing: False if it did not load.
    func keepUp(withTheme choice: String, isShowing: Bool) {
        let paths = isShowing ? theme.paths : themes.paths(for: choice)
        themeWatcher = FileWatcher(paths, loop: application.loop) { [unowned(unsafe) self] in retry(theme: choice) }
        if !isShowing || !application.problems.reported.isEmpty { themeWatcher?.start() }
    }

    /// Shows a theme whose files have changed. The state stays as it is.
    package func reload(theme choice: String) throws(SheenError) {
        let theme = try themes.load(choice)
        send(.themeReloaded(Model.Style(theme)))
        show(theme)
    }

    func loadTheme(_ choice: String, for request: Request.ID) {
        do {
            let theme = try themes.load(choice)
            handle(.themeLoaded(choice, Model.Style(theme), for: request))
            show(theme)
            keepUp(withTheme: choice, isShowing: true)
        } catch {
            refuse(request, Refusal(.badArgument, error.description))
        }
    }

    private func show(_ theme: Theme) {
        application.problems.forgetAll()
        views.switchTheme(to: theme, showing: viewState)
    }

    private func retry(theme choice: String) {
        do {
            try reload(theme: choice)
            application.problems.log.info("the theme's files have changed, and it has been loaded again")
            keepUp(withTheme: choice, isShowing: true)
        } catch {
            application.problems.report(error.description)
            keepUp(withTheme: choice, isShowing: false)
        }
    }
}
