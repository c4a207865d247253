import SheenSystem

/// What a GIF's or an APNG's frames are drawn on, each over what those before it have left.
final class AnimationCanvas {
    /// What becomes of a frame's area before the next frame.
    enum Disposal {
        case keep, clear, restore
    }

    private let size: PixelSize
    private let memory: Mapping
    private let pixels: UnsafeMutableBufferPointer<UInt32>
    /// Its pages cost nothing unless a frame is to be undone.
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

    func clearFrame() {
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

    /// With the bytes of the frame's area in it.
    private func forEachRow(_ visit: (Range<Int>) -> Void) {
        guard !area.isEmpty else { return }
        for y in area.minY..<area.maxY { visit(4 * (y * size.width + area.minX)..<4 * (y * size.width + area.maxX)) }
    }
}
