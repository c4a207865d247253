import Sheen

func showWelcome(on screen: Screen) {
    let next = Button("Continue") { screen.page = Label("Thank you", style: TextStyle(alignment: .center)) }
    screen.page = Stack(.vertical, padding: Insets(all: 16), [Label("Welcome"), Spacer(), next])
}

func makeBrandedApplication() throws(SheenError) -> (Application, Theme) {
    var theme = Theme.light
    theme.accent = Color(hex: 0xFFB81C)
    try theme.setFonts(regular: "/usr/share/kiosk/Brand.ttf", bold: "/usr/share/kiosk/Brand-Bold.ttf")
    var options = Application.Options()
    options.fonts = try theme.fontFamily()
    return (try Application(options), theme)
}

func resetWhenIdle(_ screen: Screen, to home: Layer, loop: EventLoop) {
    var timer: EventLoop.Subscription?
    screen.onActivity = {
        timer?.cancel()
        timer = loop.schedule(after: 60) { screen.page = home }
    }
}

func copyInBackground(showingOn gauge: RingGauge, loop: EventLoop, copyBlock: @escaping @Sendable (Int) -> Void)
    throws(SheenError)
{
    let progress = try loop.mailbox(of: Double.self) { gauge.setValue($0) }
    try EventLoop.startThread {
        for block in 1...100 {
            copyBlock(block)
            progress.post(Double(block) / 100)
        }
        progress.close()
    }
}

func follow(socketAt path: String, in label: Label, loop: EventLoop) throws(SheenError) {
    let socket = try loop.connect(to: path) { line in label.string = line }
    socket.onClose = { error in label.string = error?.description ?? "The service has gone." }
    try socket.send("subscribe")
}

func askForPassword(on screen: Screen, then check: @escaping (String) -> Void) {
    let field = TextField(placeholder: "Password", isSecret: true)
    let reveal = Toggle { isOn in field.isSecret = !isOn }
    field.onSubmit = check
    let row = Stack(.horizontal, spacing: 8, alignment: .center, [field.sized(flex: 1), reveal])
    screen.page = Stack(.vertical, padding: Insets(all: 16), [row])
    screen.focusedControl = field
}

final class IconList: ListView {
    var icons: [Image] = []

    override func makeRow() -> Layer {
        let row = ListRow(theme: theme)
        row.sublayers.insert(ImageView().sized(width: 24, height: 24), at: 0)
        return row
    }

    override func show(row index: Int, in layer: Layer) {
        super.show(row: index, in: layer)
        (layer.sublayers[0] as? ImageView)?.show(icons[index])
    }
}

func makeTick() -> Layer {
    let tick = PathLayer(Path(through: [Point(x: 6, y: 36), Point(x: 30, y: 60), Point(x: 78, y: 6)]))
    tick.stroke = Stroke(.color(Color(hex: 0x2FB463)), width: 10, cap: .round, join: .round)
    tick.layoutDirection = .leftToRight
    tick.strokeEnd = 0
    tick.$strokeEnd.animate(to: 1, Timing(duration: 0.4))
    return tick.sized(width: 84, height: 66)
}

final class Knob: Control {
    private let pointer = PathLayer(Path(through: [Point(x: 32, y: 8), Point(x: 32, y: 26)]))

    override init(theme: Theme = .default) {
        super.init(theme: theme)
        sizing = Sizing(width: 64, height: 64)
        cornerRadius = 32
        fill = .gradient(Gradient(radial: [.white, Color(grey: 0.7)]))
        pointer.stroke = Stroke(.color(theme.accent), width: 4, cap: .round)
        sublayers = [pointer]
    }

    override func activate() {
        pointer.$rotationAngle.animate(to: pointer.$rotationAngle.target + 30, Timing(duration: 0.2))
    }

    override func layout(in context: LayoutContext) {
        pointer.frame = bounds
        scale = isPressed ? 0.95 : 1
        border = focusRing
    }
}

final class ChoiceDialog: Dialog {
    init(_ title: String, choices: [String], theme: Theme, onChoose: @escaping (Int) -> Void) {
        super.init(theme: theme)
        let list = ListView(choices.map { .init($0) }, theme: theme)
        list.onSelect = { [weak self] index in
            self?.dismiss()
            onChoose(index)
        }
        content.sublayers = [makeTitle(title), list]
    }
}

func pressesReachTheButton() throws -> Bool {
    let display = try MemoryDisplay(width: 480, height: 272)
    let application = try Application(.init(displays: .only(display)), clock: .manual)
    var wasPressed = false
    let button = Button("Start") { wasPressed = true }
    application.onScreen = { $0.page = Stack(.vertical, [button]) }
    application.run(for: 1)

    let screen = application.screens[0]
    guard let middle = screen.pixelFrame(of: button)?.center else { return false }
    screen.touch(.began, at: middle)
    screen.touch(.ended, at: middle)
    return wasPressed && display.picture()[20, 20] != 0xFF00_0000
}
