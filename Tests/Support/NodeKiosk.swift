import Sheen
import Testing

/// The ways in which a person works a screen.
enum Means: CaseIterable {
    case touch, keyboard, twoButtons
}

extension Kiosk {
    /// A kiosk in the dark theme that shows nodes.
    static func showing(
        _ width: Int = 480, _ height: Int = 320, mirrored: Bool = false, hasKeyboard: Bool = false,
        @NodeBuilder _ content: @escaping () -> Node
    ) throws -> Kiosk {
        let kiosk = try Kiosk(width, height, hasKeyboard: hasKeyboard) { _ in }
        kiosk.application.theme = .dark
        if mirrored { kiosk.application.layoutDirection = .rightToLeft }
        kiosk.application.show(content)
        kiosk.settle()
        return kiosk
    }

    /// Has the screen follow a change that the test has made to the state.
    func change(_ body: () -> Void) {
        body()
        screen.setNeedsFrame()
        settle()
    }

    func frame(of label: String) throws -> Rect { try frame(of: screen.find(label).layer) }

    /// Presses one key until a control has the focus.
    func focus(_ label: String, with key: Key = .down) throws {
        for _ in 0..<40 where screen.elements.first(where: \.isFocused)?.label != label { press(key) }
        try #require(screen.elements.first(where: \.isFocused)?.label == label, "\(screen.elements)")
    }

    /// Presses a control as someone would who has only those means.
    func activate(_ label: String, by means: Means) throws {
        guard means != .touch else { return try screen.tap(label) }
        try focus(label, with: means == .keyboard ? .tab : .down)
        press(means == .keyboard ? .character(" ") : .enter)
    }

    func swipe(from start: Point, by way: Point) {
        drag(from: start, to: start + way, seconds: 0.2)
        screen.touch(.ended, at: start + way)
        settle()
    }

    var labels: [String] { screen.elements.map(\.label) }
}
