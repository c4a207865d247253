import SheenBase
import SheenKernels

/// How a display stores a pixel: as a little-endian word, named from its top bits down, as DRM names them.
public struct PixelFormat: Equatable, Sendable {
    /// A run of bits in the word.
    package struct Channel: Equatable, Sendable {
        package var offset: Int
        package var length: Int

        package init(offset: Int, length: Int) {
            self.offset = offset
            self.length = length
        }

        package var mask: UInt32 { ((1 << UInt32(length)) - 1) << UInt32(offset) }
    }

    /// 2, 3 or 4.
    public let bytesPerPixel: Int
    package let red: Channel
    package let green: Channel
    package let blue: Channel
    /// Whether the spare bits are alpha. They are written as ones either way.
    package let hasAlpha: Bool

    /// Blue, green, red and a spare byte, in the order of memory. Nearly every display takes it.
    public static var xrgb8888: PixelFormat { PixelFormat(4, 16, 8, 0) }
    /// As ``xrgb8888``, with alpha in the spare byte.
    public static var argb8888: PixelFormat { PixelFormat(4, 16, 8, 0, hasAlpha: true) }
    /// Red, green, blue and a spare byte, in the order of memory.
    public static var xbgr8888: PixelFormat { PixelFormat(4, 0, 8, 16) }
    /// As ``xbgr8888``, with alpha in the spare byte.
    public static var abgr8888: PixelFormat { PixelFormat(4, 0, 8, 16, hasAlpha: true) }
    /// A spare byte, red, green and blue, in the order of memory.
    public static var bgrx8888: PixelFormat { PixelFormat(4, 8, 16, 24) }
    /// As ``bgrx8888``, with alpha in the spare byte.
    public static var bgra8888: PixelFormat { PixelFormat(4, 8, 16, 24, hasAlpha: true) }
    /// Blue, green and red, packed into three bytes.
    public static var rgb888: PixelFormat { PixelFormat(3, 16, 8, 0) }
    /// Red, green and blue, packed into three bytes.
    public static var bgr888: PixelFormat { PixelFormat(3, 0, 8, 16) }
    /// 16 bits with red on top. It is dithered.
    public static var rgb565: PixelFormat { PixelFormat(2, 11, 5, 0) }
    /// 16 bits with blue on top. It is dithered.
    public static var bgr565: PixelFormat { PixelFormat(2, 0, 5, 11) }

    /// The formats that have names, best first, with DRM's four-character codes.
    package static var named: [(name: String, code: String, format: PixelFormat)] {
        [
            ("xrgb8888", "XR24", .xrgb8888), ("argb8888", "AR24", .argb8888), ("xbgr8888", "XB24", .xbgr8888),
            ("abgr8888", "AB24", .abgr8888), ("bgrx8888", "BX24", .bgrx8888), ("bgra8888", "BA24", .bgra8888),
            ("rgb888", "RG24", .rgb888), ("bgr888", "BG24", .bgr888),
            ("rgb565", "RG16", .rgb565), ("bgr565", "BG16", .bgr565),
        ]
    }

    /// The format with a name such as `rgb565`, in any letter case.
    public init?(name: String) {
        guard let entry = Self.named.first(where: { $0.name == name.asciiLowercased }) else { return nil }
        self = entry.format
    }

    /// Any layout of three channels that fit the word and do not overlap.
    package init?(bytesPerPixel: Int, red: Channel, green: Channel, blue: Channel, hasAlpha: Bool) {
        let fits: Bool = [red, green, blue].allSatisfy {
            (1...16).contains($0.length) && (0...31).contains($0.offset) && $0.offset + $0.length <= bytesPerPixel * 8
        }
        guard (2...4).contains(bytesPerPixel), fits, red.mask & green.mask == 0,
            (red.mask | green.mask) & blue.mask == 0
        else { return nil }
        self.bytesPerPixel = bytesPerPixel
        self.red = red
        self.green = green
        self.blue = blue
        self.hasAlpha = hasAlpha
    }

    private init(_ bytesPerPixel: Int, _ red: Int, _ green: Int, _ blue: Int, hasAlpha: Bool = false) {
        self.bytesPerPixel = bytesPerPixel
        self.red = Channel(offset: red, length: bytesPerPixel == 2 ? 5 : 8)
        self.green = Channel(offset: green, length: bytesPerPixel == 2 ? 6 : 8)
        self.blue = Channel(offset: blue, length: bytesPerPixel == 2 ? 5 : 8)
        self.hasAlpha = hasAlpha
    }

    /// Such as `xrgb8888`. An unusual layout is spelled out as lengths and offsets: `r5@10-g5@5-b5@0`.
    public var name: String {
        Self.named.first { $0.format == self }?.name
            ?? "r\(red.length)@\(red.offset)-g\(green.length)@\(green.offset)-b\(blue.length)@\(blue.offset)"
    }

    /// The layout for the `Convert` kernel. In a channel of more than eight bits, our eight go at the top.
    package var layout: Convert.Layout {
        func shift(_ channel: Channel) -> UInt32 { UInt32(channel.offset + max(0, channel.length - 8)) }
        func maximum(_ channel: Channel) -> UInt32 { (1 << UInt32(min(8, channel.length))) - 1 }
        return Convert.Layout(
            bytesPerPixel: bytesPerPixel, shifts: SIMD3(shift(blue), shift(green), shift(red)),
            maxima: SIMD3(maximum(blue), maximum(green), maximum(red)),
            filler: ~(red.mask | green.mask | blue.mask) & (UInt32.max >> UInt32(32 - 8 * bytesPerPixel)))
    }
}
