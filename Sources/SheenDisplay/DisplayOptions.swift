import SheenRaster
import SheenSystem
import SheenValues

/// Which displays to use, and how. By default: all of them, as they are.
public struct DisplayOptions {
    /// Where displays come from.
    public enum Source {
        /// Every KMS card, else every framebuffer device, whenever they appear.
        case automatic
        /// One KMS card's device node, or all cards.
        case drm(String?)
        /// One framebuffer device's node, or all of them.
        case fbdev(String?)
        /// The given displays, such as ``MemoryDisplay``s. No device is touched.
        case displays([any Display])
    }

    /// A video mode to ask a connector for.
    public struct Mode: Equatable, Sendable {
        /// In pixels.
        public var size: PixelSize
        /// In hertz, or nil for any.
        public var refreshRate: Double?

        /// A size in pixels, at a rate in hertz or at any.
        public init(size: PixelSize, refreshRate: Double? = nil) {
            self.size = size
            self.refreshRate = refreshRate
        }
    }

    /// Where displays come from.
    public var source: Source
    /// The only connector to light, such as `DSI-1`.
    public var connector: String?
    /// The video mode to use on each connector that offers it.
    public var mode: Mode?
    /// The pixel format to prefer on KMS. On fbdev it overrides what the device claims, for drivers that get it wrong.
    public var format: PixelFormat?
    /// Overrides the panel's orientation and the console's rotation.
    public var rotation: Rotation?
    /// Mirrors the picture and touch, for a display that is seen in a mirror or from behind. With nil, they are
    /// mirrored only where the kernel's console is.
    public var flip: Flip?
    /// Keeps the picture clear of edges that overscan or a bezel hides.
    public var margins: Margins = Margins()
    /// The width of one of the display's pixels over its height, before any rotation, from 0.5 to 2. Programs then draw
    /// a picture with square pixels, which is squeezed to fit.
    public var pixelAspect: Double = 1
    /// The backlights' level from the first picture on, in percent. With nil, only an unlit backlight is changed.
    public var brightness: Double?

    /// Options with only the source set.
    public init(_ source: Source = .automatic) { self.source = source }

    /// Options for the given displays alone.
    public static func only(_ displays: any Display...) -> DisplayOptions { DisplayOptions(.displays(displays)) }

    package var usesHardware: Bool {
        if case .displays = source { return false }
        return true
    }

    /// The device nodes that the source allows, among those that exist.
    func cardPaths(on hardware: any Hardware) -> [String] {
        switch source {
        case .automatic: Self.paths(nil, in: "/dev/dri", prefix: "card", hardware)
        case .drm(let path): Self.paths(path, in: "/dev/dri", prefix: "card", hardware)
        case .fbdev, .displays: []
        }
    }

    func fbdevPaths(on hardware: any Hardware) -> [String] {
        switch source {
        case .automatic: Self.paths(nil, in: "/dev", prefix: "fb", hardware)
        case .fbdev(let path): Self.paths(path, in: "/dev", prefix: "fb", hardware)
        case .drm, .displays: []
        }
    }

    private static func paths(_ named: String?, in directory: String, prefix: String, _ hardware: any Hardware)
        -> [String]
    {
        if let named { return [named] }
        return hardware.names(in: directory).filter { $0.after(prefix).flatMap { UInt($0) } != nil }.map {
            directory + "/" + $0
        }
    }
}
