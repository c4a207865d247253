import SheenBase
import SheenRaster
import SheenSystem
import SheenValues

/// A WebP, still or animated. As in browsers, its EXIF data and its background colour are not used.
final class WebPPicture: PictureDecoder {
    let size: PixelSize
    let durations: [Double]
    let colors: ColorConversion?

    private let library: LibWebP
    private let frames: [LibWebP.Frame]
    private var canvas: AnimationCanvas?

    init(_ contents: Mapping, name: String) throws(SheenError) {
        library = try LibWebP(contents, name: name)
        let size = library.size
        try size.checkAsPicture(name)
        self.size = size
        frames = try library.frames()
        guard !frames.isEmpty, frames.allSatisfy({ $0.placement.lies(within: size) }) else {
            throw SheenError("\(name) is damaged: it has no frames, or one lies outside it")
        }
        durations = frames.count == 1 ? [0] : frames.map { AnimationCanvas.duration(given: $0.seconds) }
        colors = ColorConversion(from: library.profile.map { ColorSpace(profile: $0, for: .rgb) } ?? .sRGB, name: name)
    }

    var hasDependentFrames: Bool { frames.count > 1 }

    func image(ofFrame index: Int, _ cutout: Cutout) throws(SheenError) -> Image {
        if frames.count == 1 && frames[0].placement.area.size == size {
            return Scaler.image(cutout, of: try pixels(of: frames[0]), size: size)
        }
        return try AnimationCanvas.play(to: index, on: &canvas, size: size) { next throws(SheenError) in
            (try pixels(of: frames[next]), frames[next].placement)
        }.image(cutout)
    }

    private func pixels(of frame: LibWebP.Frame) throws(SheenError) -> Mapping {
        let pixels = try library.pixels(of: frame)
        pixels.finishPixels(of: frame.placement.area.size, convertingBy: colors)
        return pixels
    }
}
