import Sheen
import SheenModel
import SheenProtocol
import SheenRunner
import SheenSettings

/// Shows a theme's screens in turn, and loads it again whenever one of its files is saved.
package final class Preview {
    private static var secondsEach: Double { 4 }

    private let choice: String
    private let runner: SplashRunner
    private let say: (String) -> Void
    private var index: Int = 0
    /// The theme's error, which is shown in the note while the theme does not load. Otherwise empty.
    private var mistake: String = ""
    private var watcher: FileWatcher?
    private lazy var timer: EventLoop.Timer = EventLoop.Timer(on: runner.host.loop) { [unowned(unsafe) self] in
        show(index + 1)
        timer.fire(after: Self.secondsEach)
    }

    /// - Parameter say: Gets the name of each screen, and what becomes of each save.
    package init(_ choice: String, in host: ScreenHost, model: Model, say: @escaping (String) -> Void) {
        self.choice = choice
        self.say = say
        runner = SplashRunner(host, model: model, theme: SplashTheme())
        runner.onUnusedKey = { [unowned(unsafe) self] in press($0) }
        reload()
        show(0)
        timer.fire(after: Self.secondsEach)
    }

    private func show(_ wanted: Int) {
        let all = SampleScreen.all
        index = (wanted + all.count) % all.count
        say(all[index].name)
        for line in all[index].lines { perform(line) }
        _ = runner.perform(.note(mistake), by: 0)
    }

    private func perform(_ line: String) {
        do {
            if let command = try Command.parse(line: Array(line.utf8)) { _ = runner.perform(command, by: 0) }
        } catch {
            say(error.description)
        }
    }

    /// Left and right choose a screen and stop the cycle, since the user wants to work on it. Space pauses or resumes.
    private func press(_ key: Key) {
        guard key == .left || key == .right || key == .character(" ") else { return }
        let wasRunning = timer.deadline != nil
        timer.deadline = nil
        if key != .character(" ") { return show(index + (key == .left ? -1 : 1)) }
        if !wasRunning { timer.fire(after: 0) }
    }

    /// Loads the theme again. If it has a mistake, the last valid version stays on screen.
    private func reload() {
        watcher = FileWatcher(ThemeLibrary().paths(for: choice), loop: runner.host.loop) {
            [unowned(unsafe) self] in reload()
        }
        watcher?.start()
        do {
            try runner.reload(theme: choice)
            fillNames()
            mistake = ""
        } catch {
            mistake = error.description.printableLine
        }
        say(mistake.isEmpty ? "loaded " + choice : mistake)
        _ = runner.perform(.note(mistake), by: 0)
    }

    /// Makes each `{name}` in the theme's texts show as itself, apart from the names that the machine fills in.
    private func fillNames() {
        for text in runner.theme.labels.map({ $0.text }) + runner.theme.slides.captions {
            _ = LabelValues.fill(text) { name in
                if name != "hostname" && name != "os-version" { perform("set -- \(name) {\(name)}") }
                return ""
            }
        }
    }
}
