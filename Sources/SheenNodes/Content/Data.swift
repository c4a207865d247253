// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenBase
import SheenLayers
import SheenValues
import SheenWidgets

// Gauges, bars and charts. They have the theme's accent, or the colour that a modifier gives.

/// An arc that fills, and grows to its room.
/// - Parameters:
///   - fraction: From 0 to 1. The arc moves to a new one.
///   - text: In its middle. By default it is the percentage.
///   - sweep: How far round it goes, from 1 to 360 degrees.
public func Gauge(_ fraction: Double, text: String? = nil, sweep: Double = 270) -> Node {
    Node { context in
        let (gauge, look) = (context.layer { Dial() }, context.look)
        (gauge.sweep, gauge.trackColor) = (sweep, look.surfaces.raisedColor)
        gauge.format = { text ?? look.words.percentage($0) }
        gauge.$color.move(to: context.scope.dataColor, animated: context.isAnimated)
        gauge.label.style.color = look.ink
        if gauge.value != fraction.clamped(to: 0...1) {
            gauge.setValue(fraction, duration: context.isAnimated ? 0.5 : 0)
        }
        context.growth = .both
    }
}

/// The theme's progress bar, as wide as its room. With no fraction, it pulses.
public func Bar(_ fraction: Double?) -> Node {
    Node { context in
        let bar = context.layer { ProgressBar() }
        // A shimmer would keep a still screen drawing.
        (bar.isPulsing, bar.shimmers) = (fraction == nil, false)
        bar.$progressColor.move(to: context.scope.dataColor, animated: context.isAnimated)
        let value = (fraction ?? 0).clamped(to: 0...1)
        if bar.value != value { bar.setValue(value, duration: context.isAnimated ? 0.5 : 0) }
        (context.sizing.height, context.growth) = (context.look.theme.bar.height, .width)
    }
}

/// A ring that turns while something takes time, so many points wide.
public func Busy(size: Double = 22) -> Node {
    Node { context in
        context.layer { Spinner() }.color = context.scope.dataColor
        context.sizing = Sizing(width: size, height: size)
    }
}

/// A chart of values at even distances, which grows to its room. It is never mirrored.
/// - Parameters:
///   - values: From the left. One that is not finite, such as `.nan`, is missing and leaves a gap.
///   - style: A line, an area or bars.
///   - range: What its height stands for. By default it fits the values.
///   - capacity: How many values its width has room for, so that a series that is still growing fills it in time.
///   - labels: Spread evenly under it. Some are left out where they would run together.
public func Chart(
    _ values: [Double], style: ChartStyle = .line, range: ClosedRange<Double>? = nil, capacity: Int = 0,
    labels: [String] = []
) -> Node {
    Chart(series: [ChartSeries(values)], style: style, range: range, capacity: capacity, labels: labels)
}

/// A chart of several series on one axis. Their bars stand side by side.
public func Chart(
    series: [ChartSeries], style: ChartStyle = .line, range: ClosedRange<Double>? = nil, capacity: Int = 0,
    labels: [String] = []
) -> Node {
    Node { context in
        let look = context.look
        var contents = ChartView.Contents()
        (contents.series, contents.style, contents.range) = (series, style, range)
        (contents.capacity, contents.labels) = (capacity, labels)
        (contents.color, contents.gridColor) = (context.scope.dataColor, look.faintInk.withAlpha(0.35))
        contents.textStyle = TextStyle(size: 0.78 * look.textSize, color: look.faintInk)
        contents.textStyle.hasTabularDigits = true
        context.layer { ChartView() }.contents = contents
        context.growth = .both
    }
}

/// A gauge that gives way on a low screen.
private final class Dial: RingGauge {
    init() {
        super.init()
        reportsChanges = true
        (label.style.hasTabularDigits, label.shrinksToFit) = (true, true)
    }

    override func leastHeight(width: Double, in context: LayoutContext) -> Double { 44 }
}
