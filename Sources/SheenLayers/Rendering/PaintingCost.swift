import SheenRaster
import SheenValues

/// A rough count of the cycles that painting takes on a small ARM core, whose memory is slow.
enum PaintingCost {
    /// For four bytes that are not in the cache. A Cortex-A53 reads about two bytes from memory in a cycle.
    private static var toReadPixel: Double { 2 }
    /// For finding an item's stencil and setting up its kernels, in each band that it meets.
    private static var forEachItem: Double { 4000 }

    private static var toTurnPixel: Double { 1 }
    /// For saving what lies behind a translucent group, and blending it back.
    private static var toFadePixel: Double { 1 }

    /// What reading a kept picture costs, less what it saves besides the painting.
    static func ofKeptPicture(_ area: PixelRect, isTurned: Bool, isFaded: Bool) -> Double {
        Double(area.area) * (toReadPixel - max(isTurned ? toTurnPixel : 0, isFaded ? toFadePixel : 0))
    }

    static func of(_ items: ArraySlice<DrawItem>, in area: PixelRect) -> Double {
        items.reduce(0) { $0 + forEachItem + Double($1.bounds.intersection(area).area) * forEachPixel(of: $1) }
    }

    private static func forEachPixel(of item: DrawItem) -> Double {
        switch item.mark.action {
        case .fill(let shader): forEachPixel(of: shader) + (shader.isOpaque && item.opacity == 255 ? 0 : 2)
        case .path: 1
        case .text: 5
        case .kept: toReadPixel
        case .beginGroup: 0
        case .endGroup: item.opacity == 255 ? 0 : 4
        case .beginMask, .endMask: 4
        }
    }

    private static func forEachPixel(of shader: Shader) -> Double {
        switch shader {
        case .color: 0.25
        case .gradient: shader.isUniformAlongRows ? 0.25 : 3
        case .radial: 12
        case .image(let image, let frame):
            image.plane.part(in: frame.inset(by: 0.5).pixels, ifLaidOver: frame) == nil ? 8 : toReadPixel
        case .turnedImage: 16
        }
    }
}
