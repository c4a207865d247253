import SheenBase
import SheenValues

// The values that commands name by a word.

extension Curve {
    private static var named: [(name: String, value: Curve)] {
        [
            ("linear", .linear), ("ease-in", .easeIn), ("ease-out", .easeOut), ("ease-in-out", .easeInOut),
            ("default", .standard),
        ]
    }

    init(named name: String) throws(Refusal) { self = try Arguments.choice(name, for: "--curve", among: Self.named) }

    var name: String? { Self.named.first { $0.value == self }?.name }
}

extension Key {
    private static var named: [(name: String, value: Key)] {
        [
            ("enter", .enter), ("escape", .escape), ("space", .character(" ")), ("backspace", .backspace),
            ("tab", .tab), ("backtab", .backTab), ("up", .up), ("down", .down), ("left", .left), ("right", .right),
            ("pageup", .pageUp), ("pagedown", .pageDown), ("home", .home), ("end", .end), ("clear", .clear),
        ]
    }

    init(named name: String) throws(Refusal) {
        if let scalar = name.unicodeScalars.first, name.unicodeScalars.count == 1, !scalar.isControl {
            self = .character(scalar)
        } else {
            self = try Arguments.choice(name, for: "a key that is not one character", among: Self.named)
        }
    }

    var field: Field {
        if case .character(let scalar) = self { return .text(String(scalar)) }
        return .keyword(Self.named.first { $0.value == self }?.name ?? "")
    }
}

extension SplashMode {
    package init(named name: String) throws(Refusal) {
        self = try Arguments.choice(name, for: "the mode", among: Self.allCases.map { ($0.rawValue, $0) })
    }
}

extension SheetDetent {
    init(named name: String) throws(Refusal) {
        self = try Arguments.choice(name, for: "the detent", among: Self.allCases.map { ($0.rawValue, $0) })
    }
}
