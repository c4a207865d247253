import SheenBase
import SheenLayers
import SheenWidgets

/// One thing on a screen, as a test or a screen reader meets it.
public struct ScreenElement: CustomStringConvertible {
    /// Its kind.
    public let role: Accessibility.Role
    /// Its name.
    public let label: String
    /// Its state in words, such as `on`, `selected` or `16 A`. It is never a secret.
    public let value: String
    /// Whether keys go to it.
    public let isFocused: Bool
    /// Whether it takes input.
    public let isEnabled: Bool
    /// The layer that shows it.
    public let layer: Layer

    /// Its role, its label and any value, as in `toggle "Sound": on`.
    public var description: String { role.rawValue + " " + label.excerpt + (value.isEmpty ? "" : ": " + value) }

    var isControl: Bool { layer is Control }
}

extension Layer {
    /// The elements of this layer and all within it, in the order of the layers.
    /// - Parameter isWithinControl: Whether texts and pictures are only part of a control's face.
    func elements(isEnabled outerIsEnabled: Bool = true, isWithinControl: Bool = false) -> [ScreenElement] {
        guard isPerceived else { return [] }
        let isEnabled = outerIsEnabled && acceptsInput
        var own = accessibility ?? accessibilityLabel.map { Accessibility(.group, $0) }
        if isWithinControl && !(self is Control) { own = nil }
        let isFace = isWithinControl || own?.role.isContainer == false
        let inner = sublayers.flatMap { $0.elements(isEnabled: isEnabled, isWithinControl: isFace) }
        guard let own else { return inner }
        let isNamedByFace = own.label.isEmpty && own.role == .button
        let element = ScreenElement(
            role: own.role, label: accessibilityLabel ?? (isNamedByFace ? face : own.label), value: own.value,
            isFocused: (self as? Control)?.showsFocus == true, isEnabled: isEnabled, layer: self)
        return [element] + inner
    }

    /// False for a layer that is hidden, is a decoration, or is on its way out.
    private var isPerceived: Bool { !isHidden && $opacity.target > 0 && accessibilityLabel?.isEmpty != true }

    /// The texts within it, joined.
    private var face: String {
        sublayers.flatMap { $0.elements() }.filter { !$0.isControl }.map { $0.label }.joined(separator: " ")
    }
}
