import Sheen
import SheenModel
import SheenProtocol

extension Setting {
    /// Every setting, in the order in which the help lists them.
    package static var all: [Setting] { general + picture + input + services }

    private static var displaySpecs: String {
        "auto, drm[:DEVICE], fbdev[:DEVICE], window[:WxH] or memory:WxH[:FORMAT]"
    }
    private static var layoutNames: String { (KeyboardLayout.builtIn.map { $0.code } + ["auto"]).alternatives }

    private static var general: [Setting] {
        [
            Setting("socket", "PATH", "where to listen") { settings, value throws(Refusal) in
                settings.socket = value.unlessEmpty ?? Settings.defaultSocket
            },
            Setting("display", "SPEC", displaySpecs) { settings, value throws(Refusal) in
                let expected = "\(displaySpecs), with 1 to \(PixelSize.longestSide) pixels a side"
                settings.output = try value.read(expected, as: Settings.Output.init) ?? .hardware(.automatic)
            },
            Setting(
                "theme", "NAME|FILE",
                "default, classic, light, dark, contrast, mono, an installed theme or a theme's file"
            ) {
                settings, value throws(Refusal) in
                settings.chosenTheme = value.isAutomatic ? nil : ThemeLibrary.pinned(value.text)
            },
            Setting("reduced-motion", "", "does without flying, sliding and shimmering, in any theme") {
                settings, value throws(Refusal) in
                settings.reducesMotion = try value.isOn()
            },
        ]
    }

    private static var picture: [Setting] {
        [
            Setting("rotate", "DEG", "turns picture and touch clockwise: 0, 90, 180, 270 or auto") {
                settings, value throws(Refusal) in
                settings.options.displays.rotation = try value.rotation()
            },
            Setting("flip", "WAY", "mirrors picture and touch: none, horizontal, vertical, both or auto") {
                settings, value throws(Refusal) in
                let expected = (DisplayOptions.Flip.names + ["auto"]).alternatives
                settings.options.displays.flip = try value.read(expected, as: DisplayOptions.Flip.init(name:))
            },
            Setting("screen-margins", "PX", "pixels that stay black: all, or top right bottom left") {
                settings, value throws(Refusal) in
                let margins = try value.read("one to four numbers of pixels, such as 20 or 20 32 20 32") {
                    DisplayOptions.Margins($0)
                }
                settings.options.displays.margins = margins ?? DisplayOptions.Margins()
            },
            Setting("pixel-aspect", "RATIO", "a pixel's width over its height, such as 1.08") {
                settings, value throws(Refusal) in
                let expected = "a ratio from 0.5 to 2, such as 1.08 or 27:25"
                settings.options.displays.pixelAspect = try value.read(expected, as: Double.init(pixelAspect:)) ?? 1
            },
            Setting("scale", "N", "pixels to the point, from 0.25 to 16, or auto") { settings, value throws(Refusal) in
                settings.options.scale = try value.read("a number from 0.25 to 16, or auto", as: Double.init(scale:))
            },
            Setting("connector", "NAME", "lights only that connector, such as DSI-1") {
                settings, value throws(Refusal) in
                settings.options.displays.connector = value.isAutomatic ? nil : value.text
            },
            Setting("mode", "WxH[@HZ]", "the video mode, where the connector offers it") {
                settings, value throws(Refusal) in
                settings.options.displays.mode = try value.read("a size such as 1280x800 or 1280x800@60") {
                    DisplayOptions.Mode($0)
                }
            },
            Setting("format", "FORMAT", "the pixel format, such as rgb565") { settings, value throws(Refusal) in
                let expected = PixelFormat.named.map { $0.name }.alternatives
                settings.options.displays.format = try value.read(expected, as: PixelFormat.init(name:))
            },
            Setting("brightness", "PERCENT", "the backlight's level, from 1 to 100, or auto") {
                settings, value throws(Refusal) in
                let expected = "a percentage from 1 to 100, or auto"
                settings.options.displays.brightness = try value.read(expected, as: Double.init(brightness:))
            },
            Setting("dim-after", "SECONDS", "dims the screen when a question has waited so long, or never") {
                settings, value throws(Refusal) in
                settings.idleDelays.dim = try value.delay()
            },
            Setting("blank-after", "SECONDS", "turns it off after so long, or never; an update stays on") {
                settings, value throws(Refusal) in
                settings.idleDelays.blank = try value.delay()
            },
        ]
    }

    private static var input: [Setting] {
        [
            Setting("calibration", "MATRIX", "six numbers for the touchscreen, as libinput takes them") {
                settings, value throws(Refusal) in
                var calibration =
                    try value.read("six numbers, such as 1 0 0 0 1 0") { Calibration($0) } ?? Calibration()
                calibration.rotation = settings.options.calibration.rotation
                settings.options.calibration = calibration
            },
            Setting("touch-rotate", "DEG", "turns touch alone, for a sensor that does not lie as its panel does") {
                settings, value throws(Refusal) in
                settings.options.calibration.rotation = try value.rotation()
            },
            Setting("keyboard", "WHEN", "whether prompts have a keyboard on the screen: yes, no or auto") {
                settings, value throws(Refusal) in
                settings.options.showsKeyboard = try value.read("yes, no or auto", as: Bool.init(word:))
            },
            Setting("keyboard-layout", "NAME", layoutNames) { settings, value throws(Refusal) in
                settings.keyboardLayout = try value.read(layoutNames, as: KeyboardLayout.init(named:))
            },
            Setting("language", "CODE", "that of Sheen's own words, such as de, or system") {
                settings, value throws(Refusal) in
                let isSystems = value.text.asciiLowercased == "system"
                let expected = "a code such as de or pt-BR, or system"
                settings.language = isSystems ? nil : try value.read(expected) { Language($0) } ?? .english
            },
        ]
    }

    private static var services: [Setting] {
        [
            Setting("trusted-group", "GROUP", "whose members may also ask for text") {
                settings, value throws(Refusal) in
                settings.trustedGroup = value.unlessEmpty
            },
            Setting("details", "WHETHER", "whether Escape and a swipe up show the details: yes or no") {
                settings, value throws(Refusal) in
                settings.allowsDetails = try value.isOn()
            },
            Setting("font-directory", "PATH", "where to look for fonts") { settings, value throws(Refusal) in
                settings.options.fontDirectory = value.unlessEmpty ?? Application.Options().fontDirectory
            },
            Setting("fifo", "PATH", "also takes psplash's and fbsplash's commands, from that FIFO") {
                settings, value throws(Refusal) in
                settings.fifo = value.unlessEmpty
            },
            Setting("plymouth", "", "also serves Plymouth's socket") { settings, value throws(Refusal) in
                settings.servesPlymouth = try value.isOn()
            },
        ]
    }
}
