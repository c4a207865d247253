import Sheen

/// The layers that show the setup on one screen.
final class SetupView {
    let screen: Screen

    private let heading: Label, problem: Label, searching: Label
    private let gauge: RingGauge
    private let languages: ListView, networks: ListView
    private let waiting: Stack
    private let password: TextField
    private let tick: PathLayer
    private let back: Button, next: Button
    private var shownStep: Setup.Step?

    init(of setup: Setup, on screen: Screen) {
        var theme = Theme.light
        theme.accent = Color(hex: 0xFFB81C)
        let isSmall = min(screen.size.width, screen.size.height) < 300
        self.screen = screen
        screen.environment.theme = theme
        heading = Label(style: theme.title.textStyle, lineLimit: 2)
        heading.style.size = isSmall ? 16 : 22
        problem = Label(style: TextStyle(size: 12, color: theme.failure.textColor))
        searching = Label(style: theme.message.textStyle)
        gauge = RingGauge()
        gauge.format = { "\(Int(100 * $0)) %" }
        languages = ListView(Translation.all.map { .init($0.name) })
        networks = ListView()
        waiting = Stack(.horizontal, spacing: 8, alignment: .center, [Spacer(), Spinner(), searching, Spacer()])
        password = TextField(isSecret: true)
        tick = PathLayer(Path(through: [Point(x: 6, y: 36), Point(x: 30, y: 60), Point(x: 78, y: 6)]))
        tick.stroke = Stroke(.color(theme.accent), width: 11, cap: .round, join: .round)
        tick.layoutDirection = .leftToRight
        back = Button("") { setup.goBack() }
        next = Button("") { [password] in setup.proceed(password: password.text) }
        next.isProminent = true
        languages.onSelect = { setup.language = $0 }
        networks.onSelect = { setup.network = $0 }
        password.onSubmit = { setup.proceed(password: $0) }

        let side = isSmall ? 42.0 : 60
        let gap = isSmall ? 8.0 : 16
        let logo = ImageView(setup.logo).sized(height: 0.8 * side)
        let header = Stack(
            .horizontal, spacing: gap, alignment: .center, [logo, heading.sized(flex: 1), gauge.sized(width: side)])
        let buttons = Stack(.horizontal, spacing: 8, [back.sized(flex: 1), next.sized(flex: 1)])
        let column = Stack(.vertical, spacing: gap, padding: Insets(all: gap))
        column.sublayers = [header, languages, networks, waiting, password, tick.sized(width: 84), problem, buttons]
        column.sizing.maximumWidth = 440
        screen.page = ScrollView(Stack(.vertical, [Spacer(), column, Spacer(flex: 2)]))
    }

    func show(_ setup: Setup) {
        let words = Translation.all[setup.language]
        let networkName = setup.network.map { setup.networks[$0] } ?? ""
        // The language also gives the layout its direction, and the keyboard its keys.
        screen.environment.language = Language(words.code)
        heading.string = [words.welcome, words.network, networkName, words.ready][setup.step.rawValue]
        searching.string = words.searching
        password.placeholder = words.password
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
        password.isHidden = setup.step != .password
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
