@_exported import SheenLayers

/// The colours, sizes, pictures, fonts and words of the widgets and the splash.
///
/// Lengths are points. Positions are of a part's centre, as fractions of the screen, and nil leaves one to the layout.
public struct Theme: Equatable, Sendable {
    package enum Fit: Sendable {
        case cover, contain, center
    }

    package struct Background: Equatable, Sendable {
        package var colors: [Color] = [Color(hex: 0x1E2838), Color(hex: 0x0A0D14)]
        package var angle: Double = 180
        package var image: PictureFile?
        package var fit: Fit = .cover

    }

    package struct Logo: Equatable, Sendable {
        /// Several make an animation.
        package var frames: [PictureFile] = []
        package var frameRate: Double = 24
        /// The box that it is fitted into.
        package var width: Double = 280
        package var height: Double = 110
        package var x: Double?
        package var y: Double?
        package var prefersFirmware: Bool = false
        /// Shown instead, once whoever runs on real hardware has put it here.
        package var firmware: FirmwareLogo?
    }

    /// One of the splash's texts.
    package struct Line: Equatable, Sendable {
        package var color: Color
        package var size: Double
        package var isBold: Bool = false
        package var isShown: Bool = true
        package var alignment: TextAlignment?
        package var x: Double?
        package var y: Double?
        package var width: Double?
    }

    package struct Failure: Equatable, Sendable {
        package var barColor: Color = Color(hex: 0xE5352B)
        package var textColor: Color = Color(hex: 0xFF9A91)
        /// For a QR code, unless it is empty.
        package var address: String = ""
    }

    package struct Code: Equatable, Sendable {
        package var size: Double = 96
        package var color: Color = .black
        package var backgroundColor: Color = .white
    }

    package struct Bar: Equatable, Sendable {
        package var width: Double = 343
        package var height: Double = 17
        package var color: Color = Color(hex: 0x007AFF)

        package var trackColor: Color = Color(hex: 0x2A3344)
        /// Nil for half of the height.
        package var cornerRadius: Double?
        package var borderWidth: Double = 2
        package var borderColors: [Color] = [Color(hex: 0x0C1018), Color(hex: 0x4D596F)]
        package var shadowRadius: Double = 2
        package var shimmers: Bool = true
        package var shimmerPause: Double = 2.9
        package var shimmerColor: Color = Color(grey: 1, alpha: 0.7)
        package var shadowColor: Color = Color(grey: 0, alpha: 0.5)
        package var gloss: Double = 0.3
        /// How much lighter the fill's top is and how much darker its bottom, where 1 is as usual.
        package var shading: Double = 1
        package var x: Double?
        package var y: Double?
    }

    package struct Controls: Equatable, Sendable {
        package var height: Double = 38
        package var cornerRadius: Double = 8.5
        package var textSize: Double = 13
        package var colors: [Color] = [Color(hex: 0xDCDFE5)]
        package var textColor: Color = Color(hex: 0x1C1F26)
        package var focusColors: [Color] = [Color(hex: 0x2898FF), Color(hex: 0x0066D9)]
        package var focusTextColor: Color = .white
        package var focusRingColor: Color = .clear
        package var pressedColors: [Color] = [Color(hex: 0x0050AD), Color(hex: 0x0A62C9)]
        package var pressedTextColor: Color = .white
        package var gloss: Double = 0.17
        package var keyboardColor: Color = Color(hex: 0x1B2230)
        package var keyColor: Color = Color(hex: 0x3A465C)
        package var keyTextColor: Color = Color(hex: 0xF4F7FB)
        package var gap: Double = 5
    }

    package struct Dialog: Equatable, Sendable {
        package var width: Double = 250
        package var color: Color = Color(grey: 0.94)
        package var cornerRadius: Double = 12
        package var borderColor: Color = .clear
        package var shadowColor: Color = Color(grey: 0, alpha: 0.55)
        package var scrimColor: Color = Color(grey: 0, alpha: 0.5)
        package var titleColor: Color = Color(hex: 0x14161B)
        package var titleSize: Double = 15
        /// The least heights of the title's and the message's areas.
        package var titleHeight: Double = 32
        package var messageHeight: Double = 0
        /// How much the card grows for each button after the first, beyond the button and its gap.
        package var slackPerButton: Double = 0
        package var messageColor: Color = Color(hex: 0x3C434F)
        package var messageSize: Double = 12.5
        package var padding: Double = 12
        package var borderWidth: Double = 1
        package var shadowRadius: Double = 12
        package var fieldColor: Color = .white
        package var fieldTextColor: Color = .black
        package var fieldTextSize: Double = 14
        package var x: Double?
        package var y: Double?
    }

