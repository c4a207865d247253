import SheenBase

/// What a text field is for. It decides the keys on the screen, and the characters that can be typed.
public enum FieldKind: Sendable {
    /// Any text.
    case text
    /// Any text, shown as dots.
    case secret
    /// A number with a sign and decimals, as `Double(reading:)` takes it.
    case number
    /// Digits, shown as dots.
    case pin
    /// An address such as 192.168.1.20.
    case ipv4
    /// An address such as fd00::1.
    case ipv6

    /// Whether a text is a whole value of this kind.
    public func isValid(_ text: String) -> Bool {
        switch self {
        case .text, .secret: true
        case .number: Double(reading: text) != nil
        case .pin: !text.isEmpty && text.utf8.allSatisfy { $0.isDigit }
        case .ipv4: text.isAddress(ofVersion: 4)
        case .ipv6: text.isAddress(ofVersion: 6)
        }
    }

    package var isSecret: Bool { self == .secret || self == .pin }

    /// The keys that a number pad has besides its digits. Nil for a kind that needs letters.
    package var signsOnNumberPad: String? {
        switch self {
        case .text, .secret, .ipv6: nil
        case .number: ".-"
        case .pin: ""
        case .ipv4: "."
        }
    }

    package func accepts(_ scalar: Unicode.Scalar) -> Bool {
        let byte = scalar.isASCII ? UInt8(scalar.value) : 0
        return switch self {
        case .text, .secret: true
        case .number: byte.isDigit || ".,-".utf8.contains(byte)
        case .pin: byte.isDigit
        case .ipv4: byte.isDigit || scalar == "."
        case .ipv6: byte.isHexDigit || ":.".utf8.contains(byte)
        }
    }
}
