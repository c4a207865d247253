import SheenLayers
import SheenRaster
import SheenText
import SheenValues

// The parts of a theme for what lies on a page: its background, texts, codes and bars.
extension Theme {
    /// What is behind everything.
    public struct Background: Equatable, Sendable {
        /// One colour, or a gradient of several.
        public var colors: [Color] = [Color(hex: 0x1E2838), Color(hex: 0x0A0D14)]
        /// The gradient's direction in degrees: 0 runs upwards, 90 rightwards and 180 downwards.
        public var angle: Double = 180

        /// Its colours, to paint a layer with.
        public var fill: Fill { Fill(colors, angle: angle) }
    }

    /// One kind of text.
    public struct Line: Equatable, Sendable {
        /// For its letters.
        public var color: Color
        /// Its font's size, in points.
        public var size: Double
        /// Whether it is set in the bold font.
        public var isBold: Bool = false

        /// Its colour, size and weight as a style for a label.
        public var textStyle: TextStyle { TextStyle(size: size, color: color, weight: isBold ? .bold : .regular) }
    }

    /// The colours that say that something has gone wrong.
    public struct Failure: Equatable, Sendable {
        /// For the bar's fill.
        public var barColor: Color = Color(hex: 0xE5352B)
        /// For text on the background.
        public var textColor: Color = Color(hex: 0xFF9A91)
    }

    /// The look of a QR code.
    public struct Code: Equatable, Sendable {
        /// The length of its side in points, with its margin.
        public var size: Double = 96
        /// For its dark squares.
        public var color: Color = .black
        /// For its light squares and its margin.
        public var backgroundColor: Color = .white
    }

    /// The look of a progress bar.
    public struct Bar: Equatable, Sendable {
        /// In points.
        public var width: Double = 343
        /// In points.
        public var height: Double = 17
        /// For the part that is filled.
        public var color: Color = Color(hex: 0x007AFF)
        /// For the part that is not.
        public var trackColor: Color = Color(hex: 0x2A3344)
        /// In points, or nil for half of the height.
        public var cornerRadius: Double?
        /// In points, of a stroke that is centred on the edge.
        public var borderWidth: Double = 2
        /// That stroke's colours, from top to bottom.
        public var borderColors: [Color] = [Color(hex: 0x0C1018), Color(hex: 0x4D596F)]
        /// In points, of the shadow inside the track.
        public var shadowRadius: Double = 2
        /// Whether a band of light sweeps along the fill.
        public var shimmers: Bool = true
        /// The seconds between two sweeps.
        public var shimmerPause: Double = 2.9
        /// For the middle of that band.
        public var shimmerColor: Color = Color(grey: 1, alpha: 0.7)
        /// For the shadow inside the track.
        public var shadowColor: Color = Color(grey: 0, alpha: 0.5)
        /// The opacity of the glare on the fill's upper half, from 0 to 1.
        public var gloss: Double = 0.3
        /// How much lighter the fill's top is and how much darker its bottom, from 0 for flat to 1.
        public var shading: Double = 1

        var size: Size { Size(width: width, height: height) }
    }
}
