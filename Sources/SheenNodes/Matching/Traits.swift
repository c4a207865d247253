import SheenLayers
import SheenValues
import SheenWidgets

/// What modifiers ask of one layer. All of it is set in every update, so a modifier that has gone leaves nothing behind.
final class Traits {
    struct Values {
        var width: Double?
        var height: Double?
        var maximumWidth: Double?
        /// Its share of the spare room along its container. Nil leaves it as it is.
        var share: Double?
        var opacity: Double = 1
        var scale: Double = 1
        var angle: Double = 0
        var offset: Point = .zero
        var label: String?
        var isDisabled: Bool = false
        var wantsFocus: Bool = false
        var gestures: Pressable.Handlers = Pressable.Handlers()
    }

    let values: Values

    init(_ values: Values = Values()) { self.values = values }

    func adjust(_ sizing: inout Sizing, _ growth: inout Growth, in slot: Slot) {
        sizing.width = values.width ?? sizing.width
        sizing.height = values.height ?? sizing.height
        if let most = values.maximumWidth {
            sizing.maximumWidth = most
            growth.insert(.width)
        }
        if let share = values.share { growth = share > 0 ? growth.union(slot.axis) : growth.subtracting(slot.axis) }
    }

    func apply(to layer: Layer, animated: Bool) {
        layer.$opacity.move(to: values.opacity * (values.isDisabled ? Control.disabledOpacity : 1), animated: animated)
        layer.$scale.move(to: values.scale, animated: animated)
        layer.$rotationAngle.move(to: values.angle, animated: animated)
        layer.$displacement.move(to: values.offset, animated: animated)
        layer.accessibilityLabel = values.label
        if values.isDisabled && layer.acceptsInput { layer.removeFocus() }
        layer.acceptsInput = !values.isDisabled
    }
}

extension Node {
    func withTraits(_ change: @escaping (inout Traits.Values) -> Void) -> Node {
        modified { context in
            var values = context.surroundings.traits?.values ?? Traits.Values()
            change(&values)
            context.surroundings.traits = Traits(values)
        }
    }
}
