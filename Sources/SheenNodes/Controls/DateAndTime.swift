// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenBase
import SheenLayers
import SheenText
import SheenValues
import SheenWidgets

/// A row that shows a time, and opens a dialog to change its hour and minute. The value changes only on OK.
public func TimePicker(_ title: String, _ time: Binding<TimeOfDay>, minuteStep: Int = 1) -> Node {
    let step = minuteStep.clamped(to: 1...30)
    return wheels(title, time) { draft in
        let (hour, minute) = (draft.value.hour, draft.value.minute)
        wheel(.hour, hour, in: 0...23) { draft.value = TimeOfDay(hour: $0, minute: minute) }
        wheel(.minute, minute, in: 0...59 / step * step, step: step) { draft.value = TimeOfDay(hour: hour, minute: $0) }
    }
}

/// A row that shows a day, and opens a dialog to change its year, month and day. The value changes only on OK.
public func DatePicker(_ title: String, _ day: Binding<CalendarDay>, years: ClosedRange<Int> = 1900...2199) -> Node {
    wheels(title, day) { draft in
        let (year, month, day) = (draft.value.year, draft.value.month, draft.value.day)
        wheel(.year, year, in: years) { draft.value = CalendarDay(year: $0, month: month, day: day) }
        wheel(.month, month, in: 1...12) { draft.value = CalendarDay(year: year, month: $0, day: day) }
        wheel(.day, day, in: 1...draft.value.daysInMonth) {
            draft.value = CalendarDay(year: year, month: month, day: $0)
        }
    }
}

private func wheels<Value: CustomStringConvertible>(
    _ title: String, _ value: Binding<Value>, @NodeBuilder content: @escaping (Binding<Value>) -> Node
) -> Node {
    pickerRow(title, value: value.value.description) { close in
        Remember(value.value) { draft in
            Overlaid { Row(spacing: 8) { content(draft) } }.layoutDirection(.leftToRight)
            styled { look in
                Row {
                    Action(look.words[.cancel], role: .cancel, action: close).grow()
                    Action(look.words[.ok], role: .prominent) {
                        close()
                        value.value = draft.value
                    }
                    .grow()
                }
            }
        }
    }
}

/// A number between an up and a down button, which goes round from one end of its range to the other.
private func wheel(
    _ name: Words.Key, _ number: Int, in range: ClosedRange<Int>, step: Int = 1, set: @escaping (Int) -> Void
) -> Node {
    let value = Binding(get: { number }, set: set).asDouble
    let scale = NumberScale(Double(range.lowerBound)...Double(range.upperBound), step: Double(step))
    return styled { look in
        Column(spacing: 2) {
            Text(look.words[name]).font(.caption).faint().label("")
            numberControl(
                .stepper, look.words[name], value, on: scale, wraps: true, text: { Int(rounding: $0).twoDigits }
            ) { shown, isDraft, look in
                Column(spacing: 2) {
                    stepButton(.up, by: 1, value, on: scale, wraps: true)
                    Adaptive { Text(Int(rounding: shown).twoDigits).font($0.height < 300 ? .headline : .title) }.marked(
                        isDraft, look)
                    stepButton(.down, by: -1, value, on: scale, wraps: true)
                }
            }
        }
        .textAlignment(.center).lineLimit(1).wrapped { $1.sizing.minimumWidth = 64 }
    }
}
