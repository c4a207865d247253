import SheenModel
import SheenProtocol
import SheenValues
import SheenWidgets

/// Controls that change the sheet that they are on.
struct Playground {
    private let radius: Slider
    private let grabber: Toggle
    private let edge: Toggle
    private let dimming: Toggle
    private let stack: Button
    private let content: SheetContent

    init(on content: SheetContent, showing request: SheetRequest, send: @escaping (Gesture) -> Void) {
        self.content = content
        radius = Slider(in: Limit.sheetRadii) { send(.setRadius($0)) }
        grabber = Toggle(isOn: request.showsGrabber) { _ in send(.activate(.grabber)) }
        edge = Toggle(isOn: request.isEdgeAttached) { _ in send(.activate(.edge)) }
        dimming = Toggle(isOn: !request.isUndimmed) { _ in send(.activate(.dimming)) }
        stack = Button("") { send(.activate(.stack)) }
        content.add(radius, caption: .radius)
        content.add(grabber, caption: .grabber)
        content.add(edge, caption: .edge)
        content.add(dimming, caption: .dim)
        content.add(stack)
    }

    func show(_ request: SheetRequest, focus: PlaygroundControl?) {
        radius.value = request.radius ?? content.themeInForce.sheet.cornerRadius
        grabber.isOn = request.showsGrabber
        edge.isOn = request.isEdgeAttached
        dimming.isOn = !request.isUndimmed
        stack.title = content.words[.stack]
        for kind in PlaygroundControl.allCases { control(kind).isHighlighted = kind == focus }
        // A highlighted button gets a ring only if it is prominent.
        stack.isProminent = focus == .stack
        content.scrollView.highlightedLayer = focus.map(control)
    }

    private func control(_ kind: PlaygroundControl) -> Control {
        switch kind {
        case .radius: radius
        case .grabber: grabber
        case .edge: edge
        case .dimming: dimming
        case .stack: stack
        }
    }
}
