import Sheen
import SheenClient
import SheenModel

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
    /// Nil leaves the theme to each display.
    package private(set) var chosenTheme: String?
    package var allowsDetails: Bool = false
    package var idleDelays: IdleDelays = IdleDelays()
    package var fifo: String?
    /// Whether `QUIT` on the FIFO leaves an update, a failure or a hand-over alone. Users have no setting for it.
    package var fifoEndsOnlyABoot: Bool = false
    package var servesPlymouth: Bool = false
    var trustedGroup: String?
    /// The config files that were read.
    package private(set) var files: [String] = []
    /// Nil to follow the machine's locale.
    private var language: Language? = .english
    private var keyboardLayout: KeyboardLayout?
    private var reducesMotion: Bool = false
    private var options: Application.Options = Application.Options()

    private static var defaultSocket: String { SocketPath.fromEnvironment ?? SocketPath.standard }

    /// One with no value is a switch as a flag.
    package static var keys: [(name: String, value: String, meaning: String)] {
        [
            ("socket", "PATH", "where to listen"),
            ("display", "SPEC", "auto, drm[:DEVICE], fbdev[:DEVICE], window[:WxH] or memory:WxH[:FORMAT]"),
            ("theme", "NAME|FILE", "default, classic, light, mono, an installed theme or a theme's file"),
            ("reduced-motion", "", "does without flying, sliding and shimmering, in any theme"),
            ("rotate", "DEG", "turns picture and touch clockwise: 0, 90, 180, 270 or auto"),
            ("flip", "WAY", "mirrors picture and touch: none, horizontal, vertical, both or auto"),
            ("screen-margins", "PX", "pixels that stay black: all, or top right bottom left"),
            ("pixel-aspect", "RATIO", "a pixel's width over its height, such as 1.08"),
            ("scale", "N", "pixels to the point, from 0.25 to 16, or auto"),
            ("connector", "NAME", "lights only that connector, such as DSI-1"),
            ("mode", "WxH[@HZ]", "the video mode, where the connector offers it"),
            ("format", "FORMAT", "the pixel format, such as rgb565"),
            ("brightness", "PERCENT", "the backlight's level, from 1 to 100, or auto"),
            ("dim-after", "SECONDS", "dims the screen when a question has waited so long, or never"),
            ("blank-after", "SECONDS", "turns it off after so long, or never; an update stays on"),
            ("calibration", "MATRIX", "six numbers for the touchscreen, as libinput takes them"),
            ("touch-rotate", "DEG", "turns touch alone, for a sensor that does not lie as its panel does"),
            ("keyboard", "WHEN", "whether prompts have a keyboard on the screen: yes, no or auto"),
            ("keyboard-layout", "NAME", layoutNames.alternatives),
            ("language", "CODE", "that of Sheen's own words, such as de, or system"),
            ("trusted-group", "GROUP", "whose members may also ask for text"),
            ("details", "WHETHER", "whether Escape and a swipe up show the details: yes or no"),
            ("font-directory", "PATH", "where to look for fonts"),
            ("fifo", "PATH", "also takes psplash's and fbsplash's commands, from that FIFO"),
            ("plymouth", "", "also serves Plymouth's socket"),
        ]
    }

    private static var layoutNames: [String] { KeyboardLayout.builtIn.map { $0.code } + ["auto"] }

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
    var socketGroup: UInt32? { usesHardware && ThisProcess.user == 0 ? Groups.id(of: "sheen") : nil }

    /// The files that the language comes from.
    package var localeFiles: [String] { language == nil ? SystemLocale.files : [] }

    /// Nil if there are words for the language that has been set.
    package func languageProblem(with theme: Theme) -> String? {
        guard let language, theme.words.closest(to: language) == nil else { return nil }
        return theme.words.complaint(about: language)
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

    /// The options of an application with these settings. For a memory display or a window, this makes it.
    package func applicationOptions() throws(SheenError) -> Application.Options {
        var result: Application.Options = options
        switch output {
        case .hardware(let source): result.displays.source = source
        case .memory(let size, let format):
            let display = try MemoryDisplay(
                width: size.width, height: size.height, format: options.displays.format ?? format,
                rotation: options.displays.rotation ?? .upright)
            result.displays.source = .displays([display])
        case .window(let size):
            let display = try WindowDisplay(
                width: size.width, height: size.height, rotation: options.displays.rotation ?? .upright)
            result.displays.source = .displays([display])
        }
        return result
    }

    /// Takes what is right in a config file, and says what is wrong with the rest.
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
        let isAutomatic: Bool = value.isEmpty || value.asciiLowercased == "auto"
        func expected(_ what: String) -> Refusal {
            Refusal(.badArgument, "\(name) must be \(what), not \(value.excerpt)")
        }
        func optional<Value>(_ parsed: Value?, _ what: String) throws(Refusal) -> Value? {
            guard parsed != nil || isAutomatic else { throw expected(what) }
            return isAutomatic ? nil : parsed
        }
        func delay() throws(Refusal) -> Double? {
            if Bool(word: value) == false || value.asciiLowercased == "never" { return nil }
            return try optional(Double(seconds: value), "a number of seconds, or never")
        }
        let rotation: Rotation? = Int(value).flatMap { Rotation(rawValue: $0 < 0 ? $0 + 360 : $0) }
        switch key {
        case "socket": socket = value.isEmpty ? Self.defaultSocket : value
        case "display":
            output =
                try optional(
                    Output(value),
                    "auto, drm[:DEVICE], fbdev[:DEVICE], window[:WxH] or memory:WxH[:FORMAT], with 1 to \(PixelSize.longestSide) pixels a side"
                ) ?? .hardware(.automatic)
        case "theme": chosenTheme = isAutomatic ? nil : ThemeLibrary.pinned(value)
        case "reduced-motion": reducesMotion = try optional(Bool(word: value), "yes or no") ?? false
        case "rotate": options.displays.rotation = try optional(rotation, "0, 90, 180, 270 or auto")
        case "flip":
            options.displays.flip = try optional(
                DisplayOptions.Flip(name: value), (DisplayOptions.Flip.names + ["auto"]).alternatives)
        case "screen-margins":
            options.displays.margins =
                try optional(DisplayOptions.Margins(value), "one to four numbers of pixels, such as 20 or 20 32 20 32")
                ?? DisplayOptions.Margins()
        case "pixel-aspect":
            options.displays.pixelAspect =
                try optional(Double(pixelAspect: value), "a ratio from 0.5 to 2, such as 1.08 or 27:25") ?? 1
        case "touch-rotate": options.calibration.rotation = try optional(rotation, "0, 90, 180, 270 or auto")
        case "scale":
            options.scale = try optional(
                Double(decimal: value).flatMap { (0.25...16).contains($0) ? $0 : nil },
                "a number from 0.25 to 16, or auto")
        case "connector": options.displays.connector = isAutomatic ? nil : value
        case "mode":
            options.displays.mode = try optional(DisplayOptions.Mode(value), "a size such as 1280x800 or 1280x800@60")
        case "format":
            options.displays.format = try optional(
                PixelFormat(name: value), PixelFormat.named.map { $0.name }.alternatives)
        case "brightness":
            options.displays.brightness = try optional(Double(brightness: value), "a percentage from 1 to 100, or auto")
        case "dim-after": idleDelays.dim = try delay()
        case "blank-after": idleDelays.blank = try delay()
        case "calibration":
            let kept: Rotation? = options.calibration.rotation
            options.calibration = try optional(Calibration(value), "six numbers, such as 1 0 0 0 1 0") ?? Calibration()
            options.calibration.rotation = kept
        case "keyboard": options.showsKeyboard = try optional(Bool(word: value), "yes, no or auto")
        case "keyboard-layout":
            keyboardLayout = try optional(KeyboardLayout(named: value), Self.layoutNames.alternatives)
        case "language" where value.asciiLowercased == "system": language = nil
        case "language": language = try optional(Language(value), "a code such as de or pt-BR, or system") ?? .english
        case "trusted-group": trustedGroup = value.isEmpty ? nil : value
        case "details": allowsDetails = try optional(Bool(word: value), "yes or no") ?? false
        case "fifo": fifo = value.isEmpty ? nil : value
        case "plymouth": servesPlymouth = try optional(Bool(word: value), "yes or no") ?? false
        case "font-directory": options.fontDirectory = value.isEmpty ? Application.Options().fontDirectory : value
        default:
            let hint: String = key.suggestion(among: Self.keys.map { $0.name })
            throw Refusal(.badArgument, "there is no setting \(name.excerpt)\(hint)")
        }
    }
}
