import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A PNG, still or animated. Not every libpng knows APNG, so each frame is handed to it as a PNG of its own.
final class PNGPicture: PictureDecoder {
    private struct Frame {
        let placement: AnimationCanvas.Placement
        var data: [Range<Int>] = []
    }

    let colors: ColorConversion?
    private(set) var durations: [Double] = []

    private let contents: Mapping
    private let name: String
    private let still: PNGDecoder
    private var orientation: EXIFOrientation = EXIFOrientation()
    private var frames: [Frame] = []
    /// The palette and whatever else holds for all frames.
    private var commonChunks: [UInt8] = []
    private var canvas: AnimationCanvas?

    init(_ contents: Mapping, name: String) throws(SheenError) {
        self.contents = contents
        self.name = name
        still = try PNGDecoder(unsafeBytes: UnsafeRawBufferPointer(contents.bytes), name: name)
        let metadata = PNGMetadata(of: contents, chunks: still.chunks)
        colors = ColorConversion(from: metadata.colorSpace, name: name)
        // With its second letter in lower case, a chunk is some program's private one, which libpng skips.
        for chunk in metadata.chunksToHide { contents.bytes[chunk.whole.lowerBound + 5] |= 0x20 }
        findFrames()
        // The format asks for the still picture where the animation is faulty.
        if frames.count < 2 || frames.contains(where: { $0.data.isEmpty || !$0.placement.lies(within: still.size) }) {
            frames = []
            durations = [0]
            orientation = metadata.orientation
        }
    }

    var size: PixelSize { orientation.apply(to: still.size) }
    var hasDependentFrames: Bool { !frames.isEmpty }
    var checksummedBytes: Int { contents.bytes.count }

    func verifyChecksums() throws(SheenError) { try still.verifyChecksums() }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        guard !frames.isEmpty else { return try stillImage(cutout) }
        // Verify the original first: each frame's PNG gets fresh checksums, which would hide any damage.
        if canvas == nil { try verifyChecksums() }
        return try AnimationCanvas.play(to: index, on: &canvas, size: size) { next throws(SheenError) in
            (try pixels(of: frames[next]), frames[next].placement)
        }.image(cutout)
    }

    /// The default image, which a program that knows no APNG shows.
    func stillImage(_ cutout: Cutout) throws(SheenError) -> Image {
        let pixels = try orientation.apply(to: still.pixels(convertingBy: colors), size: still.size)
        return Scaler.image(cutout, of: pixels, size: size)
    }

    private func findFrames() {
        var isAnimated = false
        for chunk in still.chunks {
            switch chunk.type {
            case "acTL": isAnimated = true
            case "fcTL" where isAnimated: addFrame(describedAt: chunk.body.lowerBound)
            case "IDAT" where !frames.isEmpty: frames[frames.count - 1].data.append(chunk.body)
            case "fdAT" where !frames.isEmpty: frames[frames.count - 1].data.append(chunk.body.dropFirst(4))
            case "PLTE", "tRNS", "gAMA", "sRGB": commonChunks += contents.bytes[chunk.whole]
            default: break
            }
        }
    }

    private func addFrame(describedAt start: Int) {
        let file = contents.unsafeReader
        let area = PixelRect(
            x: file.number(at: start + 12), y: file.number(at: start + 16), width: file.number(at: start + 4),
            height: file.number(at: start + 8))
        let ticksPerSecond = file.number(at: start + 22, bytes: 2)
        let seconds = Double(file.number(at: start + 20, bytes: 2)) / Double(ticksPerSecond == 0 ? 100 : ticksPerSecond)
        let disposal = file.number(at: start + 24, bytes: 1)
        durations.append(AnimationCanvas.duration(given: seconds))
        let placement = AnimationCanvas.Placement(
            area: area, disposal: disposal == 1 ? .clear : disposal == 2 ? .restore : .keep,
            replaces: file.number(at: start + 25, bytes: 1) == 0)
        frames.append(Frame(placement: placement))
    }

    private func pixels(of frame: Frame) throws(SheenError) -> Mapping {
        let header = PNGChunk.words(frame.placement.area.width, frame.placement.area.height) + contents.bytes[24..<29]
        var data: [UInt8] = []
        for range in frame.data { data += contents.bytes[range] }
        let file =
            PNGDecoder.signature + PNGChunk.bytes("IHDR", header) + commonChunks + PNGChunk.bytes("IDAT", data)
            + PNGChunk.bytes("IEND", [])
        return try file.withUnsafeBufferPointer { file throws(SheenError) in
            try PNGDecoder(unsafeBytes: UnsafeRawBufferPointer(file), name: name).pixels(convertingBy: colors)
        }
    }
}
