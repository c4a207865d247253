// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenBase
import SheenBehaviors
import SheenLayers
import SheenRaster
import SheenValues
import SheenWidgets

// The controls that pick a number.

/// A slider, with its title before it and its number after it.
/// - Parameters:
///   - title: It may be empty.
///   - value: Follows the knob, and goes back if a drag is cancelled.
///   - range: The values at its ends.
///   - step: A person can pick only numbers that are so far apart. Nil allows any.
///   - unit: Shown after the number.
///   - onCommit: Called when a person has let go at another value. This is the place to switch anything real.
public func Slide(
    _ title: String, _ value: Binding<Double>, in range: ClosedRange<Double> = 0...1, step: Double? = nil,
    unit: String = "",
    onCommit: ((Double) -> Void)? = nil
) -> Node {
    styled { look in
        let format = look.format(NumberScale(range, step: step), unit: unit)
        let shown = State(wrappedValue: value.value)
        captioned(title) {
            Row {
                Node { context in
                    let slider = context.layer { Slider() }
                    (slider.range, slider.step, slider.format) = (range, step, format)
                    (slider.value, slider.accessibilityLabel) = (value.value, title.isEmpty ? nil : title)
                    (slider.onChange, slider.onCommit) = ({ value.value = $0 }, onCommit)
                    shown.wrappedValue = slider.shownValue
                    (context.sizing.height, context.growth) = (30, .width)
                }
                styled { _ in
                    figure(
                        format(shown.wrappedValue), among: [range.lowerBound, range.upperBound].map(format), .trailing)
                }.faint()
            }
        }
    }
}

/// A slider for a whole number.
public func Slide(
    _ title: String, _ value: Binding<Int>, in range: ClosedRange<Int>, step: Int = 1, unit: String = "",
    onCommit: ((Int) -> Void)? = nil
) -> Node {
    Slide(
        title, value.asDouble, in: Double(range.lowerBound)...Double(range.upperBound), step: Double(max(1, step)),
        unit: unit
    ) {
        onCommit?($0.nearestInt)
    }
}

/// A number between a minus and a plus button, which repeat while they are held.
public func Stepper(
    _ title: String, _ value: Binding<Double>, in range: ClosedRange<Double>, step: Double = 1, unit: String = ""
) -> Node {
    styled { look in
        let scale = NumberScale(range, step: step)
        let format = look.format(scale, unit: unit)
        captioned(title) {
            numberControl(.stepper, title, value, on: scale, text: format) { shown, isDraft, look in
                Row(spacing: 6) {
                    stepButton(.minus, by: -1, value, on: scale)
                    figure(format(shown), among: [range.lowerBound, range.upperBound].map(format), .center).marked(
                        isDraft, look)
                    stepButton(.plus, by: 1, value, on: scale)
                }
            }
        }
    }
}

/// A stepper for a whole number.
public func Stepper(
    _ title: String, _ value: Binding<Int>, in range: ClosedRange<Int>, step: Int = 1, unit: String = ""
) -> Node {
    Stepper(
        title, value.asDouble, in: Double(range.lowerBound)...Double(range.upperBound), step: Double(step), unit: unit)
}

/// A control that takes the focus as a whole, and whose number the keys change as they do a slider's.
/// - Parameter content: Gets the number to show, and whether that is a draft which hardware buttons are changing.
func numberControl(
    _ role: Accessibility.Role, _ title: String, _ value: Binding<Double>, on scale: NumberScale, wraps: Bool = false,
    text: @escaping (Double) -> String, @NodeBuilder content: @escaping (Double, Bool, Look) -> Node
) -> Node {
    Remember(NumberBehavior()) { behavior in
        let update: (Pressable, inout NodeContext) -> Void = { control, _ in
            if !control.isFocused { behavior.value = NumberBehavior() }
            control.described = Accessibility(role, title, value: text(behavior.value.draft ?? value.value))
            control.pressColor = .clear
            control.handlers.key = { key in
                guard let action = behavior.value.handle(key, value: value.value, on: scale, wraps: wraps) else {
                    return false
                }
                if case .commit(let number) = action, number != value.value { value.value = number }
                return true
            }
        }
        pressable(nil, update: update) {
            styled { content(behavior.value.draft ?? value.value, behavior.value.draft != nil, $0) }
        }
    }
}

/// A number control for one of so many choices.
func indexControl(
    _ role: Accessibility.Role, _ title: String, _ index: Binding<Int>, count: Int, text: @escaping (Int) -> String,
    @NodeBuilder content: @escaping (Int, Bool, Look) -> Node
) -> Node {
    let scale = NumberScale(0...Double(max(0, count - 1)), step: 1)
    let describe = { (number: Double) in text(Int(rounding: number)) }
    return numberControl(role, title, index.asDouble, on: scale, text: describe) {
        content(Int(rounding: $0), $1, $2)
    }
}

/// A button that takes one step. At the end of its range it is faint, and does nothing.
func stepButton(_ icon: Icon, by direction: Int, _ value: Binding<Double>, on scale: NumberScale, wraps: Bool = false)
    -> Node
{
    func next() -> Double { scale.number(after: value.value, direction: direction, wraps: wraps) }
    let update: (Pressable, inout NodeContext) -> Void = { control, context in
        (control.takesFocus, control.handlers.repeats) = (false, true)
        control.fill = .color(context.look.surfaces.raisedColor)
        (context.sizing.minimumWidth, context.sizing.height) = (44, 34)
    }
    let tap = { if next() != value.value { value.value = next() } }
    return pressable(Accessibility(.button, direction > 0 ? "+" : "-"), tap: tap, update: update) {
        Symbol(icon, size: 16).opacity(next() == value.value ? Control.disabledOpacity : 1)
    }
}

/// A text with room for the widest of some others, so that its neighbours stay in place while it changes.
func figure(_ text: String, among others: [String], _ placement: Placement) -> Node {
    Overlaid(placement) {
        for other in others { Text(other).opacity(0) }
        Text(text)
    }
    .lineLimit(1).label("")
}

extension Node {
    /// This text with a little room around it, and on the accent while it is a draft.
    func marked(_ isDraft: Bool, _ look: Look) -> Node {
        let style = look.theme.controls
        return padding(Insets(sides: 6, topAndBottom: 3)).color(isDraft ? style.focusTextColor : nil)
            .background((style.focusColors.first ?? .clear).withAlpha(isDraft ? 1 : 0), cornerRadius: 6)
    }
}

extension Look {
    fileprivate func format(_ scale: NumberScale, unit: String) -> (Double) -> String {
        let (decimals, mark) = (scale.decimals, words[.decimalMark])
        return { $0.text(decimals: decimals, mark: mark) + (unit.isEmpty ? "" : " " + unit) }
    }
}

extension Binding where Value == Int {
    var asDouble: Binding<Double> { converted({ Double($0) }, back: { $0.nearestInt }) }
}

extension Double {
    fileprivate var nearestInt: Int { Int(exactly: rounded()) ?? (self > 0 ? .max : .min) }
}
