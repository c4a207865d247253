@_exported import SheenLayers

/// The colours, sizes, pictures, fonts and words of the widgets and the splash. Lengths are points.
///
/// A widget copies its theme when it is made, so set a theme up first and then hand it to each.
///
/// ```swift
/// var theme = Theme.light
/// theme.accent = Color(hex: 0xD9480F)
/// theme.controls.cornerRadius = 19
/// let next = Button("Continue", theme: theme)
/// ```
public struct Theme: Equatable, Sendable {
    var storage: Storage = Storage(Values())

    /// What is behind everything.
    public var background: Background {
        get { storage.values.background }
        _modify { yield &ownStorage().values.background }
    }
    /// The splash's title, and a page's heading.
    public var title: Line {
        get { storage.values.title }
        _modify { yield &ownStorage().values.title }
    }
    /// The line under the bar, and a page's running text.
    public var message: Line {
        get { storage.values.message }
        _modify { yield &ownStorage().values.message }
    }
    /// The number beside the bar.
    public var percentage: Line {
        get { storage.values.percentage }
        _modify { yield &ownStorage().values.percentage }
    }
    /// The line at the bottom of the splash.
    public var note: Line {
        get { storage.values.note }
        _modify { yield &ownStorage().values.note }
    }
    /// The colours that say that something has gone wrong.
    public var failure: Failure {
        get { storage.values.failure }
        _modify { yield &ownStorage().values.failure }
    }
    /// For the ticks and the bar that say that all has gone well.
    public var successColor: Color {
        get { storage.values.successColor }
        _modify { yield &ownStorage().values.successColor }
    }
    /// For a ``QRCode``.
    public var code: Code {
        get { storage.values.code }
        _modify { yield &ownStorage().values.code }
    }
    /// For a ``ProgressBar``. A ``RingGauge``, ``Spinner``, ``Slider`` and ``Toggle`` take their colour from it too.
    public var bar: Bar {
        get { storage.values.bar }
        _modify { yield &ownStorage().values.bar }
    }
    /// For a ``Button``, and for the keyboard on the screen.
    public var controls: Controls {
        get { storage.values.controls }
        _modify { yield &ownStorage().values.controls }
    }
    /// For a ``ListView``.
    public var list: List {
        get { storage.values.list }
        _modify { yield &ownStorage().values.list }
    }
    /// For an ``Alert``, a ``Prompt`` and any other dialog, and for a ``TextField``.
    public var dialog: Dialog {
        get { storage.values.dialog }
        _modify { yield &ownStorage().values.dialog }
    }
    /// For a sheet.
    public var sheet: Sheet {
        get { storage.values.sheet }
        _modify { yield &ownStorage().values.sheet }
    }
    /// For the mark that shows how far a list or a sheet has been scrolled.
    public var scrollIndicatorColor: Color {
        get { storage.values.scrollIndicatorColor }
        _modify { yield &ownStorage().values.scrollIndicatorColor }
    }
    /// Whether widgets do without flying, sliding, turning and shimmering.
    public var reducesMotion: Bool {
        get { storage.values.reducesMotion }
        _modify { yield &ownStorage().values.reducesMotion }
    }

    /// Whether, with reduced motion, a pulse and a spinner do not even fade, and a quiet update does not shimmer.
    package var isStill: Bool {
        get { storage.values.isStill && reducesMotion }
        set { ownStorage().values.isStill = newValue }
    }
    package var logo: Logo {
        get { storage.values.logo }
        _modify { yield &ownStorage().values.logo }
    }
    package var images: [Picture] {
        get { storage.values.images }
        _modify { yield &ownStorage().values.images }
    }
    package var labels: [Text] {
        get { storage.values.labels }
        _modify { yield &ownStorage().values.labels }
    }
    package var spinner: Spinner? {
        get { storage.values.spinner }
        _modify { yield &ownStorage().values.spinner }
    }
    package var slides: Slides {
        get { storage.values.slides }
        _modify { yield &ownStorage().values.slides }
    }
    package var steps: Steps {
        get { storage.values.steps }
        _modify { yield &ownStorage().values.steps }
    }
    /// The side of the tick of a success.
    package var successSize: Double {
        get { storage.values.successSize }
        _modify { yield &ownStorage().values.successSize }
    }
    package var fonts: FontChoice {
        get { storage.values.fonts }
        _modify { yield &ownStorage().values.fonts }
    }
    package var words: Words {
        get { storage.values.words }
        _modify { yield &ownStorage().values.words }
    }
    package var origin: Origin {
        get { storage.values.origin }
        _modify { yield &ownStorage().values.origin }
    }

    /// Its fonts, with the forms of the Chinese characters that its language has.
    package var fontsForLanguage: FontChoice {
        var choice = fonts
        choice.hanForms = HanForms(for: words.askedLanguage)
        return choice
    }

    /// The paths of the fonts that it names. Where it names none, the system's are used.
    public var fontFiles: (regular: String?, bold: String?, fallbacks: [String]) {
        (fonts.regular?.file.path, fonts.bold?.file.path, fonts.fallbacks.map { $0.file.path })
    }

    /// Names its fonts, and holds their files open. To use them, give ``fontFamily(systemFontsUnder:)`` to the
    /// application's options.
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

    /// The fonts that it names, and the system's for the rest. Chinese characters take the forms of its language.
    /// - Throws: A ``SheenError`` if one of its files is no font, or if it names none and the directory has none either.
    public func fontFamily(systemFontsUnder directory: String = "/usr/share/fonts") throws(SheenError) -> FontFamily {
        try FontFamily(fontsForLanguage, systemFontsUnder: directory)
    }
}
