import Sheen
import SheenCommandLine
import SheenModel
import SheenProtocol
import SheenSettings
import SheenThemeTools

/// `sheen preview`.
struct PreviewWindow {
    private let choice: String
    private var settings: Settings = Settings()

    init(_ arguments: Arguments) throws(Exit) {
        let inThisFolder = Files.kind(of: "theme.ini") == nil ? "default" : "theme.ini"
        choice = ThemeLibrary.choice(typed: arguments.positional.first ?? inThisFolder)
        do throws(Refusal) {
            settings.output = .window(try arguments.size())
            for (name, value) in [("keyboard", "yes")] + arguments.settings {
                try settings.set(name, to: value, called: "--" + name)
            }
        } catch {
            throw .misuse(error)
        }
    }

    func run() throws(Exit) {
        try Exit.failing { () throws(SheenError) in
            // A mistake in the theme can be mended while the window is open, but a wrong name cannot.
            if let path = try ThemeLibrary.file(for: choice) { _ = try SplashTheme.read(at: path) }
            guard WindowDisplay.hasDesktop else {
                throw SheenError(
                    "there is no desktop for a window; sheen demo --theme THEME --output DIRECTORY saves pictures")
            }
            var options = try settings.applicationOptions()
            options.readsInputDevices = false
            let host = try ScreenHost(options, log: .standardError)
            // A failure to print is ignored, since the window is useful without standard output.
            let preview = Preview(choice, in: host, model: Model(settings.configuration)) {
                try? FileDescriptor.standardOutput.writeLine($0.printableLine)
            }
            withExtendedLifetime(preview) { host.run() }
        }
    }
}
