import Sheen
import Testing

/// An application on one memory display and a manual clock, worked as a library user would.
final class Kiosk {
    let display: MemoryDisplay
    let application: Application
    let log = RecordedLog()

    init(
        _ width: Int = 400, _ height: Int = 300, page: Layer? = nil, hasKeyboard: Bool = false,
        configure: (inout Application.Options) -> Void = { $0.scale = 1 }
    ) throws {
        display = try MemoryDisplay(width: width, height: height)
        var options = Application.Options(displays: .only(display))
        options.fontDirectory = Project.fontDirectory
        options.showsKeyboard = hasKeyboard
        configure(&options)
        application = try Application(options, clock: .manual, log: log.log)
        guard let page else { return }
        application.onScreen = { $0.page = page }
        settle()
    }

    var screen: Screen { application.screens[0] }

    func settle() { application.run(for: 2) }

    /// What the display shows once all is at rest.
    func picture() -> Image {
        settle()
        return display.picture()
    }

    func frame(of layer: Layer) throws -> Rect { try #require(screen.pixelFrame(of: layer)) }

    func tap(_ point: Point) {
        screen.touch(.began, at: point)
        screen.touch(.ended, at: point)
        settle()
    }

    func tap(_ layer: Layer) throws { tap(try frame(of: layer).center) }

    /// Taps the front button, key or row that says so.
    func tap(_ text: String) throws { try tap(label(text)) }

    func label(_ text: String) throws -> Label {
        try #require(shown(Label.self).last { $0.string == text }, "nothing says \(text)")
    }

    /// Those that are not hidden, from back to front.
    func shown<Kind: Layer>(_ kind: Kind.Type) -> [Kind] {
        func all(in layer: Layer) -> [Layer] { layer.isHidden ? [] : [layer] + layer.sublayers.flatMap(all) }
        screen.refresh()
        return all(in: screen.scene.root).compactMap { $0 as? Kind }
    }

    /// Moves a finger evenly, and leaves it down.
    func drag(from start: Point, to end: Point, seconds: Double) {
        screen.touch(.began, at: start)
        for step in 1...10 {
            application.run(for: seconds / 10)
            screen.touch(.moved, at: start.interpolated(to: end, by: Double(step) / 10))
        }
    }

    func press(_ keys: Key...) {
        for key in keys { screen.press(key) }
        settle()
    }

    func type(_ text: String) {
        for scalar in text.unicodeScalars { screen.press(.character(scalar)) }
    }
}
