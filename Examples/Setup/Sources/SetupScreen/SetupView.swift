import Sheen

/// The layers that show the setup on one screen.
final class SetupView {
    let screen: Screen

    private let heading: Label, problem: Label, searching: Label
    private let gauge: RingGauge
    private let languages: ListView, networks: ListView
    private let waiting: Stack
    /// One for each language, since a field's keyboard has the words and the layout of its theme.
    private let passwords: [TextField]
    private let tick: PathLayer
    private let back: Button, next: Button
    private var shownStep: Setup.Step?

    init(of setup: Setup, on screen: Screen) {
        var theme = Theme.light
        theme.accent = Color(hex: 0xFFB81C)
        let isSmall = min(screen.size.width, screen.size.height) < 300
        self.screen = screen
        heading = Label(style: theme.title.textStyle, lineLimit: 2)
        heading.style.size = isSmall ? 16 : 22
        problem = Label(style: TextStyle(size: 12, color: theme.failure.textColor))
        searching = Label(style: theme.message.textStyle)
        gauge = RingGauge(theme: theme)
        languages = ListView(Language.all.map { .init($0.name) }, theme: theme)
        networks = ListView(theme: theme)
        waiting = Stack(
            .horizontal, spacing: 8, alignment: .center, [Spacer(), Spinner(theme: theme), searching, Spacer()])
        passwords = Language.all.map { language in
            var translated = theme
            // A language that Sheen has no words for keeps the English ones.
            try? translated.setLanguage(language.code)
            return TextField(placeholder: language.password, isSecret: true, theme: translated)
        }
        tick = PathLayer(Path(through: [Point(x: 6, y: 36), Point(x: 30, y: 60), Point(x: 78, y: 6)]))
        tick.stroke = Stroke(.color(theme.accent), width: 11, cap: .round, join: .round)
        tick.layoutDirection = .leftToRight
        back = Button("", theme: theme) { setup.goBack() }
        next = Button("", theme: theme) { [passwords] in setup.proceed(password: passwords[setup.language].text) }
        next.isProminent = true
        languages.onSelect = { setup.language = $0 }
        networks.onSelect = { setup.network = $0 }
        for password in passwords { password.onSubmit = { setup.proceed(password: $0) } }

        let side = isSmall ? 42.0 : 60
        let gap = isSmall ? 8.0 : 16
        let logo = ImageView(setup.logo).sized(height: 0.8 * side)
        let header = Stack(
            .horizontal, spacing: gap, alignment: .center, [logo, heading.sized(flex: 1), gauge.sized(width: side)])
        let buttons = Stack(.horizontal, spacing: 8, [back.sized(flex: 1), next.sized(flex: 1)])
        let column = Stack(.vertical, spacing: gap, padding: Insets(all: gap))
        column.sublayers = [header, languages, networks, waiting, tick.sized(width: 84), problem, buttons]
        column.sublayers.insert(contentsOf: passwords.map { $0 as Layer }, at: 4)
        column.sizing.maximumWidth = 440
        screen.content.fill = theme.background.fill
        screen.page = ScrollView(Stack(.vertical, [Spacer(), column, Spacer(flex: 2)]))
    }

    func show(_ setup: Setup) {
        let words = Language.all[setup.language]
        let networkName = setup.network.map { setup.networks[$0] } ?? ""
        let password = passwords[setup.language]
        screen.layoutDirection = words.direction
        heading.string = [words.welcome, words.network, networkName, words.ready][setup.step.rawValue]
        searching.string = words.searching
        problem.string = setup.problem
        back.title = words.back
        next.title = words.next
        if gauge.value != setup.checked { gauge.setValue(setup.checked) }
        languages.selection = setup.language
        networks.setRows(setup.networks.map { .init($0) })
        networks.selection = setup.network

        languages.isHidden = setup.step != .language
        networks.isHidden = setup.step != .network || setup.networks.isEmpty
        waiting.isHidden = setup.step != .network || !setup.networks.isEmpty
        for field in passwords { field.isHidden = field !== password || setup.step != .password }
        tick.isHidden = setup.step != .done
        problem.isHidden = setup.problem.isEmpty
        back.isHidden = setup.step == .language
        next.isHidden = setup.step == .done
        next.isEnabled = setup.step != .network || setup.network != nil

        guard setup.step != shownStep else { return }
        shownStep = setup.step
        password.text = ""
        screen.focusedControl = setup.step == .password ? password : nil
        tick.strokeEnd = 0
        tick.$strokeEnd.animate(to: 1, Timing(duration: 0.5))
    }
}
