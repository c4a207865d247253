import SheenRaster
import SheenSystem
import SheenValues

/// One screen: take a buffer, draw in it, and present it.
///
/// Presenting neither waits nor fails. A display deals with its own faults, and one that is gone leaves its
/// ``DisplayManager``. A ``Canvas`` does the drawing for you.
///
/// A type of your own can be a display, such as for a panel on SPI:
///
/// ```swift
/// final class Panel: Display {
///     let info = DisplayInfo(name: "SPI-1", backend: "spi", size: PixelSize(width: 320, height: 240), format: .rgb565)
///     let events: DisplayEvents? = DisplayEvents()
///     var onReady: (() -> Void)?
///     private(set) var needsFrame = true
///     private var buffer: Framebuffer
///
///     init() throws(SheenError) { buffer = Framebuffer(try Surface(size: info.size, format: info.format)) }
///
///     func nextBuffer() -> Framebuffer? { buffer }
///
///     func present(damage: Region) {
///         for block in damage { transfer(block, from: buffer.surface) }
///         buffer.stale = Region()
///         needsFrame = false
///     }
/// }
/// ```
public protocol Display: AnyObject {
    /// The display's name, size and format. These never change: a new mode makes a new display.
    var info: DisplayInfo { get }
    /// Whether it has no picture, or has lost it, and so needs a frame even if nothing has changed.
    var needsFrame: Bool { get }
    /// For a program that draws with no layers: called when ``nextBuffer()`` has a buffer again, or ``needsFrame`` has
    /// become true.
    var onReady: (() -> Void)? { get set }
    /// How an application learns that the display is ready, and gets the display's own input. It may be nil only if
    /// ``nextBuffer()`` always gives a buffer.
    var events: DisplayEvents? { get }

    /// Called once by the ``DisplayManager`` that it is given to, so that it can watch descriptors of its own.
    func start(on loop: EventLoop)
    /// The buffer for the next frame, or nil while the last frame is still on its way to the screen.
    func nextBuffer() -> Framebuffer?
    /// Shows the buffer that ``nextBuffer()`` gave.
    /// - Parameter damage: Where it differs from the last frame, in the buffer's own pixels.
    func present(damage: Region)
}

extension Display {
    /// Does nothing.
    public func start(on loop: EventLoop) {}

    /// Calls ``onReady`` and tells the ``events``. A display whose transfers take time calls this when one has ended.
    public func announceReady() {
        events?.sendReady()
        onReady?()
    }
}

/// The facts about a display.
public struct DisplayInfo: Equatable, Sendable {
    /// A connector's name such as `HDMI-A-1`, a device's such as `fb0`, `memory` or `window`.
    public var name: String
    /// `drm`, `fbdev`, `memory` or `window`, or any word for a display of your own.
    public var backend: String
    /// The size of its buffers, before any rotation.
    public var size: PixelSize
    /// How its buffers store a pixel.
    public var format: PixelFormat
    /// How the picture must be turned on its way into the buffers to look upright.
    public var rotation: Rotation
    /// Frames a second. It is always plausible, whatever the hardware claims.
    public var refreshRate: Double { didSet { refreshRate = Self.usable(refreshRate) } }
    /// Whether each pixel shows as either black or white, as on a small OLED or e-paper. The theme `mono` suits that.
    public var isOneBit: Bool = false

    /// How the picture lies on the physical pixels. If nil, that follows from the size, format and rotation.
    var ownGlass: Glass?
    /// How the kernel's console is flipped on it.
    var consoleFlip: DisplayOptions.Flip = []
    /// The physical size of the screen, where the driver knows it.
    var millimetres: Size?
    /// Whether its driver only keeps the firmware's framebuffer going.
    var isFirmware: Bool = false

    /// The facts about a display whose buffers have that size in pixels. A rate outside 10 to 360 Hz becomes 60.
    public init(
        name: String, backend: String, size: PixelSize, format: PixelFormat, rotation: Rotation = .upright,
        refreshRate: Double = 60
    ) {
        self.name = name
        self.backend = backend
        self.size = size
        self.format = format
        self.rotation = rotation
        self.refreshRate = Self.usable(refreshRate)
    }

    /// The size of the picture as a person sees it.
    public var uprightSize: PixelSize { rotation.apply(to: size) }

    /// Where a pixel of its buffers lies in the upright picture, as for a touch that a panel reports.
    public func uprightPoint(of point: Point) -> Point {
        let unit = Point(x: point.x / Double(size.width), y: point.y / Double(size.height))
        return PixelRect(size: uprightSize).rect.point(at: rotation.inverse.apply(toUnit: unit))
    }

    package var glass: Glass { ownGlass ?? Glass(size: size, format: format, rotation: rotation) }

    /// Panels with no clock of their own report a placeholder, such as 0.01 Hz.
    private static func usable(_ refreshRate: Double) -> Double { (10...360).contains(refreshRate) ? refreshRate : 60 }

    package var summary: String {
        "showing on \(name) (\(backend)): \(glass.size.text) \(glass.format.name)"
            + (glass.rotation == .upright ? "" : ", turned by \(glass.rotation.rawValue)°") + glass.adjustments
    }
}

/// One of a display's buffers.
public struct Framebuffer {
    /// Its pixels, in the display's own format and orientation.
    public let surface: Surface
    /// Where it differs from the last frame presented. A new frame must repaint this as well as its own damage.
    public var stale: Region

    /// A buffer that holds nothing useful yet.
    public init(_ surface: Surface) {
        self.surface = surface
        self.stale = Region(PixelRect(size: surface.size))
    }
}
