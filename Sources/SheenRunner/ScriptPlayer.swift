import Sheen
import SheenModel
import SheenProtocol
import SheenSettings

/// Runs commands on a manual clock, with no daemon and no socket. Questions do not wait here.
package final class ScriptPlayer {
    /// Longer than any motion that comes to an end by itself, unless a script has asked for it.
    private static var settlingLimit: Double { 600 }

    package let runner: SplashRunner
    /// The files of the themes that the script has switched away from.
    package private(set) var earlierThemePaths: [String] = []

    /// - Parameter model: The state to begin in.
    package init(
        _ options: Application.Options, theme: SplashTheme, themes: ThemeLibrary = ThemeLibrary(),
        model: Model = Model(),
        log: Log
    ) throws(SheenError) {
        var themed = options
        themed.fontChoice = theme.widgets.fonts
        let loop = try EventLoop(clock: .manual)
        let displays = DisplayManager(themed.displays, loop: loop, log: log)
        let host = ScreenHost(themed, displays: displays, hardware: nil, loop: loop, log: log)
        runner = SplashRunner(host, model: model, theme: theme, themes: themes)
        runner.host.run(for: 0)
    }

    package var now: Double { runner.now }

    /// Runs the lines, and lets the picture settle unless the last of them is a `sleep`.
    /// - Parameter name: What errors call the script.
    package func play(_ lines: some Sequence<String>, name: String) throws(SheenError) {
        var endsAsleep = false
        for (index, line) in lines.enumerated() where !line.isEmpty && !runner.model.hasExited {
            do { try play(Self.withPlainBlanksAroundVerb(line), isAsleep: &endsAsleep) } catch {
                throw SheenError("\(name):\(index + 1): \(error.description)")
            }
        }
        if !endsAsleep { settle() }
    }

    /// Replaces no-break spaces around the verb, which a line pasted from a web page may have. In the arguments they
    /// may be meant, so they stay.
    private static func withPlainBlanksAroundVerb(_ line: String) -> String {
        func isBlank(_ scalar: Unicode.Scalar) -> Bool { scalar == " " || scalar == "\u{A0}" }
        guard line.utf8.contains(0xA0) else { return line }
        let start = line.unicodeScalars.drop(while: isBlank)
        let verb = start.prefix { !isBlank($0) }
        return String(verb) + " " + String(start.dropFirst(verb.count).drop(while: isBlank))
    }

    /// The seconds of a `sleep` line, or nil for any other.
    package static func sleep(in line: String) throws(Refusal) -> Double? {
        let words: [String] = line.utf8.split { $0.isBlank }.map { String(utf8: $0) }
        guard words.first?.asciiLowercased == "sleep" else { return nil }
        return try Arguments.number(
            words.dropFirst().joined(separator: " "), for: "the seconds to sleep", in: 0...86_400)
    }

    private func play(_ line: String, isAsleep: inout Bool) throws(Refusal) {
        if let seconds = try Self.sleep(in: line) {
            runner.host.run(for: seconds)
            isAsleep = true
        } else if let command = try Command.parse(line: Array(line.utf8)) {
            try perform(command)
            isAsleep = false
        }
    }

    private func perform(_ command: Command) throws(Refusal) {
        if case .theme = command { earlierThemePaths += runner.theme.paths }
        switch command {
        // There is nobody to hand the display to, and the picture is still wanted.
        case .sync, .quit, .handOver, .release, .hide: settle()
        default: if let refusal = runner.perform(command, by: 0).refusal { throw refusal }
        }
    }

    private func settle() {
        let limit = now + Self.settlingLimit
        runner.host.loop.run(for: 0)
        while !runner.isSettled, now < limit, let next = runner.host.loop.nextDeadline {
            runner.host.loop.run(for: next - now)
        }
    }
}