    package struct Sheet: Equatable, Sendable {
        package var colors: [Color] = [Color(hex: 0x313C51), Color(hex: 0x222A3A)]
        package var cornerRadius: Double = 24
        package var maximumWidth: Double = 480
        package var dimColor: Color = Color(grey: 0, alpha: 0.42)
        package var grabberColor: Color = Color(grey: 1, alpha: 0.4)
        package var titleColor: Color = Color(hex: 0xF4F7FB)
        package var titleSize: Double = 16
        package var textColor: Color = Color(hex: 0xC5CEDB)
        package var textSize: Double = 12
        package var angle: Double = 180
        package var shadowColor: Color = Color(grey: 0, alpha: 0.35)
        package var padding: Double = 24
        /// The detents, as fractions of the screen's height.
        package var mediumHeight: Double = 0.5
        package var largeHeight: Double = 0.92
        package var x: Double?
    }

    package var background: Background = Background()
    package var logo: Logo = Logo()
    package var fonts: FontChoice = FontChoice()
    package var title: Line = Line(color: Color(hex: 0xF4F7FB), size: 26, isBold: true)
    package var message: Line = Line(color: Color(hex: 0xAAB5C6), size: 12)
    package var percentage: Line = Line(color: Color(hex: 0xAAB5C6), size: 12)
    package var note: Line = Line(color: Color(hex: 0x8793A6), size: 11)
    package var failure: Failure = Failure()
    package var code: Code = Code()
    package var bar: Bar = Bar()
    package var controls: Controls = Controls()
    package var dialog: Dialog = Dialog()
    package var sheet: Sheet = Sheet()
    package var words: Words = Words()
    package var reducesMotion: Bool = false
    /// The file that it was read from.
    package var path: String?

    /// Glossy blue on dark slate.
    public static var `default`: Theme { Theme() }

    /// A white bar on a grey page, and an outlined alert with green buttons.
    public static var classic: Theme {
        var theme = Theme()
        theme.background.colors = [Color(grey: 0.85)]
        theme.title.color = Color(grey: 0.1)
        theme.note.color = Color(grey: 0.35)
        theme.message.color = Color(grey: 0.25)
        theme.percentage.color = Color(grey: 0.25)
        theme.failure.textColor = Color(hex: 0xB3170E)
        theme.bar = Bar(height: 26, trackColor: .white, borderColors: [Color(grey: 0.5), .white], shadowRadius: 3)
        let green = Color(red: 0, green: 0.47, blue: 0.39)
        theme.controls = Controls(
            height: 40, cornerRadius: 4, colors: [green], textColor: .white, focusColors: [green],
            focusRingColor: Color(hex: 0x00261F),
            pressedColors: [Color(hex: 0xFFFF00)], pressedTextColor: .black, gloss: 0,
            keyboardColor: Color(grey: 0.78), keyColor: .white, keyTextColor: .black)
        theme.dialog = Dialog(
            cornerRadius: 10, borderColor: .black, shadowColor: .clear, scrimColor: Color(grey: 0.5, alpha: 0.5),
            titleColor: .black,
            titleSize: 14, titleHeight: 40, messageHeight: 80, slackPerButton: 5, messageColor: .black, messageSize: 14,
            padding: 10)
        theme.sheet = Sheet(
            colors: [.white], grabberColor: Color(grey: 0, alpha: 0.25), titleColor: .black, textColor: Color(grey: 0.2)
        )
        return theme
    }

    /// With other inks for sheets, if its own would vanish on those colours.
    package func legible(onSheetOf colors: [Color]) -> Theme {
        func isLight(_ colors: [Color]) -> Bool {
            colors.reduce(0) { $0 + 0.3 * $1.red + 0.59 * $1.green + 0.11 * $1.blue } > 0.6 * Double(colors.count)
        }
        guard !colors.isEmpty, isLight(colors) == isLight([sheet.titleColor]) else { return self }
        var result: Theme = self
        let other: Sheet = isLight(colors) ? Theme.classic.sheet : Theme.default.sheet
        result.sheet.titleColor = other.titleColor
        result.sheet.textColor = other.textColor
        result.sheet.grabberColor = other.grabberColor
        return result
    }

    package static var builtIn: [(name: String, theme: Theme)] { [("default", .default), ("classic", .classic)] }
}

extension Fill {
    /// One colour, or a gradient of several.
    package init(_ colors: [Color], angle: Double) {
        self = colors.count > 1 ? .gradient(Gradient(colors: colors, angle: angle)) : Fill(colors)
    }
}
