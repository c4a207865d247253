import Sheen
import SheenModel
import SheenProtocol
import SheenSettings

extension SplashRunner {
    /// Reloads the theme when its files change. Watching starts only once something cannot be shown.
    /// - Parameter isShowing: False if the theme did not load.
    /// - Parameter seen: The files' stamps when the load began, as the files may have changed during it.
    package func watchFiles(ofTheme choice: String, isShowing: Bool, since seen: [FileWatcher.Entry] = []) {
        let paths = isShowing ? theme.paths : themes.paths(for: choice)
        themeWatcher = FileWatcher(paths, since: seen, loop: host.loop) { [unowned(unsafe) self] in
            retry(theme: choice)
        }
        if !isShowing || !host.problems.reported.isEmpty { themeWatcher?.start() }
    }

    package func stopWatchingFiles() { themeWatcher = nil }

    /// Shows a theme whose files have changed. The state stays as it is.
    package func reload(theme choice: String) throws(SheenError) { showReloaded(try themes.load(choice)) }

    /// Finishes loading the first theme, if it had more drawings than could be measured before the loop began.
    package func finishOpening(theme choice: String) { retry(theme: choice, hasChanged: false) }

    func loadTheme(_ choice: String, for request: Request.ID) {
        themeLoader.load(choice) { [unowned(unsafe) self] result in
            concludeEffect {
                switch result {
                case .success(let theme):
                    handle(.themeLoaded(choice, Model.Style(theme), for: request))
                    views.isThemeChosen = true
                    show(theme)
                    watchFiles(ofTheme: choice, isShowing: true)
                case .failure(let error): refuse(request, Refusal(.badArgument, error.description))
                case nil: refuse(request, Refusal(.unavailable, "the daemon is ending"))
                }
            }
        }
    }

    private func showReloaded(_ theme: SplashTheme) {
        send(.themeReloaded(Model.Style(theme)))
        show(theme)
    }

    private func show(_ theme: SplashTheme) {
        host.problems.forgetAll()
        for problem in theme.origin.warnings { host.log.warning(problem) }
        views.switchTheme(to: theme, showing: viewState)
    }

    private func retry(theme choice: String, hasChanged: Bool = true) {
        let watcher = themeWatcher
        let seen = watcher?.entries ?? []
        themeLoader.load(choice) { [unowned(unsafe) self] result in
            // A `sync` may be waiting for this.
            scheduleTurn()
            // Another theme may have been chosen meanwhile.
            guard let result, themeWatcher === watcher else { return }
            switch result {
            case .success(let theme):
                if choice != "default" { views.isThemeChosen = true }
                showReloaded(theme)
                if hasChanged { host.log.info("the theme's files have changed, and it has been loaded again") }
                watchFiles(ofTheme: choice, isShowing: true, since: seen)
            case .failure(let error):
                host.problems.report(error.description)
                watchFiles(ofTheme: choice, isShowing: false, since: seen)
            }
        }
    }
}
