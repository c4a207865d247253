import Sheen
import SheenModel
import SheenProtocol
import SheenRunner

/// The daemon's core on a small memory display, of one of many shapes.
final class Bench {
    nonisolated(unsafe) private static let fonts = try! FontFamily.system()

    let runner: SplashRunner
    private let display: MemoryDisplay

    init(variant: Int = 0, theme: SplashTheme = SplashTheme(), model: Model = Model(), input: (any Hardware)? = nil) {
        let (width, height) = [(160, 120), (60, 150), (1, 1), (250, 9), (7, 90)][variant % 5]
        display = try! MemoryDisplay(width: width, height: height, rotation: Rotation.allCases[variant / 5 % 4])
        var options = Application.Options(displays: .only(display))
        options.fonts = Self.fonts
        options.scale = [0.5, 0.25, 1, 3.3][variant / 20 % 4]
        options.showsKeyboard = variant % 2 == 0
        let loop = try! EventLoop(clock: .manual)
        let log = Log { _, _ in }
        let displays = DisplayManager(options.displays, loop: loop, log: log)
        runner = SplashRunner(
            ScreenHost(options, displays: displays, hardware: input, loop: loop, log: log), model: model, theme: theme)
        runner.host.run(for: 0)
    }

    func perform(_ commands: [Command], seconds: Double = 0.02) {
        for command in commands {
            _ = runner.perform(command, by: 0)
            runner.host.run(for: seconds)
        }
    }

    /// What the partial repaints have left must be what a full one gives.
    func checkPicture() {
        runner.host.run(for: 0.02)
        precondition(JSON(parsing: runner.status(listingKeyboard: true).text.utf8) != nil)
        precondition(
            runner.model.hasExited
                || (try? Model(saved: runner.model.saved, runner.model.configuration)) == runner.model.lasting)
        runner.host.run(for: 0.02)
        guard let screen = runner.host.screens.first else { return }
        precondition(try! screen.scene.picture() == display.picture())
    }
}
