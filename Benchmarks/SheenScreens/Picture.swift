import CSystem
import Sheen

/// A picture that is computed, so that the repository needs no binary files.
struct Picture {
    let name: String
    let size: PixelSize
    let isOpaque: Bool
    let color: (_ x: Double, _ y: Double) -> Color

    private init(
        _ name: String, _ width: Int, _ height: Int, isOpaque: Bool = false,
        color: @escaping (_ x: Double, _ y: Double) -> Color
    ) {
        self.name = name
        size = PixelSize(width: width, height: height)
        self.isOpaque = isOpaque
        self.color = color
    }

    /// Ridges of hills with fine texture and grain.
    static func photograph(width: Int, height: Int, variant: Int = 0) -> Picture {
        Picture("photograph-\(width)x\(height)-\(variant)", width, height, isOpaque: true) { x, y in
            let (across, down) = (x / Double(width) + Double(variant), y / Double(height))
            let depth = 7 * down + 0.8 * sin(9 * across + 3 * down) + 0.25 * sin(41 * across)
            let ridge = depth - depth.rounded(.down)
            let grain = Double((UInt32(x) &* 73_856_093 ^ UInt32(y) &* 19_349_663) &* 2_654_435_761 >> 24 & 7) / 255
            let light = 0.75 - 0.45 * ridge + 0.12 * sin(x / 5 + 4 * ridge) * sin(y / 7) + grain
            return Color(red: light * (0.5 + 0.5 * down), green: light * 0.9, blue: light * (1 - 0.7 * down))
        }
    }

    /// An opaque square of 100 pixels.
    static var tile: Picture { photograph(width: 100, height: 100) }

    /// A flower with a translucent rim and clear corners.
    static func icon(side: Int) -> Picture {
        Picture("icon-\(side)", side, side) { x, y in
            let half = Double(side) / 2
            let (radius, angle) = (hypot(x - half, y - half), atan2(y - half, x - half))
            let petal = coverage(inside: half * (0.72 + 0.16 * cos(5 * angle)) - radius)
            let alpha = max(petal, 0.4 * coverage(inside: half - 1 - radius))
            return Color(
                red: 0.95 - 0.7 * radius / half * petal, green: 0.6 * y / Double(side), blue: 0.45, alpha: alpha)
        }
    }

    /// A disc with 60 marks and a needle, and clear corners.
    static func dial(side: Int) -> Picture {
        Picture("dial-\(side)", side, side) { x, y in
            let half = Double(side) / 2
            let (radius, angle) = (hypot(x - half, y - half), atan2(y - half, x - half))
            let mark = coverage(inside: min(2 - abs(sin(30 * angle)) * radius / 30, radius - 0.8 * half))
            let needle = coverage(inside: min(5 - abs(x - half), half - y))
            let grey = max(0.12 + 0.25 * radius / half, mark)
            return Color(
                red: max(grey, needle), green: grey * (1 - needle), blue: min(1, grey + 0.1) * (1 - needle),
                alpha: coverage(inside: half - 2 - radius))
        }
    }

    /// A shadow around a rounded square, for toolkits that stretch their shadows from a picture.
    static func shadow(sigma: Double, cornerRadius: Double, opacity: Double) -> Picture {
        let half = 6 * sigma + cornerRadius
        return Picture("shadow", Int(2 * half), Int(2 * half)) { x, y in
            let (across, down) = (abs(x - half) - 3 * sigma, abs(y - half) - 3 * sigma)
            let distance = hypot(max(across, 0), max(down, 0)) + min(max(across, down), 0) - cornerRadius
            return Color(grey: 0, alpha: opacity * erfc(distance / (sigma * 2.0.squareRoot())) / 2)
        }
    }

    /// How much of a pixel is covered, if its middle is so far inside an edge.
    private static func coverage(inside distance: Double) -> Double { min(1, max(0, distance + 0.5)) }
}
