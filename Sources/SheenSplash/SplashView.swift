import Sheen
import SheenModel
import SheenNodes
import SheenProtocol

/// The layers that show the state on one screen. Once they are at rest, they depend on the last state alone.
package final class SplashView {
    package let screen: Screen

    private let events: EventQueue
    private var splash: SplashLayer
    private let overlays: NodeTree = NodeTree()
    /// One for each overlay that shows.
    private var views: [(serial: Overlay.Serial, view: any OverlayView)] = []

    /// Takes the place of whatever the screen was showing, with no animation.
    package init(on screen: Screen, showing state: ViewState, theme: SplashTheme, events: EventQueue) {
        self.screen = screen
        self.events = events
        splash = Self.makeSplash(on: screen, theme: theme, showing: state, events: events)
        screen.presenter.removeOverlays()
        show(state, moving: BarMove(timing: Timing(duration: 0)), animated: false)
    }

    /// The overlays stay, and inherit the new theme. The splash under them is made anew, since its parts differ.
    package func switchTheme(to theme: SplashTheme, showing state: ViewState) {
        splash = Self.makeSplash(on: screen, theme: theme, showing: state, events: events)
        show(state, moving: BarMove(timing: Timing(duration: 0)), animated: false)
    }

    /// - Parameter move: How the bar has moved since the last update, if it has.
    package func update(to state: ViewState, moving move: BarMove?) { show(state, moving: move, animated: true) }

    /// Scrolls an overlay for a key, and says whether there was anywhere to go.
    package func scroll(_ serial: Overlay.Serial, for key: Key) -> Bool {
        screen.refresh()
        defer { screen.setNeedsFrame() }
        return view(of: serial)?.body.scroll(for: key) == true
    }

    /// The buttons of an overlay, and where they rest, in pixels.
    package func buttons(of serial: Overlay.Serial, withKeyboard: Bool) -> [(title: String, frame: Rect)] {
        (view(of: serial)?.buttons(withKeyboard: withKeyboard) ?? []).map { ($0.title, pixels(of: $0.frame)) }
    }

    /// The buttons that stand in for keys that a script is waiting for, in pixels.
    package var keyButtons: [(title: String, frame: Rect)] {
        splash.keyButtons.buttons.compactMap { button in screen.pixelFrame(of: button).map { (button.title, $0) } }
    }

    private static func makeSplash(on screen: Screen, theme: SplashTheme, showing state: ViewState, events: EventQueue)
        -> SplashLayer
    {
        let fitted = theme.fitted(to: screen.size, scale: screen.scale)
        let splash = SplashLayer(theme: fitted, rotation: screen.display.info.rotation)
        splash.frame = screen.content.bounds
        if state.model.configuration.allowsDetails { splash.onSwipeUp = { events.add(.detailsRequested) } }
        splash.keyButtons.onPress = { events.add(.key($0)) }
        screen.content.sublayers = [splash]
        // The splash paints its own background, which the screen's environment would have the content paint too.
        screen.presenter.environment.theme = fitted.widgets
        screen.presenter.onObscure = { splash.obscuredHeight = $0 }
        screen.presenter.onCover = { splash.cover = $0 }
        return splash
    }

    private func pixels(of frame: Rect) -> Rect {
        var upright = frame
        if screen.layoutDirection == .rightToLeft { upright.x = screen.size.width - frame.maxX }
        return upright.scaled(by: screen.scale)
    }

    private func show(_ state: ViewState, moving move: BarMove?, animated: Bool) {
        screen.presenter.environment.language = state.model.words.language
        splash.show(state, moving: move, offersKeys: screen.offersKeyboard, animated: animated)
        views = []
        let nodes = state.model.overlays.showing.map { node(for: $0, in: state, animated: animated).id($0.serial) }
        overlays.show(Node(group: nodes), in: screen.presenter, animated: animated)
        screen.setNeedsFrame()
    }

    private func node(for overlay: Overlay, in state: ViewState, animated: Bool) -> Node {
        Node { [self] context in
            let view: any OverlayView = context.state {
                let view = makeView(for: overlay)
                view.present(on: screen.presenter, animated: animated)
                return view
            }
            .wrappedValue
            context.onRemove { view.dismiss() }
            view.show(overlay, in: state)
            views.append((overlay.serial, view))
        }
    }

    private func view(of serial: Overlay.Serial) -> (any OverlayView)? { views.first { $0.serial == serial }?.view }

    private func makeView(for overlay: Overlay) -> any OverlayView {
        let send: (Gesture) -> Void = { [events, serial = overlay.serial] in events.add(.gesture($0, on: serial)) }
        return switch overlay.request {
        case .alert: AlertView(send: send)
        case .list(let request): ChoiceView(isMultiple: request.isMultiple, send: send)
        case .prompt(let request): PromptView(for: request, send: send)
        case .sheet: SheetView(on: screen.presenter, send: send)
        }
    }
}
