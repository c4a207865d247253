import SheenLayers
import SheenText
import SheenValues
import SheenWidgets

/// All that a node gets from the nodes around it.
struct Surroundings {
    var scope: Scope
    var slot: Slot
    /// For the next layer that is made, and not for those within it.
    var traits: Traits?
}

/// The kind of container that a node stands in.
enum Slot {
    case row, column, overlay
    /// A row of a section or a list.
    case cell
    /// Its owner sizes and places it.
    case free

    /// The way in which the container shares out its spare room.
    var axis: Growth { self == .row ? .width : self == .column ? .height : self == .overlay ? .both : [] }
}

/// The ways in which a layer takes room beyond its own size. A container grows if anything within it does.
struct Growth: OptionSet {
    let rawValue: UInt8

    static var width: Growth { Growth(rawValue: 1) }
    static var height: Growth { Growth(rawValue: 2) }
    static var both: Growth { [.width, .height] }
}

/// What nodes inherit at any depth. It is immutable, so nodes that change nothing share it.
final class Scope {
    struct Values {
        var look: Look
        /// Nil for the theme's.
        var textSize: Double?
        var weight: FontWeight = .regular
        var alignment: TextAlignment = .natural
        var hasTabularDigits: Bool = true
        var lineLimit: Int = .max
        var fonts: FontFamily?
        /// For text, icons and data. Nil for the theme's.
        var color: Color?
        var isDisabled: Bool = false
        /// Within `Tabs`, where each tab lists itself.
        var tabs: State<[TabEntry]>?
        /// Nil outside a `Navigation`.
        var navigator: Navigator?
        /// Within an alert, where actions are listed and not shown.
        var answers: State<[Answer]>?
    }

    let values: Values
    let tree: TreeState

    init(_ values: Values, _ tree: TreeState) { (self.values, self.tree) = (values, tree) }

    var motion: Motion { tree.motion }
    var screen: ScreenLink? { tree.screen }
    var look: Look { values.look }
    var ink: Color { values.color ?? look.ink }
    /// For a gauge, a chart or a bar.
    var dataColor: Color { values.color ?? look.theme.accent }

    var textStyle: TextStyle {
        var style = TextStyle(
            size: values.textSize ?? look.textSize, color: ink, weight: values.weight, alignment: values.alignment)
        style.hasTabularDigits = values.hasTabularDigits
        return style
    }

    func changed(by change: (inout Values) -> Void) -> Scope {
        var new = values
        change(&new)
        return Scope(new, tree)
    }
}
