import SheenBase
import SheenValues

/// The range that a chart's height stands for, and the round numbers that are marked within it.
struct ChartAxis: Equatable {
    /// Values beyond this are drawn at the chart's edge, and have no say in its range.
    private static var largest: Double { 1e12 }

    let range: ClosedRange<Double>
    let step: Double

    /// - Parameters:
    ///   - wanted: With `isExact` false, it is widened to the next marks.
    ///   - mostSteps: The marks are 1, 2 or 5 times a power of ten apart, and there are about so many steps at most.
    init(covering wanted: ClosedRange<Double>, isExact: Bool, mostSteps: Int) {
        let low = wanted.lowerBound.clamped(to: -Self.largest...Self.largest)
        var high = wanted.upperBound.clamped(to: -Self.largest...Self.largest)
        if high - low < max(1e-6, 1e-9 * abs(low)) { high = low + max(1, 1e-3 * abs(low)) }
        let least = (high - low) / Double(max(1, mostSteps))
        var power = 1e-6
        while 5 * power < least * (1 - 1e-9) { power *= 10 }
        step = [power, 2 * power].first { $0 >= least * (1 - 1e-9) } ?? 5 * power
        range =
            isExact ? low...high : (low / step + 1e-9).rounded(.down) * step...(high / step - 1e-9).rounded(.up) * step
    }

    /// The range of the values that can be drawn. Nil if there are none.
    @_optimize(speed)
    static func range(of values: [Double]) -> ClosedRange<Double>? {
        var (low, high) = (Double.infinity, -Double.infinity)
        for value in values where value.magnitude <= largest {
            if value < low { low = value }
            if value > high { high = value }
        }
        return low <= high ? low...high : nil
    }

    var marks: [Double] {
        let first = (range.lowerBound / step - 1e-9).rounded(.up)
        let count = Int(rounding: range.upperBound / step + 1e-9 - first, .down) + 1
        return (0..<max(0, count)).map { (first + Double($0)) * step }
    }

    var decimals: Int { NumberScale(0...step, step: step).decimals }

    /// The y coordinate of a value, kept within the plot.
    @inline(__always)
    func y(of value: Double, in plot: Rect) -> Double {
        plot.maxY - plot.height
            * ((value - range.lowerBound) / (range.upperBound - range.lowerBound)).clamped(to: 0...1)
    }
}
