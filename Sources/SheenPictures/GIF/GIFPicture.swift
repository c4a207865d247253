import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A GIF, of which only the file and one frame are in memory.
final class GIFPicture: PictureDecoder {
    let size: PixelSize
    private(set) var durations: [Double] = []

    private let contents: Mapping
    private let name: String
    private var playback: (stream: GIFStream, canvas: AnimationCanvas)?

    init(_ contents: Mapping, name: String) throws(SheenError) {
        self.contents = contents
        self.name = name
        let stream = try GIFStream(contents, name: name)
        size = stream.size
        try size.checkAsPicture(name)
        while let frame = try stream.nextFrame() {
            durations.append(AnimationCanvas.duration(given: frame.seconds))
            try stream.skipPixels()
        }
        guard !durations.isEmpty else { throw SheenError("\(name) has no frames") }
    }

    var hasDependentFrames: Bool { true }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        let (stream, canvas) =
            if let playback, playback.canvas.canReach(frame: index) { playback } else {
                (try GIFStream(contents, name: name), try AnimationCanvas(size: size))
            }
        playback = (stream, canvas)
        while canvas.count <= index, let frame = try stream.nextFrame() { try stream.draw(frame, on: canvas) }
        return canvas.image(cutout)
    }
}
