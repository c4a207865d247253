import SheenBase
import SheenRaster
import SheenValues

/// The colour of a page on which a picture stands alone: it shows all of the picture, and black or white text is legible on it.
enum Backdrop {
    private static var sampleSize: PixelSize { PixelSize(width: 64, height: 64) }
    /// The contrast of a paper's colour with black, or a dark ground's with white.
    private static var leastContrast: (light: Double, dark: Double) { (17, 13) }

    private static var sampledFrames: Int { 5 }
    /// A frame takes decoding all before it, so only an animation's start is looked at: so many pixels, or two frames.
    private static var mostPixels: Int64 { 4_000_000 }
    /// The share of a picture that may be lost on black without a thought of white, such as a dark fringe.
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

    /// The light or dark colour that the picture was drawn on, as a JPEG's white. A page of it leaves no seam.
    private static func ground(of pixels: [Color], edge: [Color]) -> Color? {
        let usual = edge.sorted { $0.contrast(with: .black) < $1.contrast(with: .black) }[edge.count / 2]
        let isEven = 4 * edge.count { $0.alpha == 1 && $0.distance(to: usual) < 0.02 } >= 3 * edge.count
        let takesText =
            usual.contrast(with: .black) >= leastContrast.light || usual.contrast(with: .white) >= leastContrast.dark
        return isEven && takesText && pixels.contains { $0.distance(to: usual) > 0.1 } ? usual.withAlpha(1) : nil
    }

    /// Of what the picture covers.
    private static func share(of pixels: [Color], lostOn page: Color) -> Double {
        let lost = pixels.filter { $0.contrast(with: page) < 2 && $0.distance(to: page) < 0.6 }
        return lost.reduce(0) { $0 + $1.alpha } / max(1e-9, pixels.reduce(0) { $0 + $1.alpha })
    }
}
