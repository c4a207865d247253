// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenLayers
import SheenRaster
import SheenText
import SheenValues
import SheenWidgets

// The controls that pick one of a few values.

/// A switch that is on or off, with its title before it.
public func Switch(_ title: String, _ isOn: Binding<Bool>) -> Node {
    captioned(title) {
        Node { context in
            let toggle = context.layer { Toggle(isOn: isOn.value) }
            (toggle.isOn, toggle.onChange) = (isOn.value, { isOn.value = $0 })
            toggle.accessibilityLabel = title.isEmpty ? nil : title
            context.sizing = Sizing(width: Toggle.ownSize.width, height: Toggle.ownSize.height)
        }
    }
}

/// A few choices side by side, of which one is selected.
///
/// ```swift
/// Segments("Mode", $mode, [(.eco, "Eco"), (.fast, "Fast")])
/// ```
public func Segments<Choice: Equatable>(_ title: String, _ selection: Binding<Choice>, _ options: [(Choice, String)])
    -> Node
{
    segments(title, selection.index(in: options), options.map { $0.1 })
}

/// A few choices side by side, where the value is the index of the selected one, from 0.
public func Segments(_ title: String, _ selection: Binding<Int>, _ options: [String]) -> Node {
    segments(title, selection, options)
}

/// A row that shows the selected choice, and opens a dialog with all of them.
public func Picker<Choice: Equatable>(_ title: String, _ selection: Binding<Choice>, _ options: [(Choice, String)])
    -> Node
{
    picker(title, selection.index(in: options), options.map { $0.1 })
}

/// A picker where the value is the index of the selected choice, from 0.
public func Picker(_ title: String, _ selection: Binding<Int>, _ options: [String]) -> Node {
    picker(title, selection, options)
}

/// A row with a value, which opens a dialog.
/// - Parameter content: Gets an action that closes the dialog.
func pickerRow(_ title: String, value: String, @NodeBuilder content: @escaping (@escaping () -> Void) -> Node) -> Node {
    Remember(false) { isOpen in
        item(Accessibility(.picker, title, value: value), title, detail: value, signs: [.down]) { isOpen.value = true }
            .dialog(title, isOpen: isOpen) { content { isOpen.value = false } }
    }
}

private func segments(_ title: String, _ selection: Binding<Int>, _ options: [String]) -> Node {
    captioned(title) {
        indexControl(.picker, title, selection, count: options.count, text: options.text) { shown, isDraft, look in
            let style = look.theme.controls
            Row(spacing: 2, alignment: .fill) {
                Each(options.enumerated(), id: { $0.element }) { index, option in
                    let isShown = index == shown
                    let update: (Pressable, inout NodeContext) -> Void = { control, context in
                        (control.takesFocus, control.cornerRadius) = (false, max(0, style.cornerRadius - 3))
                        let color = (isDraft ? style.pressedColors : style.focusColors).first ?? .clear
                        control.$fill.move(to: .color(color.withAlpha(isShown ? 1 : 0)), animated: context.isAnimated)
                    }
                    let described = Accessibility(.option, option, value: index == selection.value ? "selected" : "")
                    pressable(
                        described, tap: { if selection.value != index { selection.value = index } }, update: update
                    ) {
                        Text(option).textAlignment(.center).lineLimit(1).padding(Insets(sides: 12, topAndBottom: 5))
                            .color(isShown ? (isDraft ? style.pressedTextColor : style.focusTextColor) : nil)
                    }
                    .grow(title.isEmpty ? 1 : 0)
                }
            }
            .padding(3).background(look.surfaces.raisedColor, cornerRadius: style.cornerRadius)
        }
    }
}

private func picker(_ title: String, _ selection: Binding<Int>, _ options: [String]) -> Node {
    pickerRow(title, value: options.text(at: selection.value)) { close in
        Section {
            Each(options.enumerated(), id: { $0.element }) { index, option in
                Item(option, isSelected: index == selection.value) {
                    close()
                    if selection.value != index { selection.value = index }
                }
                .focused(index == selection.value)
            }
        }
        styled { Action($0.words[.cancel], role: .cancel, action: close) }
    }
}

extension Binding where Value: Equatable {
    /// The index is -1 while the value is none of the options.
    fileprivate func index(in options: [(Value, String)]) -> Binding<Int> {
        Binding<Int>(
            get: { options.firstIndex { $0.0 == value } ?? -1 },
            set: { if options.indices.contains($0) { value = options[$0].0 } })
    }
}

extension [String] {
    fileprivate func text(at index: Int) -> String { indices.contains(index) ? self[index] : "" }
}
