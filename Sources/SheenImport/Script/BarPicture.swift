import SheenBase
import SheenRaster
import SheenValues

/// What the eye takes for the bar in the picture that a script stretches. That often has a shadow, a glow or a margin too.
struct BarPicture {
    /// More are not looked at along a side.
    private static var mostSamples: Int { 256 }

    let color: Color
    /// The rows that the bar takes, as fractions of the picture's height.
    let rows: Range<Double>

    /// Nil if the picture is damaged or clear.
    /// - Parameter page: The colour behind it, which an opaque picture may have for a margin.
    init?(path: String, on page: Color) {
        guard let image = try? Image(png: PlymouthTheme.picture(at: path)) else { return nil }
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
        // The median is a colour that the picture has, and a rim or a highlight does not tint it.
        let lightness = bar.map { $0.color.red + $0.color.green + $0.color.blue }
        color = bar[Array(bar.indices).ordered { lightness[$0] < lightness[$1] }[bar.count / 2]].color
        rows = Double(top) / Double(size.height)..<Double(min(size.height, bottom + rowStep)) / Double(size.height)
    }
}
