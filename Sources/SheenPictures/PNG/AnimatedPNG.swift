import SheenBase
import SheenRaster
import SheenValues

/// Builds a looping animated PNG. Each frame's changed block is encoded as a PNG, whose data goes into APNG's chunks.
package struct AnimatedPNG {
    private struct Frame {
        var rect: PixelRect
        var time: Double
        var compressed: [UInt8]
    }

    private var header: [UInt8] = []
    private var frames: [Frame] = []
    private var previous: Image?

    package init() {}

    /// Shows `picture` from `time` on. All pictures must have one size.
    package mutating func add(_ picture: Image, at time: Double) throws(SheenError) {
        let rect: PixelRect = previous.map { Self.changes(from: $0, to: picture) } ?? PixelRect(size: picture.size)
        guard !rect.isEmpty else { return }
        previous = picture

        var frame = Frame(rect: rect, time: time, compressed: [])
        var rest: ArraySlice<UInt8> = try picture.cropped(to: rect).png().dropFirst(PNGDecoder.signature.count)
        while !rest.isEmpty {
            let length: Int = rest.prefix(4).reduce(0) { $0 << 8 | Int($1) }
            let type = String(utf8: rest.dropFirst(4).prefix(4))
            if type == "IDAT" { frame.compressed += rest.dropFirst(8).prefix(length) }
            if type == "IHDR" && frames.isEmpty { header = Array(rest.dropFirst(8).prefix(length)) }
            rest = rest.dropFirst(length + 12)
        }
        frames.append(frame)
    }

    /// The file, whose last frame lasts until `end`.
    package func bytes(endingAt end: Double) -> [UInt8] {
        var file: [UInt8] =
            PNGDecoder.signature + PNGChunk.bytes("IHDR", header)
            + PNGChunk.bytes("acTL", PNGChunk.words(frames.count, 0))
        var sequence = 0
        for (index, frame) in frames.enumerated() {
            let seconds: Double = (index + 1 < frames.count ? frames[index + 1].time : end) - frame.time
            // A delay is a ratio of two 16-bit numbers.
            let ticksPerSecond: Int = seconds < 30 ? 1000 : 1
            let ticks = Int(rounding: seconds * Double(ticksPerSecond)).clamped(to: 1...32_767)
            let rect: PixelRect = frame.rect
            let control: [UInt8] = PNGChunk.words(
                sequence, rect.width, rect.height, rect.minX, rect.minY, ticks << 16 | ticksPerSecond)
            file += PNGChunk.bytes("fcTL", control + [0, 0])
            file +=
                index == 0
                ? PNGChunk.bytes("IDAT", frame.compressed)
                : PNGChunk.bytes("fdAT", PNGChunk.words(sequence + 1) + frame.compressed)
            sequence += index == 0 ? 1 : 2
        }
        return file + PNGChunk.bytes("IEND", [])
    }

    private static func changes(from old: Image, to new: Image) -> PixelRect {
        var changed: PixelRect = .empty
        for y in 0..<new.size.height {
            let columns: Range<Int> = 0..<new.size.width
            guard let first = columns.first(where: { old[$0, y] != new[$0, y] }),
                let last = columns.last(where: { old[$0, y] != new[$0, y] })
            else { continue }
            changed = changed.union(PixelRect(minX: first, minY: y, maxX: last + 1, maxY: y + 1))
        }
        return changed
    }
}
