import SheenBase
import SheenRaster
import SheenValues

/// Chooses a background colour for a picture shown alone: all of the picture is visible on it, and black or white text
/// is legible.
enum Backdrop {
    private static var sampleSize: PixelSize { PixelSize(width: 64, height: 64) }
    /// The least contrast that a light background must have with black, and a dark one with white.
    private static var leastContrast: (light: Double, dark: Double) { (17, 13) }

    private static var sampledFrames: Int { 5 }
    /// The pixel budget for sampling an animation. Decoding a frame needs all those before it, so only the start is
    /// sampled: this many pixels, or two frames if that is more.
    private static var mostPixels: Int64 { 4_000_000 }
    /// The share of a picture, such as a dark fringe, that may be invisible on black before white is considered.
    private static var negligibleShare: Double { 0.01 }

    static func instructions(for picture: PictureSequence) -> Int64 {
        Int64(reach(of: picture.count, at: picture.size)) * picture.cost.instructions(at: sampleSize)
    }

    static func color(for decoder: any PictureDecoder) throws(SheenError) -> Color {
        // At its own size or less, a picture keeps its margin's exact colour.
        let size = PixelSize(
            width: min(decoder.size.width, sampleSize.width), height: min(decoder.size.height, sampleSize.height))
        let reach = reach(of: decoder.durations.count, at: decoder.size)
        let samples = min(reach, sampledFrames)
        var pixels: [Color] = []
        var edge: [Color] = []
        for index in 0..<samples {
            let sample = try decoder.image(ofFrame: index * (reach - 1) / max(1, samples - 1), Cutout(size))
            for y in 0..<size.height {
                for x in 0..<size.width {
                    pixels.append(Color(premultiplied: sample[x, y]))
                    if x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1 {
                        edge.append(pixels[pixels.count - 1])
                    }
                }
            }
        }
        if let ground = ground(of: pixels, edge: edge) { return ground }
        let lostOnBlack = share(of: pixels, lostOn: .black)
        // The dark parts of a photograph show by the light ones around them.
        let tolerated = pixels.allSatisfy { $0.alpha == 1 } ? 0.95 : negligibleShare
        return lostOnBlack > max(tolerated, share(of: pixels, lostOn: .white)) ? .white : .black
    }

    /// The number of frames, from the first on, that the samples are spread over.
    private static func reach(of count: Int, at size: PixelSize) -> Int {
        min(count, max(2, Int(mostPixels / max(1, PixelRect(size: size).area))))
    }

    /// The light or dark background that the picture was drawn on, such as a JPEG's white. A page of it leaves no seam.
    private static func ground(of pixels: [Color], edge: [Color]) -> Color? {
        let usual = edge.ordered { $0.contrast(with: .black) < $1.contrast(with: .black) }[edge.count / 2]
        let isEven = 4 * edge.count { $0.alpha == 1 && $0.distance(to: usual) < 0.02 } >= 3 * edge.count
        let takesText =
            usual.contrast(with: .black) >= leastContrast.light || usual.contrast(with: .white) >= leastContrast.dark
        return isEven && takesText && pixels.contains { $0.distance(to: usual) > 0.1 } ? usual.withAlpha(1) : nil
    }

    /// The share of the picture that would be invisible on a page of that colour, with pixels weighted by alpha.
    private static func share(of pixels: [Color], lostOn page: Color) -> Double {
        let lost = pixels.filter { $0.contrast(with: page) < 2 && $0.distance(to: page) < 0.6 }
        return lost.reduce(0) { $0 + $1.alpha } / max(1e-9, pixels.reduce(0) { $0 + $1.alpha })
    }
}
