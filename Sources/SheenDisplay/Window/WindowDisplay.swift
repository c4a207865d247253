internal import COnDemand
import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A window on an X11 or Wayland desktop, with the mouse as a finger and the desktop's keyboard.
///
/// It is for trying a screen out, and needs SDL2 (Debian's `libsdl2-2.0-0`) only when it is opened. A process has one
/// at a time. An application opens one by itself if it is started with `--display window` or `--display window:WxH`.
///
/// ```swift
/// let application = try Application(.init(displays: .only(WindowDisplay(width: 480, height: 272))))
/// ```
public final class WindowDisplay: Display {
    /// Seconds between polls for events, since SDL has no descriptor to wait on.
    private static var pollInterval: Double { 0.01 }

    /// The window's size and format. Its name and its back end are `window`.
    public let info: DisplayInfo
    /// Never called: it is always ready.
    public var onReady: (() -> Void)?
    /// Reports the window's mouse and keys, and its closing.
    public let events: DisplayEvents? = DisplayEvents()

    private let memory: MemoryDisplay
    private let sdl: SDL
    private let window: OpaquePointer
    /// An SDL surface over the memory display's one buffer.
    private let picture: OpaquePointer
    private var timer: EventLoop.Timer?

    /// Opens a window of a fixed size.
    /// - Parameters:
    ///   - width: In pixels.
    ///   - height: In pixels.
    ///   - rotation: Shows the picture turned, as a panel that is mounted sideways gets it.
    ///   - title: For its title bar.
    /// - Throws: A ``SheenError`` if SDL2 is not installed, there is no desktop, or the size is out of range.
    public init(width: Int = 800, height: Int = 480, rotation: Rotation = .upright, title: String = "Sheen")
        throws(SheenError)
    {
        let memory = try MemoryDisplay(width: width, height: height, rotation: rotation, bufferCount: 1)
        let sdl = try Self.connect()
        let surface = memory.frontSurface
        let picture = surface.withUnsafeMutableBytes {
            sdl.SDL_CreateRGBSurfaceWithFormatFrom(
                $0.baseAddress, Int32(width), Int32(height), 32, Int32(surface.pitch), SHEEN_SDL_PIXELFORMAT_XRGB8888)
        }
        guard let picture,
            let window = sdl.SDL_CreateWindow(
                title, SHEEN_SDL_WINDOWPOS_UNDEFINED, SHEEN_SDL_WINDOWPOS_UNDEFINED, Int32(width), Int32(height), 0)
        else {
            let error = SheenError("cannot open a window: \(sdl.lastError)")
            if let picture { sdl.SDL_FreeSurface(picture) }
            sdl.SDL_QuitSubSystem(SHEEN_SDL_INIT_VIDEO)
            throw error
        }
        self.memory = memory
        self.sdl = sdl
        self.window = window
        self.picture = picture
        info = DisplayInfo(
            name: "window", backend: "window", size: surface.size, format: surface.format, rotation: rotation)
    }

    deinit {
        sdl.SDL_FreeSurface(picture)
        sdl.SDL_DestroyWindow(window)
        sdl.SDL_QuitSubSystem(SHEEN_SDL_INIT_VIDEO)
    }

    /// True until the first frame.
    public var needsFrame: Bool { memory.needsFrame }

    /// Starts following the mouse and the keys.
    public func start(on loop: EventLoop) {
        timer = EventLoop.Timer(on: loop) { [unowned(unsafe) self] in readEvents() }
        timer?.fire(after: 0)
    }

    /// Its one buffer, which still holds the last frame.
    public func nextBuffer() -> Framebuffer? { memory.nextBuffer() }

    /// Copies the buffer to the window.
    public func present(damage: Region) {
        memory.present(damage: damage)
        show()
    }

    /// Whether there is a desktop to open a window on, as far as the environment tells.
    package static var hasDesktop: Bool {
        ["DISPLAY", "WAYLAND_DISPLAY"].contains { ThisProcess.environment($0) != nil }
    }

    /// Throws what opening a window would, but shows none.
    package static func checkAvailable() throws(SheenError) { try connect().SDL_QuitSubSystem(SHEEN_SDL_INIT_VIDEO) }

    /// The size in `window` or `window:WxH`. Nil for anything else.
    package static func size(inSpec spec: String) -> PixelSize? {
        let text = spec.asciiLowercased
        return text == "window" ? PixelSize(width: 800, height: 480) : text.after("window:").flatMap { PixelSize($0) }
    }

    private static func connect() throws(SheenError) -> SDL {
        guard hasDesktop else { throw SheenError("cannot open a window: neither DISPLAY nor WAYLAND_DISPLAY is set") }
        let sdl: SDL
        do { sdl = try SDL.load() } catch {
            throw SheenError("a window needs SDL2 (Debian's libsdl2-2.0-0): \(error.description)")
        }
        // Left to itself, SDL would fall back to taking the real display, or to showing nothing.
        _ = sdl.SDL_SetHint("SDL_VIDEODRIVER", "x11,wayland")
        _ = sdl.SDL_SetHint("SDL_NO_SIGNAL_HANDLERS", "1")
        _ = sdl.SDL_SetHint("SDL_MOUSE_FOCUS_CLICKTHROUGH", "1")
        _ = sdl.SDL_SetHint("SDL_VIDEO_ALLOW_SCREENSAVER", "1")
        guard sdl.SDL_InitSubSystem(SHEEN_SDL_INIT_VIDEO) == 0 else {
            throw SheenError("cannot reach the desktop to open a window: \(sdl.lastError)")
        }
        // X takes pixels as they are, and loading OpenGL would only slow the start.
        let isX11 = sdl.SDL_GetCurrentVideoDriver().map { String(cString: $0) } == "x11"
        if isX11 { _ = sdl.SDL_SetHint("SDL_FRAMEBUFFER_ACCELERATION", "0") }
        return sdl
    }

    /// Copies the whole picture to the window. A failure is ignored, since the next frame makes up for it.
    private func show() {
        guard let target = sdl.SDL_GetWindowSurface(window), sdl.SDL_UpperBlit(picture, nil, target, nil) == 0 else {
            return
        }
        _ = sdl.SDL_UpdateWindowSurface(window)
    }

    private func readEvents() {
        timer?.fire(after: Self.pollInterval)
        while let event = sdl.nextEvent() {
            switch event.meaning {
            case .closed?: events?.sendClose()
            case .exposed?: show()
            case .mouse(let phase, let point)?: events?.send(.touch(phase, at: info.uprightPoint(of: point)))
            case .keys(let keys)?: for key in keys { events?.send(.key(key)) }
            case nil: break
            }
        }
    }
}
