import Sheen
import SheenModel

/// Controls that change the sheet that they are on.
struct Playground {
    private let radius: Slider
    private let grabber: Toggle
    private let edge: Toggle
    private let dimming: Toggle
    private let stack: Button
    private let usualRadius: Double

    init(on page: SheetPage, showing request: SheetRequest, theme: Theme, send: @escaping (Gesture) -> Void) {
        usualRadius = theme.sheet.cornerRadius
        radius = Slider(in: Limit.sheetRadii, theme: theme) { send(.setRadius($0)) }
        grabber = Toggle(isOn: request.showsGrabber, theme: theme) { _ in send(.activate(.grabber)) }
        edge = Toggle(isOn: request.isEdgeAttached, theme: theme) { _ in send(.activate(.edge)) }
        dimming = Toggle(isOn: !request.isUndimmed, theme: theme) { _ in send(.activate(.dimming)) }
        stack = Button(theme.words[.stack], theme: theme) { send(.activate(.stack)) }
        page.add(radius, caption: theme.words[.radius])
        page.add(grabber, caption: theme.words[.grabber])
        page.add(edge, caption: theme.words[.edge])
        page.add(dimming, caption: theme.words[.dim])
        page.add(stack)
    }

    func show(_ request: SheetRequest, focus: Int?) {
        radius.value = request.radius ?? usualRadius
        grabber.isOn = request.showsGrabber
        edge.isOn = request.isEdgeAttached
        dimming.isOn = !request.isUndimmed
        for kind in PlaygroundControl.allCases { control(kind)?.isFocused = kind.rawValue == focus }
    }

    /// Nil for the one that is the sheet's own.
    private func control(_ kind: PlaygroundControl) -> Control? {
        switch kind {
        case .radius: radius
        case .grabber: grabber
        case .edge: edge
        case .dimming: dimming
        case .stack: stack
        case .close: nil
        }
    }
}
