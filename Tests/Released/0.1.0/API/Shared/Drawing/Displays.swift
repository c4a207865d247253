/// It has no more than the protocol asked for, so a new requirement needs a default.
final class OwnDisplay: Display {
    var info: DisplayInfo { fatalError() }
    var needsFrame: Bool { false }
    var onReady: (() -> Void)?

    func nextBuffer() -> Framebuffer? { nil }
    func present(damage: Region) {}
}

func useDisplay(_ display: any Display, damage: Region) {
    let _: AnyObject = display
    let _: DisplayInfo = display.info
    let _: Bool = display.needsFrame
    settable(&display.onReady, as: (() -> Void)?.self)
    let _: Framebuffer = display.nextBuffer()!
    display.present(damage: damage)
}

func useDisplayInfo(_ info: inout DisplayInfo, size: PixelSize, format: PixelFormat, rotation: Rotation) {
    isEquatableAndSendable(DisplayInfo.self)
    let _: DisplayInfo = DisplayInfo(name: string, backend: string, size: size, format: format)
    let _: DisplayInfo = DisplayInfo(
        name: string, backend: string, size: size, format: format, rotation: rotation, refreshRate: double)
    settable(&info.name, as: String.self)
    settable(&info.backend, as: String.self)
    settable(&info.size, as: PixelSize.self)
    settable(&info.format, as: PixelFormat.self)
    settable(&info.rotation, as: Rotation.self)
    settable(&info.refreshRate, as: Double.self)
    let _: PixelSize = info.uprightSize
}

func useFramebuffer(_ buffer: inout Framebuffer, surface: Surface) {
    let _: Framebuffer = Framebuffer(surface)
    let _: Surface = buffer.surface
    settable(&buffer.stale, as: Region.self)
}

func makeMemoryDisplay(format: PixelFormat, rotation: Rotation) throws(SheenError) {
    let _: MemoryDisplay = try MemoryDisplay(width: int, height: int)
    let _: MemoryDisplay = try MemoryDisplay(
        width: int, height: int, format: format, rotation: rotation, bufferCount: int, refreshRate: double)
}

func useMemoryDisplay(_ display: MemoryDisplay, damage: Region) {
    let _: any Display = display
    let _: DisplayInfo = display.info
    let _: Bool = display.needsFrame
    let _: Int = display.frameCount
    let _: Region = display.lastDamage
    let _: Surface = display.frontSurface
    settable(&display.onReady, as: (() -> Void)?.self)
    let _: Image = display.picture()
    let _: Framebuffer = display.nextBuffer()!
    display.present(damage: damage)
}
