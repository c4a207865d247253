import SheenBase
import SheenRaster
import SheenValues

/// A display in ordinary memory, for tests and previews. It converts, rotates and swaps buffers as a real one does.
public final class MemoryDisplay: Display {
    /// The display's name, size and format.
    public let info: DisplayInfo
    /// Never called: it is always ready.
    public var onReady: (() -> Void)?
    /// The display's events, through which a test can send touches and keys.
    public let events: DisplayEvents? = DisplayEvents()
    /// How many frames it has been given.
    public private(set) var frameCount: Int = 0
    /// The damage that came with the last frame.
    public private(set) var lastDamage: Region = Region()
    private var swapchain: Swapchain

    /// A black display, whose buffers have the given size in pixels before rotation.
    /// - Throws: A ``SheenError`` if a side is outside 1 to ``PixelSize/longestSide``, or the buffers are not 1 to 4.
    public init(
        width: Int, height: Int, format: PixelFormat = .xrgb8888, rotation: Rotation = .upright, bufferCount: Int = 2,
        refreshRate: Double = 60
    ) throws(SheenError) {
        guard (1...4).contains(bufferCount) else {
            throw SheenError("a display has 1 to 4 buffers, not \(bufferCount)")
        }
        let size = PixelSize(width: width, height: height)
        var surfaces: [Surface] = []
        for _ in 0..<bufferCount { surfaces.append(try Surface(size: size, format: format)) }
        swapchain = Swapchain(surfaces)
        info = DisplayInfo(
            name: "memory", backend: "memory", size: size, format: format, rotation: rotation, refreshRate: refreshRate)
    }

    /// True until the first frame.
    public var needsFrame: Bool { frameCount == 0 }

    /// The buffer on screen, in its own format and orientation.
    public var frontSurface: Surface { swapchain.front.surface }

    /// What is on screen, upright.
    public func picture() -> Image { frontSurface.picture(undoing: info.rotation) }

    /// The buffer that has been off screen longest.
    public func nextBuffer() -> Framebuffer? { swapchain.back }

    /// Puts the buffer on screen at once.
    public func present(damage: Region) {
        swapchain.didDraw(damage: damage)
        swapchain.swap()
        frameCount &+= 1
        lastDamage = damage
    }
}
