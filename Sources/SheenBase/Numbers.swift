internal import CSystem

extension Double {
    /// Reads `42`, `-4.5`, `42,5` or `1e3`, in any locale. Nil for anything else, and for what is not finite.
    package init?(decimal text: String) {
        var rest = Array(text.utf8)[...]
        let sign = rest.prefix(1).filter { $0 == UInt8(ascii: "-") || $0 == UInt8(ascii: "+") }
        rest.removeFirst(sign.count)
        let whole = rest.prefix { $0.isDigit }
        rest.removeFirst(whole.count)
        if rest.first == UInt8(ascii: ".") || rest.first == UInt8(ascii: ",") { rest.removeFirst() }
        let decimals = rest.prefix { $0.isDigit }
        rest.removeFirst(decimals.count)
        guard !whole.isEmpty || !decimals.isEmpty else { return nil }

        var exponent = -Int64(decimals.count)
        if let marker = rest.popFirst() {
            guard marker | 0x20 == UInt8(ascii: "e"), let power = Int32(String(utf8: rest)) else { return nil }
            exponent += Int64(power)
        }
        // With no decimal point in it, the number reads the same in every locale.
        self = strtod(String(utf8: sign + whole + decimals) + "e" + String(exponent), nil)
        guard isFinite else { return nil }
    }

    /// As ``decimalText``, with more digits where it takes them to read back as the same number.
    package var exactText: String {
        guard abs(self) < 1e12, (self * 1e6).rounded() / 1e6 != self else { return decimalText }
        var buffer = [CChar](repeating: 0, count: 32)
        let count = Int(sheen_format_double(self, &buffer, buffer.count))
        let text = String(utf8: buffer.prefix(count).map { UInt8(truncatingIfNeeded: $0) })
        return text.pieces(separatedBy: ",").joined(separator: ".")
    }

    /// The number with at most six decimals and no trailing zeros, clamped to ±10¹².
    package var decimalText: String {
        let millionths = Int64(((isNaN ? 0 : self).clamped(to: -1e12...1e12) * 1e6).rounded())
        var fraction: [UInt8] = Array(String(millionths.magnitude % 1_000_000 + 1_000_000).utf8.dropFirst())
        while fraction.last == 0x30 { fraction.removeLast() }
        let whole: String = (millionths < 0 ? "-" : "") + String(millionths.magnitude / 1_000_000)
        return fraction.isEmpty ? whole : whole + "." + String(utf8: fraction)
    }

    /// NaN becomes the lower bound.
    @inlinable
    package func clamped(to range: ClosedRange<Double>) -> Double {
        self >= range.lowerBound ? (self <= range.upperBound ? self : range.upperBound) : range.lowerBound
    }
}

/// The ways in which lengths become whole pixels.
@usableFromInline package enum RoundingDirection {
    case down, up
    /// Halves go away from zero.
    case nearest
}

extension Int {
    /// Rounds a length or coordinate without ever trapping. The result leaves room for arithmetic in 32 bits.
    @inlinable @inline(__always)
    package init(rounding value: Double, _ direction: RoundingDirection = .nearest) {
        // SSE2 and ARMv7 round only by a call to libm. But at this magnitude a Double has no fraction, so the sum is
        // rounded, and its low bits are the integer.
        let shift = 0x1.8p52
        let limited = value.clamped(to: -1e8...1e8)
        let shifted = limited + shift
        let nearest = Int(Int32(truncatingIfNeeded: shifted.bitPattern))
        let rest = limited - (shifted - shift)
        self =
            switch direction {
            case .down: nearest &- (rest < 0 ? 1 : 0)
            case .up: nearest &+ (rest > 0 ? 1 : 0)
            case .nearest where limited < 0: nearest &- (rest == -0.5 ? 1 : 0)
            case .nearest: nearest &+ (rest == 0.5 ? 1 : 0)
            }
    }

    @inlinable
    package func clamped(to range: ClosedRange<Int>) -> Int {
        Swift.min(Swift.max(self, range.lowerBound), range.upperBound)
    }
}

extension Double {
    /// The value that fraction of the way from this one (0) to `other` (1).
    @inlinable
    package func mixed(with other: Double, by fraction: Double) -> Double { self + (other - self) * fraction }
}

extension Double {
    /// The same as `rounded()`, which on SSE2 and ARMv7 is a call to libm.
    @inline(__always)
    package var nearestWhole: Double {
        // From 2⁵² up a Double has no fraction, so adding 2⁵² rounds a number, though with ties to even.
        let shift = 0x1p52
        guard magnitude < shift else { return self }
        let even = (magnitude + shift) - shift
        return Double(signOf: self, magnitudeOf: magnitude - even == 0.5 ? even + 1 : even)
    }
}
