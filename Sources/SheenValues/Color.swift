internal import CSystem
import SheenBase

/// An sRGB colour. Its components run from 0 to 1 and are not premultiplied.
public struct Color: Equatable, Sendable {
    /// The red component.
    public var red: Double
    /// The green component.
    public var green: Double
    /// The blue component.
    public var blue: Double
    /// The opacity.
    public var alpha: Double

    /// Opaque black.
    public static var black: Color { Color(grey: 0) }
    /// Opaque white.
    public static var white: Color { Color(grey: 1) }
    /// No colour at all.
    public static var clear: Color { Color(grey: 0, alpha: 0) }

    /// A colour from components of 0 to 1. Values beyond those are drawn as the nearest that is within.
    public init(red: Double, green: Double, blue: Double, alpha: Double = 1) {
        self.red = red
        self.green = green
        self.blue = blue
        self.alpha = alpha
    }

    /// A grey, from black at 0 to white at 1.
    public init(grey: Double, alpha: Double = 1) { self.init(red: grey, green: grey, blue: grey, alpha: alpha) }

    /// A colour from `0xRRGGBB`.
    public init(hex: UInt32, alpha: Double = 1) {
        func component(_ shift: UInt32) -> Double { Double((hex >> shift) & 0xFF) / 255 }
        self.init(red: component(16), green: component(8), blue: component(0), alpha: alpha)
    }

    /// Reads `#rgb`, `#rrggbb` or `#rrggbbaa`. Nil for anything else.
    public init?(_ text: String) {
        guard let digits = text.after("#"), digits.utf8.first?.isHexDigit == true, let value = UInt32(digits, radix: 16)
        else {
            return nil
        }
        switch digits.utf8.count {
        case 3: self.init(hex: ((value & 0xF00) << 8 | (value & 0xF0) << 4 | value & 0xF) * 0x11)
        case 6: self.init(hex: value)
        case 8: self.init(hex: value >> 8, alpha: Double(value & 0xFF) / 255)
        default: return nil
        }
    }

    /// With `amount` added to each colour component, up to 1.
    public func lightened(by amount: Double) -> Color { mapped { $0 + amount } }

    /// With each colour component reduced by that fraction of itself: 0.5 halves them.
    public func darkened(by amount: Double) -> Color { mapped { $0 * (1 - amount) } }

    /// The same colour at another opacity.
    public func withAlpha(_ alpha: Double) -> Color { Color(red: red, green: green, blue: blue, alpha: alpha) }

    /// WCAG's contrast ratio with another colour, from 1 to 21. Text needs 4.5. Opacity is left out of account.
    public func contrast(with other: Color) -> Double {
        (max(luminance, other.luminance) + 0.05) / (min(luminance, other.luminance) + 0.05)
    }

    private var luminance: Double {
        func linear(_ component: Double) -> Double {
            let value = component.clamped(to: 0...1)
            return value <= 0.04045 ? value / 12.92 : pow((value + 0.055) / 1.055, 2.4)
        }
        return 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue)
    }

    /// As `#rrggbbaa`.
    package var text: String {
        let value: UInt64 = [red, green, blue, alpha].reduce(1) {
            $0 << 8 | UInt64(($1.clamped(to: 0...1) * 255).rounded())
        }
        return "#" + String(utf8: String(value, radix: 16).utf8.dropFirst())
    }

    /// Blue, green, red and alpha from 0 to 255, premultiplied.
    package var levels: SIMD4<Double> {
        SIMD4(blue.clamped(to: 0...1), green.clamped(to: 0...1), red.clamped(to: 0...1), 1)
            * (alpha.clamped(to: 0...1) * 255)
    }

    package init(levels: SIMD4<Double>) {
        let unit: SIMD4<Double> = levels.w > 0 ? levels / levels.w : .zero
        self.init(red: unit.z, green: unit.y, blue: unit.x, alpha: levels.w / 255)
    }

    /// Premultiplied `0xAARRGGBB`.
    package var pixel: UInt32 {
        let rounded: SIMD4<Double> = levels + 0.5
        return UInt32(rounded.w) << 24 | UInt32(rounded.z) << 16 | UInt32(rounded.y) << 8 | UInt32(rounded.x)
    }

    private func mapped(_ change: (Double) -> Double) -> Color {
        func component(_ value: Double) -> Double { change(value).clamped(to: 0...1) }
        return Color(red: component(red), green: component(green), blue: component(blue), alpha: alpha)
    }
}
