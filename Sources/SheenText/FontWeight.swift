/// How heavy text is.
///
/// Light, medium and semibold come from a variable font's axis, or from a file next to the family's own, such as
/// Inter-Medium.otf. Each is loaded when a text first uses it.
public enum FontWeight: Sendable {
    /// In the family's regular font.
    case regular
    /// In its bold font, if it has one.
    case bold
    /// Thinner than regular, or regular if the family has no such font.
    case light
    /// A little heavier than regular, or regular if the family has no such font.
    case medium
    /// A little lighter than bold, or bold if the family has no such font.
    case semibold

    /// The nearer of the two weights that every family has.
    var basic: FontWeight { self == .semibold || self == .bold ? .bold : .regular }

    /// Its place on a variable font's weight axis.
    var axisValue: Int {
        switch self {
        case .light: 300
        case .regular: 400
        case .medium: 500
        case .semibold: 600
        case .bold: 700
        }
    }
}
