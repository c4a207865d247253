import Sheen
import SheenCommandLine
import SheenModel
import SheenProtocol
import SheenRunner
import SheenSettings
import SheenThemeTools

/// `sheen render`.
struct Render {
    private var settings: Settings = Settings()
    /// Nil for the splash's first frame.
    private let script: String?
    private let output: PictureOutput
    /// Nil for a still picture.
    private let framesPerSecond: Double?

    init(_ arguments: Arguments) throws(Exit) {
        do throws(Refusal) {
            script = arguments.positional.first
            let path = arguments["output"] ?? "-"
            output = PictureOutput(path: path, kind: PictureOutput.Kind(of: path))
            guard output.kind == .png || !arguments.has("animate") else {
                throw arguments.misuse("only a PNG can be animated")
            }
            let rate: Double = try arguments.number("fps", in: 1...60) ?? 30
            guard arguments.has("animate") || !arguments.has("fps") else {
                throw arguments.misuse("--fps goes with --animate")
            }
            framesPerSecond = arguments.has("animate") ? rate : nil
            settings.output = .memory(try arguments.size(), .xrgb8888)
            for (name, value) in arguments.settings {
                try settings.set(name, to: value, called: "--" + name)
            }
        } catch {
            throw .misuse(error)
        }
    }

    func run() throws(Exit) {
        var inputs = script.map { [$0] } ?? []
        do { try output.write(render(noting: &inputs), sparing: inputs) } catch {
            throw .failure(error)
        }
    }

    /// - Parameter inputs: Gets the paths of the themes' files.
    private func render(noting inputs: inout [String]) throws(SheenError) -> [UInt8] {
        let file: FileDescriptor =
            script == "-" ? .standardInput : try FileDescriptor.open(script ?? "/dev/null", for: .read)
        let bytes = try file.readToEnd(limit: 64 * Limit.fileBytes)
        let lines = TextFile.Lines(of: bytes).lazy.map { String(utf8: $0) }
        let theme = try settings.themes.load(settings.theme)
        let scriptProblem = TextFile.EncodingProblem(in: bytes)?.description(in: file.name)
        if let scriptProblem { Log.standardError.warning(scriptProblem) }
        for problem in theme.origin.warnings { Log.standardError.warning(problem) }
        if let problem = settings.languageProblem(with: theme) { throw SheenError(problem) }
        let player = try ScriptPlayer(
            settings.applicationOptions(), theme: theme, themes: settings.themes, model: Model(settings.configuration),
            log: .standardError)
        defer { inputs += player.earlierThemePaths + player.runner.theme.paths }
        guard let screen = player.runner.host.screens.first else {
            throw SheenError("there is no display to draw on")
        }
        let panel = try Surface(size: screen.display.info.size, format: screen.display.info.format)
        func picture() -> Image {
            screen.refresh()
            screen.scene.render(
                Region(PixelRect(size: screen.scene.size)), into: panel, rotation: screen.display.info.rotation)
            return panel.picture()
        }
        guard let framesPerSecond else {
            if script != nil { try player.play(lines, name: file.name) }
            switch output.kind {
            case .png: return try picture().png()
            case .bmp: return picture().bmp()
            case .tga: return try picture().tga()
            }
        }

        var movie = AnimatedPNG()
        var failure: SheenError? = nil
        var nextFrame: Double = 1e-3
        player.runner.onFrame = { [unowned(unsafe) player] in
            // The last frame of a motion is always kept, so that what stays on screen is right.
            guard player.now >= nextFrame || (player.now > 0 && (screen.scene.nextFrame ?? .infinity) > player.now),
                failure == nil
            else { return }
            nextFrame = player.now + 1 / framesPerSecond - 1e-3
            do throws(SheenError) { try movie.add(picture(), at: player.now) } catch { failure = error }
        }
        try player.play(lines, name: file.name)
        player.runner.onFrame = nil
        if let failure { throw failure }
        try movie.add(picture(), at: player.now)
        return movie.bytes(endingAt: player.now + 1 / framesPerSecond)
    }
}

extension Arguments {
    func size() throws(Refusal) -> PixelSize { try sizes().last ?? PixelSize(width: 960, height: 600) }

    func sizes() throws(Refusal) -> [PixelSize] {
        var sizes: [PixelSize] = []
        for text in all("size") {
            guard let size = PixelSize(text) else {
                throw Refusal(
                    .badArgument,
                    "--size must be WxH, with 1 to \(PixelSize.longestSide) pixels a side, not \(text.excerpt)")
            }
            sizes.append(size)
        }
        return sizes
    }
}
