/// The few calls of SDL2 that a window needs. The library is loaded when the first window opens.
struct SDL {
    typealias Handle = UnsafeMutableRawPointer

    static var libraryName: String { "libSDL2-2.0.so.0" }
    static var video: UInt32 { 0x20 }
    static var anyPosition: Int32 { 0x1FFF_0000 }
    static var xrgb8888: UInt32 { 0x1616_1804 }

    let setHint: @convention(c) (UnsafePointer<CChar>, UnsafePointer<CChar>) -> Int32
    let initSubSystem: @convention(c) (UInt32) -> Int32
    let quitSubSystem: @convention(c) (UInt32) -> Void
    let currentVideoDriver: @convention(c) () -> UnsafePointer<CChar>?
    let createWindow: @convention(c) (UnsafePointer<CChar>, Int32, Int32, Int32, Int32, UInt32) -> Handle?
    let destroyWindow: @convention(c) (Handle) -> Void
    let windowSurface: @convention(c) (Handle) -> Handle?
    let updateWindowSurface: @convention(c) (Handle) -> Int32
    /// From pixels, width, height, bits to the pixel, pitch and format.
    let createSurface: @convention(c) (Handle?, Int32, Int32, Int32, Int32, UInt32) -> Handle?
    let freeSurface: @convention(c) (Handle) -> Void
    /// From a surface and its rectangle, to a surface and its rectangle.
    let blit: @convention(c) (Handle, Handle?, Handle, Handle?) -> Int32
    private let pollEvent: @convention(c) (Handle?) -> Int32
    private let getError: @convention(c) () -> UnsafePointer<CChar>

    init() throws(SheenError) {
        let library = try DynamicLibrary(Self.libraryName)
        setHint = try library.unsafeFunction("SDL_SetHint")
        initSubSystem = try library.unsafeFunction("SDL_InitSubSystem")
        quitSubSystem = try library.unsafeFunction("SDL_QuitSubSystem")
        currentVideoDriver = try library.unsafeFunction("SDL_GetCurrentVideoDriver")
        createWindow = try library.unsafeFunction("SDL_CreateWindow")
        destroyWindow = try library.unsafeFunction("SDL_DestroyWindow")
        windowSurface = try library.unsafeFunction("SDL_GetWindowSurface")
        updateWindowSurface = try library.unsafeFunction("SDL_UpdateWindowSurface")
        createSurface = try library.unsafeFunction("SDL_CreateRGBSurfaceWithFormatFrom")
        freeSurface = try library.unsafeFunction("SDL_FreeSurface")
        blit = try library.unsafeFunction("SDL_UpperBlit")
        pollEvent = try library.unsafeFunction("SDL_PollEvent")
        getError = try library.unsafeFunction("SDL_GetError")
    }

    var lastError: String { String(cString: getError()) }

    /// Nil if none is waiting.
    func nextEvent() -> SDLEvent? {
        var event = SDLEvent()
        return withUnsafeMutableBytes(of: &event.bytes) { pollEvent($0.baseAddress) } == 0 ? nil : event
    }
}
