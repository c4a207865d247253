import Sheen

/// Shows a bar, a badge and an alert on every screen that comes, and stops once the bar is full.
public func install(in application: Application) {
    application.onScreen = { screen in
        let bar = ProgressBar()
        let badge = Layer()
        bar.position = Point(x: screen.size.width / 2, y: screen.size.height - 40)
        badge.frame = Rect(x: 20, y: 20, width: 40, height: 40)
        badge.cornerRadius = 20
        badge.fill = .gradient(Gradient(colors: [Color(hex: 0xFF9500), Color(hex: 0xFF2D55)], angle: 135))
        badge.$scale.animate(to: 1.3, Timing(duration: 1, repeatingEvery: 2))
        screen.content.sublayers = [bar, badge]

        let alert = Alert("Install the update?", buttons: ["Install", "Later"], timeout: 3)
        alert.handler = { index, _ in
            guard index == 1 else { return application.stop() }
            bar.setValue(1, duration: 2) { _ in application.stop() }
        }
        screen.present(alert)
    }
}
