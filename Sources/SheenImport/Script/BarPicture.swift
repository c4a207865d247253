import SheenBase
import SheenPictures
import SheenRaster
import SheenValues

/// The colour and rows of the bar itself in the picture that a script stretches, which often also has a shadow, a glow
/// or a margin.
struct BarPicture {
    /// The most pixels that are sampled along a side.
    private static var mostSamples: Int { 256 }

    let color: Color
    /// The rows that the bar takes, as fractions of the picture's height.
    let rows: Range<Double>

    /// Nil if the picture is damaged or clear.
    /// - Parameter page: The colour behind it, which an opaque picture may have for a margin.
    init?(path: String, on page: Color) {
        guard let image = try? Image(decoding: PlymouthTheme.picture(at: path)) else { return nil }
        let size = image.size
        let rowStep = size.height / Self.mostSamples + 1
        var pixels: [(color: Color, y: Int)] = []
        for y in stride(from: 0, to: size.height, by: rowStep) {
            for x in stride(from: 0, to: size.width, by: size.width / Self.mostSamples + 1) {
                pixels.append((Color(premultiplied: image[x, y]), y))
            }
        }
        let greatestAlpha = pixels.reduce(0) { max($0, $1.color.alpha) }
        let solid = pixels.filter { $0.color.alpha > 0.75 * greatestAlpha }
        let distinct = solid.filter { $0.color.distance(to: page) > 0.06 }
        let bar = distinct.isEmpty ? solid : distinct
        guard let top = bar.first?.y, let bottom = bar.last?.y else { return nil }
        // A glow has a hue, and lends it to the bar. A shadow has none.
        let glow = pixels.filter {
            $0.color.alpha <= 0.75 * greatestAlpha && $0.color.distance(to: Color(grey: $0.color.green)) > 0.25
        }
        let main = Self.median(
            of: (bar + glow).map { color, y in
                // Pixels that stand out from the page count most. The outermost rows may be an outline, and count half.
                (color, color.alpha * (0.1 + color.distance(to: page)) * (y == top || y == bottom ? 0.5 : 1))
            })
        let likeIt = (bar + glow).map { $0.color }.filter { $0.distance(to: main) < 0.03 }
        color = likeIt.reduce(main) { $1.alpha > $0.alpha ? $1 : $0 }
        rows = Double(top) / Double(size.height)..<Double(min(size.height, bottom + rowStep)) / Double(size.height)
    }

    /// The weighted median by lightness: a colour that the picture has, which a rim or a highlight does not tint.
    private static func median(of samples: [(color: Color, weight: Double)]) -> Color {
        let lightness = samples.map { $0.color.red + $0.color.green + $0.color.blue }
        var rest = samples.reduce(0) { $0 + $1.weight } / 2
        for index in Array(samples.indices).sorted(by: { lightness[$0] < lightness[$1] }) {
            rest -= samples[index].weight
            if rest < 0 { return samples[index].color }
        }
        return .clear
    }
}
