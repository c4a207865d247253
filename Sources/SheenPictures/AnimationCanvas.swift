import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// What an animation's frames are drawn on, each over what those before it have left.
final class AnimationCanvas {
    /// What becomes of a frame's area before the next frame.
    enum Disposal {
        case keep, clear, restore
    }

    /// Where and how a frame is drawn.
    struct Placement {
        let area: PixelRect
        let disposal: Disposal
        /// Whether it takes the place of what is in its area, and is not laid over it.
        let replaces: Bool

        func lies(within size: PixelSize) -> Bool { !area.isEmpty && area.intersection(PixelRect(size: size)) == area }
    }

    private let size: PixelSize
    private let memory: Mapping
    private let pixels: UnsafeMutableBufferPointer<UInt32>
    /// The pixels under a frame whose disposal is `restore`. The pages cost nothing until there is such a frame.
    private let saved: Mapping
    private var area: PixelRect = .empty
    private var disposal: Disposal = .keep
    /// How many frames have been drawn.
    private(set) var count: Int = 0

    init(size: PixelSize) throws(SheenError) {
        self.size = size
        memory = try Mapping(zeroedBytes: 4 * size.width * size.height)
        saved = try Mapping(zeroedBytes: memory.bytes.count)
        pixels = memory.bytes.bindMemory(to: UInt32.self)
    }

    /// As in browsers, a frame of next to no time lasts a tenth of a second.
    static func duration(given seconds: Double) -> Double { seconds < 0.011 ? 0.1 : seconds }

    func beginFrame(in newArea: PixelRect, disposal newDisposal: Disposal) {
        if disposal == .restore { copyArea(from: saved, to: memory) }
        if disposal == .clear { clearFrame() }
        area = newArea.intersection(PixelRect(size: size))
        disposal = newDisposal
        if disposal == .restore { copyArea(from: memory, to: saved) }
        count += 1
    }

    /// Whether the canvas has not yet drawn past the frame at `index`.
    func canReach(frame index: Int) -> Bool { count <= index + 1 }

    /// Draws the frames up to the one at `index`. The last canvas is used again, unless a later frame is already on it.
    ///
    /// - Parameter frame: Gives a frame's premultiplied rows, and their place.
    static func play(
        to index: Int, on last: inout AnimationCanvas?, size: PixelSize,
        frame: (Int) throws(SheenError) -> (Mapping, Placement)
    ) throws(SheenError) -> AnimationCanvas {
        let canvas = if let last, last.canReach(frame: index) { last } else { try AnimationCanvas(size: size) }
        last = canvas
        while canvas.count <= index {
            let (pixels, placement) = try frame(canvas.count)
            canvas.addFrame(pixels, placement)
        }
        return canvas
    }

    private func addFrame(_ frame: Mapping, _ placement: Placement) {
        defer { withExtendedLifetime(frame) {} }
        let source = frame.bytes.bindMemory(to: UInt32.self)
        let area = placement.area
        beginFrame(in: area, disposal: placement.disposal)
        if placement.replaces { clearFrame() }
        for y in 0..<area.height {
            for x in 0..<area.width { draw(source[y * area.width + x], x: area.minX + x, y: area.minY + y) }
        }
    }

    private func clearFrame() {
        forEachRow {
            UnsafeMutableRawBufferPointer(rebasing: memory.bytes[$0]).initializeMemory(as: UInt8.self, repeating: 0)
        }
    }

    /// Lays a premultiplied pixel over the canvas, unless it lies outside.
    func draw(_ pixel: UInt32, x: Int, y: Int) {
        guard x < size.width, y < size.height else { return }
        let index = y * size.width + x
        let rest = 255 - pixel >> 24
        func behind(_ shift: UInt32) -> UInt32 { (((pixels[index] >> shift) & 0xFF) * rest + 127) / 255 }
        pixels[index] = rest == 0 ? pixel : pixel &+ (behind(24) << 24 | behind(16) << 16 | behind(8) << 8 | behind(0))
    }

    func image(_ cutout: Cutout) -> Image { Scaler.image(cutout, of: memory, size: size) }

    private func copyArea(from source: Mapping, to target: Mapping) {
        forEachRow {
            let row = UnsafeRawBufferPointer(rebasing: source.bytes[$0])
            UnsafeMutableRawBufferPointer(rebasing: target.bytes[$0]).copyMemory(from: row)
        }
    }

    /// Calls `visit` with the byte range of each row of the frame's area.
    private func forEachRow(_ visit: (Range<Int>) -> Void) {
        guard !area.isEmpty else { return }
        for y in area.minY..<area.maxY { visit(4 * (y * size.width + area.minX)..<4 * (y * size.width + area.maxX)) }
    }
}
