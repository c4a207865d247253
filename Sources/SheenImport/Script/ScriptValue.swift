import SheenBase
import SheenValues

/// What can be said of a value in a script without running it.
indirect enum ScriptValue {
    case unknown
    case number(Double)
    case counter(Counter)
    /// A string, in which `*` stands for a part that is not known.
    case text(String)
    case picture(Picture)
    case sprite(Sprite)
    /// A function, as the index of its parameter list among the tokens.
    case function(Int)

    /// A number that changes as the splash goes on.
    struct Counter {
        /// How much it grows in a refresh, or over the whole boot if it follows the progress. It is 0 if not known.
        var step: Double = 0
        var followsProgress: Bool = false
        var least: Double = -.infinity
        var most: Double = .infinity
    }

    /// One file or a series of frames, at the size that the script gives it.
    struct Picture {
        var paths: [String]
        var size: Size
        /// The counter that chooses the frame.
        var pace: Counter?
        /// Whether its width follows the progress.
        var isBar: Bool = false
    }

    final class Sprite {
        /// Identifies the code that made the sprite, and is the same on every screen.
        let origin: Int
        var picture: Picture?
        /// Nil where the script's value is not known.
        var x: Double? = 0
        var y: Double? = 0
        var z: Double = 0
        /// Whether the script has set a position. False while the sprite is where Plymouth puts a new one.
        var isPlaced: Bool = false
        var opacity: Double = 1

        init(origin: Int) { self.origin = origin }

        /// Whether the other is a bar that lies on this one, and is not much smaller.
        func isTrack(of other: Sprite) -> Bool {
            guard other.picture?.isBar == true, let frame, let bar = other.frame else { return false }
            return frame.contains(bar.center) && frame.width < 2 * bar.width && frame.height < 8 * bar.height
        }

        private var frame: Rect? {
            guard let x, let y, let size = picture?.size else { return nil }
            return Rect(x: x, y: y, width: size.width, height: size.height)
        }
    }

    var number: Double? { if case .number(let number) = self { number } else { nil } }

    var isKnown: Bool { if case .unknown = self { false } else { true } }

    /// The result of a binary operator.
    func applying(_ sign: String, _ other: ScriptValue) -> ScriptValue {
        switch (self, other) {
        case (.number(let a), .number(let b)): return Self.calculate(a, sign, b)
        case (.text(let a), .text(let b)) where sign == "==" || sign == "!=":
            return .number((a == b) == (sign == "==") ? 1 : 0)
        case (.text, _), (_, .text):
            return sign == "+" ? .text((spelling + other.spelling).cut(toBytes: 1024)) : .unknown
        case (.number, .counter) where sign == "+" || sign == "*": return other.applying(sign, self)
        case (.number, .counter) where sign == "-": return other.applying("*", .number(-1)).applying("+", self)
        case (.counter(var counter), .number(let number)):
            switch sign {
            case "+", "-":
                counter.least += sign == "+" ? number : -number
                counter.most += sign == "+" ? number : -number
            case "*", "/":
                let step = Self.calculate(counter.step, sign, number).number ?? 0
                counter = Counter(step: step, followsProgress: counter.followsProgress)
            case "%":
                counter.least = 0
                counter.most = number - 1
            default: return .unknown
            }
            return .counter(counter)
        default: return .unknown
        }
    }

    private var spelling: String { if case .text(let text) = self { text } else { number?.decimalText ?? "*" } }

    private static func calculate(_ a: Double, _ sign: String, _ b: Double) -> ScriptValue {
        let result: Double =
            switch sign {
            case "+": a + b
            case "-": a - b
            case "*": a * b
            case "/": a / b
            case "%": a.truncatingRemainder(dividingBy: b)
            case "Min": min(a, b)
            case "Max": max(a, b)
            case "&&": a == 0 ? a : b
            case "||": a == 0 ? b : a
            case "!=": a != b ? 1 : 0
            // The sign of a comparison has a character for each outcome that satisfies it.
            default: sign.includes(a < b ? "<" : a > b ? ">" : "=") ? 1 : 0
            }
        return result.isFinite ? .number(result) : .unknown
    }
}
