internal import COnDemand
import SheenValues

/// What the desktop tells a window.
struct SDLEvent {
    enum Meaning {
        case closed
        case exposed
        /// The first button went down or up, or the mouse moved while it was down.
        case mouse(TouchPhase, Point)
        case keys([Key])
    }

    private let event: sheen_sdl_event

    init(_ event: sheen_sdl_event) { self.event = event }

    /// What the event means, or nil for an event that Sheen does not use.
    var meaning: Meaning? {
        let (motion, button) = (event.motion, event.button)
        let isLeftButton = button.button == SHEEN_SDL_BUTTON_LEFT
        return switch event.type {
        case SHEEN_SDL_QUIT: .closed
        case SHEEN_SDL_WINDOWEVENT where event.window.event == SHEEN_SDL_WINDOWEVENT_EXPOSED: .exposed
        case SHEEN_SDL_KEYDOWN: pressedKey.map { .keys([$0]) }
        case SHEEN_SDL_TEXTINPUT: .keys(typedText.unicodeScalars.filter { !$0.isControl }.map { .character($0) })
        case SHEEN_SDL_MOUSEMOTION where motion.buttons & SHEEN_SDL_BUTTON_LMASK != 0:
            .mouse(.moved, Self.middleOfPixel(motion.x, motion.y))
        case SHEEN_SDL_MOUSEBUTTONDOWN where isLeftButton: .mouse(.began, Self.middleOfPixel(button.x, button.y))
        case SHEEN_SDL_MOUSEBUTTONUP where isLeftButton: .mouse(.ended, Self.middleOfPixel(button.x, button.y))
        default: nil
        }
    }

    private var typedText: String { withUnsafeBytes(of: event.text.text) { String(utf8: $0.prefix { $0 != 0 }) } }

    /// The key pressed, unless it is a character: those come as text events, after the desktop's own keymap.
    private var pressedKey: Key? {
        let isRepeat = event.key.is_repeat != 0
        let hasShift = event.key.modifiers & SHEEN_KMOD_SHIFT != 0
        let hasControl = event.key.modifiers & SHEEN_KMOD_CTRL != 0
        return switch event.key.code {
        // A key that is held down must not answer one question after another.
        case SHEEN_SDLK_RETURN, SHEEN_SDLK_KP_ENTER: isRepeat ? nil : .enter
        case SHEEN_SDLK_ESCAPE: isRepeat ? nil : .escape
        case SHEEN_SDLK_BACKSPACE: .backspace
        case SHEEN_SDLK_TAB: hasShift ? .backTab : .tab
        case SHEEN_SDLK_u where hasControl: .clear
        case SHEEN_SDLK_HOME: .home
        case SHEEN_SDLK_PAGEUP: .pageUp
        case SHEEN_SDLK_END: .end
        case SHEEN_SDLK_PAGEDOWN: .pageDown
        case SHEEN_SDLK_RIGHT: .right
        case SHEEN_SDLK_LEFT: .left
        case SHEEN_SDLK_DOWN: .down
        case SHEEN_SDLK_UP: .up
        default: nil
        }
    }

    private static func middleOfPixel(_ x: Int32, _ y: Int32) -> Point { Point(x: Double(x) + 0.5, y: Double(y) + 0.5) }
}
