import Sheen

func showMenu(on screen: Screen, loop: EventLoop) {
    var theme = Theme.light
    theme.accent = Color(hex: 0xB4531A)

    let title = Label("What would you like?", style: theme.title.textStyle)
    let drinks = ListView([.init("Espresso"), .init("Cappuccino"), .init("Tea")], theme: theme)
    let gauge = RingGauge(theme: theme)
    let start = Button("Start", theme: theme)
    start.isProminent = true
    start.isEnabled = false

    drinks.onSelect = { _ in start.isEnabled = true }
    start.action = {
        gauge.setValue(1, duration: 3)
        loop.schedule(after: 3) {
            screen.present(Alert("Enjoy!", theme: theme) { _, _ in gauge.setValue(0) })
        }
    }

    let middle = Stack(.horizontal, spacing: 16, [drinks, gauge])
    screen.page = Stack(.vertical, spacing: 12, padding: Insets(all: 16), [title, middle.sized(flex: 1), start])
    screen.content.fill = theme.background.fill
}

let application = try Application()
application.onScreen = { screen in showMenu(on: screen, loop: application.loop) }
application.run()
