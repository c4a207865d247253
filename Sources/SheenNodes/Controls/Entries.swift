// swift-format-ignore-file: AlwaysUseLowerCamelCase

import SheenBase
import SheenLayers
import SheenRaster
import SheenText
import SheenValues
import SheenWidgets

// The controls that take typed text.

/// A text field, with its title before it.
///
/// A text that is not valid for its kind gets a red border once the focus has left. With only two buttons, Enter brings
/// up keys to pick from.
/// - Parameters:
///   - title: It may be empty.
///   - text: Follows each key.
///   - kind: Decides the keys on the screen, and the characters that can be typed.
///   - placeholder: Shown faintly while there is no text.
///   - error: Unless it is empty, it shows in red under the field.
///   - onSubmit: Called for Enter, and for the OK key on the screen.
public func Entry(
    _ title: String, _ text: Binding<String>, kind: FieldKind = .text, placeholder: String = "", error: String = "",
    onSubmit: (() -> Void)? = nil
) -> Node {
    Column(spacing: 4) {
        captioned(title) {
            Node { context in
                let field = context.layer { TextField() }
                (field.kind, field.placeholder, field.offersPicking) = (kind, placeholder, true)
                if field.text != text.value { field.text = text.value }
                field.showsError =
                    !error.isEmpty || (!field.isFocused && !text.value.isEmpty && !kind.isValid(text.value))
                field.accessibilityLabel = title.isEmpty ? nil : title
                field.onChange = field.lifetime.callback(to: field) { text.value = $0.text }
                field.onSubmit = { _ in onSubmit?() }
                context.growth = .width
            }
        }
        if !error.isEmpty { styled { Text(error).font(.caption).color($0.failureInk) } }
    }
}

/// A field for a number, which may be typed with a point or a comma.
///
/// The value is nil while the field holds anything but a number within the range, so that a part of what was typed is
/// never taken for the whole.
public func Entry(
    _ title: String, _ value: Binding<Double?>, in range: ClosedRange<Double> = -1e12...1e12, decimals: Int = 0
) -> Node {
    captioned(title) {
        Node { context in
            let field = context.layer { TextField() }
            (field.kind, field.offersPicking) = (.number, true)
            // What the field's text stands for. Any other value has come from the program.
            let typed = context.state { Double?.none }
            let text = value.value?.text(decimals: decimals, mark: context.look.words[.decimalMark]) ?? ""
            let isOutdated = typed.wrappedValue != value.value || (!field.isFocused && value.value != nil)
            if isOutdated && field.text != text { field.text = text }
            typed.wrappedValue = value.value
            field.showsError = !field.text.isEmpty && value.value.map(range.contains) != true
            field.accessibilityLabel = title.isEmpty ? nil : title
            field.onChange = field.lifetime.callback(to: field) { field in
                // The value is to be no more exact than the field will show it.
                let number = Double(reading: field.text).flatMap { Double(reading: $0.text(decimals: decimals)) }
                typed.wrappedValue = number.flatMap { range.contains($0) ? $0 : nil }
                value.value = typed.wrappedValue
            }
            context.growth = .width
        }
    }
}

/// Digits as on a telephone, which type into a text and grow to their room. A keyboard's digits and Enter work too.
/// - Parameters:
///   - text: Show it with a node of your own.
///   - maximumLength: Further digits are ignored.
///   - isSecret: Whether presses are kept from showing, as for a PIN.
///   - onSubmit: With one, there is an OK key.
public func Keypad(
    _ text: Binding<String>, maximumLength: Int = 12, isSecret: Bool = false, onSubmit: (() -> Void)? = nil
) -> Node {
    func key(_ label: String, _ shortcut: Key, _ face: Node, _ action: @escaping () -> Void) -> Node {
        let update: (Pressable, inout NodeContext) -> Void = { control, context in
            control.handlers.shortcut = shortcut
            control.fill = .color(context.look.surfaces.raisedColor)
            if isSecret { control.pressColor = .clear }
            (context.sizing.minimumHeight, context.growth) = (26, .both)
        }
        return pressable(Accessibility(.button, label), tap: action, update: update) { face }
    }
    func digit(_ scalar: Unicode.Scalar) -> Node {
        key(String(scalar), .character(scalar), Text(String(scalar)).font(weight: .regular).font(.title)) {
            if text.value.unicodeScalars.count < maximumLength { text.value += String(scalar) }
        }
    }
    return styled { look in
        Grid(columns: 3, spacing: 6) {
            for scalar in "123456789".unicodeScalars { digit(scalar) }
            key(look.words[.erase], .backspace, Symbol(.backspace, size: 24)) {
                text.value = String(text.value.dropLast())
            }
            digit("0")
            if let onSubmit {
                key(look.words[.ok], .enter, Text(look.words[.ok]).font(.headline).color(look.accentInk), onSubmit)
            }
        }
        .textAlignment(.center).maximumWidth(320).wrapped { box, context in
            (box.layoutDirection, context.sizing.maximumHeight) = (.leftToRight, 320)
        }
    }
}
