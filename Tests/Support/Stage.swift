import Sheen
import SheenModel
import SheenProtocol
import SheenRunner

/// The daemon's core on memory displays and a manual clock.
final class Stage {
    let displays: [MemoryDisplay]
    let log = RecordedLog()
    let player: ScriptPlayer

    init(
        _ sizes: (Int, Int)..., theme: SplashTheme = SplashTheme(), details: Bool = true, model: Model? = nil,
        configure: (inout Application.Options) -> Void = { _ in }
    ) throws {
        displays = try sizes.map { try MemoryDisplay(width: $0.0, height: $0.1) }
        var options = Application.Options(displays: DisplayOptions(.displays(displays)))
        options.fontDirectory = Project.fontDirectory
        configure(&options)
        var configuration = Model.Configuration()
        configuration.allowsDetails = details
        player = try ScriptPlayer(options, theme: theme, model: model ?? Model(configuration), log: log.log)
    }

    var runner: SplashRunner { player.runner }
    var status: JSON { runner.status(listingKeyboard: true) }

    /// The first, up to date.
    var screen: Screen {
        runner.update()
        return runner.host.screens[0]
    }

    /// It settles at the end, unless the last line is a sleep.
    func play(_ lines: String...) throws { try player.play(lines, name: "test") }
    func play(_ lines: [String]) throws { try player.play(lines, name: "test") }

    /// With no time passing.
    @discardableResult
    func send(_ line: String, as user: UInt32 = 0) throws -> PendingReply {
        runner.perform(try Command(line: line), by: user)
    }

    func tap(_ button: String) throws {
        let point = try status.button(button)
        try send("tap \(point.x) \(point.y)")
    }

    /// Presses keys by their names, between blanks.
    func press(_ names: String) throws {
        for name in names.split(separator: " ") { try send("key \(name)") }
    }

    /// What the top overlay's buttons and keys say.
    var buttons: [String] {
        status["overlays"].elements.last?["buttons"].elements.compactMap { $0["title"].string } ?? []
    }

    /// The texts on the first screen that are not hidden.
    var texts: [String] {
        func texts(in layer: Layer) -> [String] {
            layer.isHidden || layer.opacity == 0
                ? [] : [(layer as? Label)?.string].compactMap { $0 } + layer.sublayers.flatMap(texts)
        }
        screen.refresh()
        return texts(in: screen.scene.root).filter { !$0.isEmpty }
    }

    /// The splash that a new daemon would show after a crash.
    func restarted(_ size: (Int, Int) = (480, 300)) throws -> Stage {
        let stage = try Stage(size, model: Model(saved: runner.model.saved))
        stage.runner.resume(continuingHandOver: true)
        return stage
    }

    func picture() throws -> Image { try screen.picture() }
}

extension PendingReply {
    var line: String? { bytes.map { String(utf8: $0).trimmed } }
}

extension Layer {
    /// All layers within it, at any depth.
    var descendants: [Layer] { sublayers.flatMap { [$0] + $0.descendants } }
}
