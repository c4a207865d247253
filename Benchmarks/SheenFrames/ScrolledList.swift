import Sheen

/// A list that fills a screen, and a finger that drags it by 420 pixels and back.
final class ScrolledList {
    private let display: MemoryDisplay
    private let application: Application

    init(rows: Int, on size: PixelSize) throws(SheenError) {
        display = try MemoryDisplay(width: size.width, height: size.height)
        application = try Application(Application.Options(displays: .only(display)), clock: .manual)
        // The long list is scrolled in its middle, where its rows say what the short one's do.
        let first = (rows - 20) / 2
        let list = ListView(count: rows) { ListView.Item("Network \($0 - first)", detail: "WPA2, channel 11") }
        application.onScreen = { $0.page = list }
        application.run(for: 1)
        list.reveal(row: rows - 1, animated: false)
        application.run(for: 1)
        list.reveal(row: first, animated: false)
        application.run(for: 1)
    }

    /// Says how many frames it took.
    @discardableResult
    func drag() -> Int {
        let before = display.frameCount
        let screen = application.screens[0]
        let start = Point(x: 100, y: Double(display.info.size.height) - 5)
        screen.touch(.began, at: start)
        for step in 0...120 {
            screen.touch(.moved, at: start - Point(x: 0, y: 7 * Double(60 - abs(60 - step))))
            application.run(for: 1.0 / 60)
        }
        screen.touch(.cancelled, at: start)
        return display.frameCount - before
    }
}
