@_exported import SheenRaster
@_exported import SheenSystem

/// One screen: take a buffer, draw in it, and present it.
///
/// Presenting neither waits nor fails. A display deals with its own faults, and one that is gone leaves its
/// ``DisplayManager``.
public protocol Display: AnyObject {
    /// What it is. This never changes: a new mode makes a new display.
    var info: DisplayInfo { get }
    /// Whether it has no picture, or has lost it, and so needs a frame even if nothing has changed.
    var needsFrame: Bool { get }
    /// Called when ``nextBuffer()`` has a buffer again, or ``needsFrame`` has become true.
    var onReady: (() -> Void)? { get set }

    /// The buffer for the next frame, or nil while the last frame is still on its way to the screen.
    func nextBuffer() -> Framebuffer?
    /// Shows the buffer that ``nextBuffer()`` gave.
    /// - Parameter damage: Where it differs from the last frame, in the buffer's own pixels.
    func present(damage: Region)
}

/// The facts about a display.
public struct DisplayInfo: Equatable, Sendable {
    /// A connector's name such as `HDMI-A-1`, a device's such as `fb0`, or `memory`.
    public var name: String
    /// `drm`, `fbdev` or `memory`.
    public var backend: String
    /// The size of its buffers, before any rotation.
    public var size: PixelSize
    /// How its buffers store a pixel.
    public var format: PixelFormat
    /// How the picture must be turned on its way into the buffers to look upright.
    public var rotation: Rotation
    /// Frames a second. It is always plausible, whatever the hardware claims.
    public var refreshRate: Double

    /// The facts from their parts.
    public init(
        name: String, backend: String, size: PixelSize, format: PixelFormat, rotation: Rotation = .upright,
        refreshRate: Double = 60
    ) {
        self.name = name
        self.backend = backend
        self.size = size
        self.format = format
        self.rotation = rotation
        // Panels with no clock of their own report a placeholder, such as 0.01 Hz.
        self.refreshRate = (10...360).contains(refreshRate) ? refreshRate : 60
    }

    /// The size of the picture as a person sees it.
    public var uprightSize: PixelSize { rotation.apply(to: size) }

    package var summary: String {
        "showing on \(name) (\(backend)): \(size.text) \(format.name)"
            + (rotation == .upright ? "" : ", turned by \(rotation.rawValue)°")
    }
}

/// One of a display's buffers.
public struct Framebuffer {
    /// Its pixels.
    public let surface: Surface
    /// Where it differs from the last frame presented. A new frame must repaint this as well as its own damage.
    public var stale: Region

    /// A buffer that holds nothing useful yet.
    public init(_ surface: Surface) {
        self.surface = surface
        self.stale = Region(PixelRect(size: surface.size))
    }
}
