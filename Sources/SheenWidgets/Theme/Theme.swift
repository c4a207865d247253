import SheenBase
import SheenSystem
import SheenText
import SheenValues

/// The colours, sizes, fonts and words of the widgets. Lengths are points.
///
/// Give one to the application, and every widget inherits it. A layer's ``Layer/environment`` or a widget's initializer
/// gives another to a part of the screen. Either can change while it shows.
///
/// ```swift
/// var theme = Theme.light
/// theme.accent = Color(hex: 0xD9480F)
/// theme.controls.cornerRadius = 19
/// application.theme = theme
/// ```
public struct Theme: Equatable, Sendable {
    /// What is behind everything.
    public var background: Background = Background()
    /// A page's heading, and the splash's title.
    ///
    /// A label with no colour of its own takes the title's colour.
    public var title: Line = Line(color: Color(hex: 0xF4F7FB), size: 26, isBold: true)
    /// A page's running text, and the line under the splash's bar.
    public var message: Line = Line(color: Color(hex: 0xAAB5C6), size: 12)
    /// The number beside a bar.
    public var percentage: Line = Line(color: Color(hex: 0xAAB5C6), size: 12)
    /// Small print, such as the line at the bottom of the splash.
    public var note: Line = Line(color: Color(hex: 0x8793A6), size: 11)
    /// The colours that say that something has gone wrong.
    public var failure: Failure = Failure()
    /// For the ticks and the bar that say that all has gone well.
    public var successColor: Color = Color(hex: 0x22A559)
    /// For a ``QRCode``.
    public var code: Code = Code()
    /// For a ``ProgressBar``. A ``RingGauge``, ``Spinner``, ``Slider`` and ``Toggle`` take their colour from it too.
    public var bar: Bar = Bar()
    /// For a ``Button``, and for the keyboard on the screen.
    public var controls: Controls = Controls()
    /// For a ``ListView``.
    public var list: List = List()
    /// For an ``Alert``, a ``Prompt`` and any other dialog, and for a ``TextField``.
    public var dialog: Dialog = Dialog()
    /// For a sheet.
    public var sheet: Sheet = Sheet()
    /// For the mark that shows how far a list or a sheet has been scrolled.
    public var scrollIndicatorColor: Color = Color(grey: 0.55, alpha: 0.7)
    /// Whether widgets do without flying, sliding, turning and shimmering.
    public var reducesMotion: Bool = false

    package var fonts: FontChoice = FontChoice()
    /// Sheen's own words, with those that a theme file has changed or added.
    package var words: Words = Words()
    /// Whether reduced motion also does without fading, which e-paper could not follow.
    var avoidsFading: Bool = false

    /// Nil while the surfaces follow the background.
    var ownSurfaces: Surfaces?

    /// Whether nothing may change by itself, so that a pulse and a spinner stand still.
    package var isStill: Bool { avoidsFading && reducesMotion }

    /// The paths of the fonts that it names. Where it names none, the system's are used.
    public var fontFiles: (regular: String?, bold: String?, fallbacks: [String]) {
        (fonts.regular?.file.path, fonts.bold?.file.path, fonts.fallbacks.map { $0.file.path })
    }

    /// Names its fonts, and holds their files open. An application whose theme this is sets its text in them.
    /// - Parameters:
    ///   - regular: A TrueType, OpenType or WOFF file. Nil for the system's font.
    ///   - bold: Without one, the regular font stands in for it.
    ///   - fallbacks: Tried in order for each character that those two lack.
    /// - Throws: A ``SheenError`` that names a file that cannot be opened. The theme is then unchanged.
    public mutating func setFonts(regular: String?, bold: String? = nil, fallbacks: [String] = []) throws(SheenError) {
        var choice = FontChoice()
        if let regular { choice.regular = try FontFile(regular) }
        if let bold { choice.bold = try FontFile(bold, weight: .bold) }
        for path in fallbacks { choice.fallbacks.append(try FontFile(path)) }
        fonts = choice
    }

    /// The fonts that it names, and the system's for the rest.
    /// - Throws: A ``SheenError`` if one of its files is not a font, or if it names no font and the directory has none
    ///   either.
    public func fontFamily(systemFontsUnder directory: String = "/usr/share/fonts") throws(SheenError) -> FontFamily {
        try FontFamily(fonts, systemFontsUnder: directory)
    }
}
