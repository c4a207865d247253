import Sheen
import SheenModel
import SheenPaths
import SheenProtocol

/// The daemon's settings. Each is a key in the config file, `sheen.NAME=` on the kernel command line, and `--NAME`.
package struct Settings {
    /// Where the picture goes, before any display has been made.
    package enum Output {
        case hardware(DisplayOptions.Source)
        case memory(PixelSize, PixelFormat)
        case window(PixelSize)
    }

    package var socket: String = Settings.defaultSocket
    package var output: Output = .hardware(.automatic)
    /// Nil lets each display get its default theme, which is `mono` for a 1-bit panel.
    package internal(set) var chosenTheme: String?
    package var allowsDetails: Bool = false
    package var idleDelays: IdleDelays = IdleDelays()
    package var fifo: String?
    /// Whether `QUIT` on the FIFO leaves an update, a failure or a hand-over alone. Users have no setting for it.
    package var fifoEndsOnlyABoot: Bool = false
    package var servesPlymouth: Bool = false
    package var trustedGroup: String?
    /// The config files that were read.
    package private(set) var files: [String] = []
    /// Nil to follow the machine's locale.
    var language: Language? = .english
    var keyboardLayout: KeyboardLayout?
    var reducesMotion: Bool = false
    var options: Application.Options = Application.Options()

    static var defaultSocket: String { SocketPath.fromEnvironment ?? SocketPath.standard }

    package init() {}

    /// The config file, then the kernel command line, then the flags. A mistake in the first two must not keep the
    /// splash from coming up, so it is only logged.
    package init(flags: [(name: String, value: String)], config: String?, on hardware: any Hardware, log: Log)
        throws(Refusal)
    {
        var flagsAlone = Settings()
        for (name, value) in flags { try flagsAlone.set(name, to: value, called: "--" + name) }
        var problems: [String] = []
        files = config.map { [$0] } ?? (flagsAlone.usesHardware ? SettingsSources.files : [])
        for path in files { problems += read(path) }
        if flagsAlone.usesHardware { problems += read(kernelCommandLine: hardware.text(of: "/proc/cmdline") ?? "") }
        for problem in problems { log.warning(problem) }
        for (name, value) in flags { try set(name, to: value, called: "--" + name) }
    }

    package var usesHardware: Bool { if case .hardware = output { true } else { false } }

    package var theme: String { chosenTheme ?? "default" }
    package var fontDirectory: String { options.fontDirectory }
    package var scale: Double? { options.scale }
    package var displays: DisplayOptions { options.displays }

    /// The group `sheen`, for the machine's own splash.
    package var socketGroup: UInt32? { usesHardware && ThisProcess.user == 0 ? Groups.id(of: "sheen") : nil }

    /// The files that the language comes from.
    package var localeFiles: [String] { language == nil ? SystemLocale.files : [] }

    /// A complaint if the theme has no words for the language that has been set. Otherwise nil.
    package func languageProblem(with theme: SplashTheme) -> String? {
        guard let language, theme.widgets.words.closest(to: language) == nil else { return nil }
        return theme.widgets.words.complaint(about: language)
    }

    package var configuration: Model.Configuration {
        var configuration = Model.Configuration()
        configuration.allowsDetails = allowsDetails
        configuration.idleDelays = idleDelays
        configuration.language = language ?? SystemLocale.language
        configuration.keyboardLayout = keyboardLayout
        configuration.user = ThisProcess.user
        return configuration
    }

    package var themes: ThemeLibrary {
        var library = ThemeLibrary()
        library.reducesMotion = reducesMotion
        library.usesFirmware = usesHardware
        return library
    }

    /// The options of an application with these settings. For a memory display or a window, this creates the display.
    package func applicationOptions() throws(SheenError) -> Application.Options {
        var result: Application.Options = options
        switch output {
        case .hardware(let source): result.displays.source = source
        case .memory(let size, let format):
            let display = try MemoryDisplay(
                width: size.width, height: size.height, format: options.displays.format ?? format,
                rotation: options.displays.rotation ?? .upright)
            result.displays.source = .displays([display])
        #if Lean
            case .window: throw SheenError("the lean program cannot open a window")
        #else
            case .window(let size):
                let display = try WindowDisplay(
                    width: size.width, height: size.height, rotation: options.displays.rotation ?? .upright)
                result.displays.source = .displays([display])
        #endif
        }
        return result
    }

    /// Applies the valid entries of a config file, and returns the problems with the rest.
    package mutating func read(_ path: String) -> [String] {
        do {
            let file = try INIFile(path: path)
            let problems = read(file, at: path)
            return problems.isEmpty ? file.encodingProblem(in: path).map { [$0] } ?? [] : problems
        } catch {
            return [error.description]
        }
    }

    package mutating func read(_ file: INIFile, at path: String) -> [String] {
        var problems: [(line: Int, text: String)] = []
        for entry in file.entries {
            do throws(Refusal) {
                guard entry.isInSettingsSection else {
                    throw Refusal(
                        .badArgument, "\(entry.key) is in the section \(entry.section.excerpt); settings go in [sheen]")
                }
                let value: String =
                    entry.key == "theme" ? ThemeLibrary.pinned(entry.value, in: Files.directory(of: path)) : entry.value
                try set(entry.key, to: value, called: entry.key)
            } catch {
                problems.append((entry.line, error.description))
            }
        }
        return file.report(problems, in: path)
    }

    private mutating func read(kernelCommandLine line: String) -> [String] {
        var problems: [String] = []
        for (name, key, value) in SettingsSources.arguments(onKernelCommandLine: line) {
            // These are for whoever starts the daemon.
            if key == "enable" || key == "init" { continue }
            do { try set(key, to: value, called: name) } catch {
                problems.append("kernel command line: \(error.description)")
            }
        }
        return problems
    }

    /// An empty value, or `auto`, brings back a setting's default.
    package mutating func set(_ key: String, to value: String, called name: String) throws(Refusal) {
        guard let setting = Setting.all.first(where: { $0.name == key }) else {
            let hint: String = key.suggestion(among: Setting.all.map { $0.name })
            throw Refusal(.badArgument, "there is no setting \(name.excerpt)\(hint)")
        }
        try setting.apply(&self, Setting.Value(text: value, name: name))
    }
}
