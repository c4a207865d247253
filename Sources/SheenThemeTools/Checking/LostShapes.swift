import SheenBase
import SheenRaster
import SheenValues

/// Finds the shapes of a picture that cannot be told from what is behind them, as white letters beside a mark on white.
///
/// A shape is a connected area of pixels that are at least half opaque. So white letters in a blue disc are not lost.
enum LostShapes {
    /// The lost shapes' share of all that the picture covers.
    /// - Parameters:
    ///   - area: Where the picture lies on the screen.
    ///   - backdrop: The screen without the picture.
    static func share(in picture: Image, at area: PixelRect, over backdrop: Image) -> Double {
        let size = picture.size
        guard !picture.isOpaque, !area.isEmpty else { return 0 }
        var isLeft = (0..<size.width * size.height).map { picture[$0 % size.width, $0 / size.width] >> 24 >= 0x80 }
        var covered = 0
        var lost = 0
        for start in isLeft.indices where isLeft[start] {
            isLeft[start] = false
            var pending = [start]
            var count = 0
            var shows = false
            while let index = pending.popLast() {
                let (x, y) = (index % size.width, index / size.width)
                count += 1
                if !shows {
                    let behind = backdrop[
                        (area.minX + x * area.width / size.width).clamped(to: 0...backdrop.size.width - 1),
                        (area.minY + y * area.height / size.height).clamped(to: 0...backdrop.size.height - 1)]
                    shows = Legibility.isDistinct(Color(premultiplied: picture[x, y]), from: Color(hex: behind))
                }
                let neighbours = [
                    x > 0 ? index - 1 : index, x < size.width - 1 ? index + 1 : index,
                    y > 0 ? index - size.width : index, y < size.height - 1 ? index + size.width : index,
                ]
                for next in neighbours where isLeft[next] {
                    isLeft[next] = false
                    pending.append(next)
                }
            }
            covered += count
            if !shows { lost += count }
        }
        return Double(lost) / Double(max(1, covered))
    }
}
