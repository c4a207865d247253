import SheenRaster
import SheenValues

/// A sign that is drawn as a line, and so needs no font and takes any colour and size.
///
/// ```swift
/// let dot = Icon("dot") { Path(circleAt: .zero, radius: 4) }
/// ```
public struct Icon: Equatable, Sendable {
    /// The side of the square that every icon's path lies within, centred on the origin.
    public static var side: Double { 20 }

    /// What tells it from other icons.
    public let name: String
    /// Whether it points along the text, and so turns round in a mirrored layout.
    public let isDirectional: Bool
    /// Makes its line.
    public let path: @Sendable () -> Path

    /// An icon of your own. Its name must differ from that of every other icon.
    public init(_ name: String, isDirectional: Bool = false, path: @escaping @Sendable () -> Path) {
        self.name = name
        self.isDirectional = isDirectional
        self.path = path
    }

    /// Whether both have the same name.
    public static func == (a: Icon, b: Icon) -> Bool { a.name == b.name }
}

// The signs of Sheen's own widgets.
extension Icon {
    package static var tick: Icon { Icon("tick") { Path(lines: [-4.6, 0.4, -1.4, 3.6, 4.6, -3.8]) } }
    package static var cross: Icon { Icon("cross") { Path(lines: [-3.5, -3.5, 3.5, 3.5], [3.5, -3.5, -3.5, 3.5]) } }
    package static var exclamation: Icon { Icon("exclamation") { Path(lines: [0, -4.8, 0, 1], [0, 4.6, 0, 4.8]) } }
    static var shift: Icon { Icon("shift") { Path(lines: [0, -7, 7, 1, 3, 1, 3, 7, -3, 7, -3, 1, -7, 1, 0, -7]) } }
    static var closedEye: Icon { Icon("closed-eye") { eye.path().adding(Path(lines: [-7, 7, 7, -7])) } }

    /// The key that erases.
    public static var backspace: Icon {
        Icon("backspace") {
            Path(lines: [-9, 0, -4, -6, 9, -6, 9, 6, -4, 6, -9, 0], [-0.5, -2.5, 4.5, 2.5], [4.5, -2.5, -0.5, 2.5])
        }
    }

    /// An open eye.
    public static var eye: Icon {
        Icon("eye") {
            var eye = Path(circleAt: .zero, radius: 2.4)
            eye.move(to: Point(x: -9, y: 0))
            eye.curve(to: Point(x: 9, y: 0), control: Point(x: 0, y: -11))
            eye.curve(to: Point(x: -9, y: 0), control: Point(x: 0, y: 11))
            return eye
        }
    }
}

extension Path {
    /// Polylines, each of which lists x and y coordinates in turn.
    init(lines: [Double]...) {
        self.init()
        for numbers in lines {
            append(Path(through: (0..<numbers.count / 2).map { Point(x: numbers[2 * $0], y: numbers[2 * $0 + 1]) }))
        }
    }

    func adding(_ other: Path) -> Path {
        var both = self
        both.append(other)
        return both
    }
}
