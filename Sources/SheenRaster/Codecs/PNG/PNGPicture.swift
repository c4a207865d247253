import SheenSystem

/// A PNG, still or animated. Not every libpng knows APNG, so each frame is handed to it as a PNG of its own.
final class PNGPicture: PictureDecoder {
    private struct Frame {
        let area: PixelRect
        let disposal: AnimationCanvas.Disposal
        /// Whether it takes the place of what is in its area, and is not laid over it.
        let replaces: Bool
        var data: [Range<Int>] = []
    }

    private(set) var durations: [Double] = []

    private let contents: Mapping
    private let name: String
    private let still: PNGDecoder
    private var frames: [Frame] = []
    /// The palette and whatever else holds for all frames.
    private var commonChunks: [UInt8] = []
    private var canvas: AnimationCanvas?

    init(_ file: KeptFile) throws(SheenError) {
        contents = try file.pictureContents()
        name = file.path
        still = try PNGDecoder(unsafeBytes: UnsafeRawBufferPointer(contents.bytes), name: name)
        findFrames()
        // The format asks for the still picture where the animation is faulty.
        let whole = PixelRect(size: size)
        if frames.count < 2
            || frames.contains(where: { $0.data.isEmpty || $0.area.isEmpty || whole.union($0.area) != whole })
        {
            frames = []
            durations = [0]
        }
    }

    var size: PixelSize { still.size }
    var hasDependentFrames: Bool { !frames.isEmpty }
    var checksummedBytes: Int { contents.bytes.count }

    func verifyChecksums() throws(SheenError) { try still.verifyChecksums() }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        guard !frames.isEmpty else { return try still.image(cutout) }
        // The frames' PNGs get checksums of their own, which would vouch for any damage.
        if canvas == nil { try verifyChecksums() }
        let canvas = if let canvas, canvas.count <= index + 1 { canvas } else { try AnimationCanvas(size: size) }
        self.canvas = canvas
        while canvas.count <= index { try draw(frames[canvas.count], on: canvas) }
        return canvas.image(cutout)
    }

    /// The decoder has already checked that the chunks lie within the file.
    private func findFrames() {
        let file = contents.unsafeReader
        var chunk = PNGDecoder.signature.count
        var isAnimated = false
        while !file.has("IEND", at: chunk + 4) {
            let body = chunk + 8..<chunk + 8 + file.number(at: chunk)
            switch String(utf8: contents.bytes[chunk + 4..<chunk + 8]) {
            case "acTL": isAnimated = true
            case "fcTL" where isAnimated: addFrame(describedAt: body.lowerBound)
            case "IDAT" where !frames.isEmpty: frames[frames.count - 1].data.append(body)
            case "fdAT" where !frames.isEmpty: frames[frames.count - 1].data.append(body.dropFirst(4))
            case "PLTE", "tRNS", "gAMA", "sRGB": commonChunks += contents.bytes[chunk..<body.upperBound + 4]
            default: break
            }
            chunk = body.upperBound + 4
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
        frames.append(
            Frame(
                area: area, disposal: disposal == 1 ? .clear : disposal == 2 ? .restore : .keep,
                replaces: file.number(at: start + 25, bytes: 1) == 0))
    }

    private func draw(_ frame: Frame, on canvas: AnimationCanvas) throws(SheenError) {
        let header = PNGChunk.words(frame.area.width, frame.area.height) + contents.bytes[24..<29]
        var data: [UInt8] = []
        for range in frame.data { data += contents.bytes[range] }
        let file =
            PNGDecoder.signature + PNGChunk.bytes("IHDR", header) + commonChunks + PNGChunk.bytes("IDAT", data)
            + PNGChunk.bytes("IEND", [])
        let image = try PNGDecoder.image(of: file, name: name)
        canvas.beginFrame(in: frame.area, disposal: frame.disposal)
        if frame.replaces { canvas.clearFrame() }
        for y in 0..<image.size.height {
            for x in 0..<image.size.width { canvas.draw(image[x, y], x: frame.area.minX + x, y: frame.area.minY + y) }
        }
    }
}
