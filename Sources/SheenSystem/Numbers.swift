internal import CSystem

extension Double {
    /// Reads `42`, `-4.5`, `42,5` or `1e3`, in any locale. Nil for anything else, and for what is not finite.
    package init?(decimal text: String) {
        var rest: ArraySlice<UInt8> = Array(text.utf8)[...]
        let sign: Double = rest.first == UInt8(ascii: "-") ? -1 : 1
        if sign < 0 || rest.first == UInt8(ascii: "+") { rest.removeFirst() }

        var digits: Double = 0
        var exponent: Double = 0
        var hasDigit: Bool = false
        var hasPoint: Bool = false
        while let byte = rest.popFirst() {
            if byte.isDigit {
                // Digits beyond a Double's precision only count towards the magnitude.
                let fits: Bool = digits < 1e17
                if fits { digits = digits * 10 + Double(byte - 0x30) }
                exponent += (fits ? 0 : 1) - (hasPoint ? 1 : 0)
                hasDigit = true
            } else if !hasPoint && (byte == UInt8(ascii: ".") || byte == UInt8(ascii: ",")) {
                hasPoint = true
            } else if byte | 0x20 == UInt8(ascii: "e"), let power = Int32(String(utf8: rest)) {
                exponent += Double(power)
                break
            } else {
                return nil
            }
        }
        self = sign * (exponent < 0 ? digits / pow(10, -exponent) : digits * pow(10, exponent))
        guard hasDigit, isFinite else { return nil }
    }

    /// With at most six decimals and no trailing zeros, and limited to a million million either way.
    package var decimalText: String {
        let millionths: Int64 = Int64(((isNaN ? 0 : self).clamped(to: -1e12...1e12) * 1e6).rounded())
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

extension Int {
    /// Rounds a length or coordinate without ever trapping. The result leaves room for arithmetic in 32 bits.
    @inlinable
    package init(rounding value: Double, _ rule: FloatingPointRoundingRule = .toNearestOrAwayFromZero) {
        self.init(value.clamped(to: -1e8...1e8).rounded(rule))
    }

    @inlinable
    package func clamped(to range: ClosedRange<Int>) -> Int {
        Swift.min(Swift.max(self, range.lowerBound), range.upperBound)
    }
}
