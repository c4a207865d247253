internal import COnDemand
import SheenBase
import SheenSystem

/// The few calls of SDL2 that a window needs. The library is loaded when the first window opens.
typealias SDL = sheen_sdl

extension SDL {
    static var libraryName: String { "libSDL2-2.0.so.0" }

    static func load() throws(SheenError) -> SDL { try DynamicLibrary(libraryName).functions(sheen_bind_sdl) }

    var lastError: String { SDL_GetError().map { String(cString: $0) } ?? "" }

    /// The next event, or nil if none is waiting.
    func nextEvent() -> SDLEvent? {
        var event = sheen_sdl_event()
        return SDL_PollEvent(&event) == 0 ? nil : SDLEvent(event)
    }
}
