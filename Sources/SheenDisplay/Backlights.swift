import SheenBase
import SheenValues

/// The machine's backlights. The kernel does not say which panel each belongs to, so all are treated alike.
final class Backlights {
    struct Light {
        let name: String
        let level: Int
        let maximum: Int
        let isPowered: Bool
    }

    private static var directory: String { "/sys/class/backlight" }
    /// The values of `bl_power`.
    private static var power: (on: Int, off: Int) { (0, 4) }

    private let environment: DisplayEnvironment
    private let record: CrashRecord?
    /// The brightness levels to restore. Empty unless the backlights are dimmed or off.
    private var saved: [(name: String, level: Int)] = []
    private var turnedOn: [String] = []

    init(_ environment: DisplayEnvironment) {
        self.environment = environment
        record = environment.record("backlight")
    }

    var lights: [Light] {
        environment.hardware.names(in: Self.directory).compactMap { name in
            func number(_ attribute: String) -> Int? {
                environment.hardware.text(of: "\(Self.directory)/\(name)/\(attribute)").flatMap { Int($0) }
            }
            guard let level = number("brightness"), let maximum = number("max_brightness"), maximum > 0 else {
                return nil
            }
            return Light(
                name: name, level: level, maximum: maximum, isPowered: (number("bl_power") ?? 0) == Self.power.on)
        }
    }

    /// Whether any backlight has levels between off and full.
    var canDim: Bool { lights.contains { $0.maximum > 1 } }

    /// Turns on only backlights that are new since the last call, so that a level set since then is left alone.
    func turnOn() {
        guard saved.isEmpty else { return }
        recover()
        for light in lights where !turnedOn.contains(light.name) {
            turnedOn.append(light.name)
            let wanted: Int? = environment.options.brightness.map { Int(rounding: $0 / 100 * Double(light.maximum)) }
            let level: Int = (wanted ?? (light.level > 0 ? light.level : light.maximum)).clamped(to: 1...light.maximum)
            if level != light.level { write(level, to: "brightness", of: light.name) }
            if !light.isPowered { write(Self.power.on, to: "bl_power", of: light.name) }
        }
    }

    /// Undoes ``set(_:)``, and makes the next ``turnOn()`` treat every backlight as new.
    func release() {
        set(.on)
        turnedOn = []
    }

    func set(_ power: DisplayPower) {
        if saved.isEmpty && power != .on {
            saved = lights.map { ($0.name, $0.level) }
            // Without the record, a crash loses the old level, but the next splash still turns the backlights on.
            let text = saved.map { "\($0.level) \($0.name)" }.joined(separator: "\n")
            environment.problems.reportFailure { () throws(SheenError) in try record?.write(text) }
        }
        for (name, level) in saved {
            let dimmed: Int = min(level, max(1, level / 4))
            write(power == .on ? level : power == .dimmed ? dimmed : 0, to: "brightness", of: name)
            write(power == .off ? Self.power.off : Self.power.on, to: "bl_power", of: name)
        }
        guard power == .on, !saved.isEmpty else { return }
        saved = []
        record?.remove()
    }

    /// Restores the backlights that an earlier process left dimmed or off.
    func recover() {
        saved = (record?.read()?.pieces(separatedBy: "\n") ?? []).compactMap { line in
            let level: String = line.pieces(separatedBy: " ")[0]
            guard let number = Int(level), let name = line.after(level + " ") else { return nil }
            return (name, number)
        }
        set(.on)
    }

    private func write(_ value: Int, to attribute: String, of name: String) {
        do {
            try environment.hardware.write(String(value), to: "\(Self.directory)/\(name)/\(attribute)")
        } catch {
            environment.problems.report(error.description)
        }
    }
}
