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
    package func reload(theme choice: String) throws(SheenError) { showReloaded(try themes.load(choice)) }

    func loadTheme(_ choice: String, for request: Request.ID) {
        themeLoader.load(choice) { [unowned(unsafe) self] result in
            switch result {
            case .success(let theme):
                concludeEffect {
                    handle(.themeLoaded(choice, Model.Style(theme), for: request))
                    show(theme)
                    keepUp(withTheme: choice, isShowing: true)
                }
            case .failure(let error): refuse(request, Refusal(.badArgument, error.description))
            }
        }
    }

    private func showReloaded(_ theme: Theme) {
        send(.themeReloaded(Model.Style(theme)))
        show(theme)
    }

    private func show(_ theme: Theme) {
        application.problems.forgetAll()
        views.switchTheme(to: theme, showing: viewState)
    }

    private func retry(theme choice: String) {
        let watcher = themeWatcher
        themeLoader.load(choice) { [unowned(unsafe) self] result in
            // Another theme may have been chosen meanwhile.
            guard themeWatcher === watcher else { return }
            switch result {
            case .success(let theme):
                showReloaded(theme)
                application.problems.log.info("the theme's files have changed, and it has been loaded again")
                keepUp(withTheme: choice, isShowing: true)
            case .failure(let error):
                application.problems.report(error.description)
                keepUp(withTheme: choice, isShowing: false)
            }
        }
    }
}
