import SheenDisplay
import SheenText

extension Application {
    /// How an application is set up.
    public struct Options {
        /// Which displays to use.
        public var displays: DisplayOptions
        /// Pixels to the point, from 0.01 to 1,000.
        ///
        /// By default it gives every screen about the same area in points, but is at least 1.
        public var scale: Double?
        /// Where to look for Inter, Noto Sans or DejaVu Sans, if no ``fonts`` are given.
        public var fontDirectory: String = "/usr/share/fonts"
        /// The fonts that text is set in, whatever the application's theme names.
        public var fonts: FontFamily?
        /// Used where no ``fonts`` are given.
        package var fontChoice: FontChoice = FontChoice()
        /// How touches map to the picture.
        public var calibration: Calibration = Calibration()
        /// Whether prompts and text fields have a keyboard on the screen, unless an ``Environment`` says otherwise.
        /// By default they do when the machine has a touchscreen.
        public var showsKeyboard: Bool?
        /// Whether the machine's touchscreens, mice and keyboards are read. By default they are only for displays that
        /// Sheen finds itself, so set it for a ``Display`` of your own whose touchscreen has a kernel driver.
        public var readsInputDevices: Bool?
        /// Whether someone with a keyboard can switch to another virtual terminal, as with Ctrl-Alt-F2.
        ///
        /// By default they can only if the program was started from a terminal, and so is no unattended kiosk.
        public var allowsTerminalSwitch: Bool = ThisProcess.wasStartedAtATerminal

        /// The defaults, on those displays.
        public init(displays: DisplayOptions = DisplayOptions()) { self.displays = displays }

        /// These options with a window as the display, if the arguments have `--display window`. Other arguments are
        /// ignored.
        func following(_ arguments: [String]) throws(SheenError) -> Options {
            let specs = zip([""] + arguments, arguments).compactMap { $0 == "--display" ? $1 : $1.after("--display=") }
            guard displays.usesHardware, let spec = specs.last, spec.pieces(separatedBy: ":").first == "window" else {
                return self
            }
            guard let size = WindowDisplay.size(inSpec: spec) else {
                throw SheenError(
                    "--display must be window or window:WxH, with 1 to \(PixelSize.longestSide) pixels a side, not \(spec.excerpt)"
                )
            }
            var result = self
            result.displays.source = .displays([try WindowDisplay(width: size.width, height: size.height)])
            result.readsInputDevices = false
            return result
        }
    }
}
