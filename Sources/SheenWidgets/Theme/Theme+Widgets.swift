import SheenValues

// The parts of a theme for controls and overlays.
extension Theme {
    /// The look of buttons, and of the keyboard on the screen. Several colours make a gradient from top to bottom.
    public struct Controls: Equatable, Sendable {
        /// In points.
        public var height: Double = 38
        /// In points.
        public var cornerRadius: Double = 8.5
        /// In points.
        public var textSize: Double = 13
        /// For a button at rest.
        public var colors: [Color] = [Color(hex: 0xDCDFE5)]
        /// For its title.
        public var textColor: Color = Color(hex: 0x1C1F26)
        /// For a button that has the focus or is prominent. The last also outlines a text field that has the focus.
        public var focusColors: [Color] = [Color(hex: 0x005BDB), Color(hex: 0x004EBD)]
        /// For that button's title.
        public var focusTextColor: Color = .white
        /// For a line inside that button's edge.
        public var focusRingColor: Color = .clear
        /// For a button while a finger is on it.
        public var pressedColors: [Color] = [Color(hex: 0x003C8F), Color(hex: 0x0647A3)]
        /// For that button's title.
        public var pressedTextColor: Color = .white
        /// For a button that deletes something, whose title is white, and for the warning sign over it.
        public var destructiveColor: Color = Color(hex: 0xCC271F)
        /// The opacity of the glare on a button that has the focus, from 0 to 1.
        public var gloss: Double = 0.17
        /// For what is behind the keys.
        public var keyboardColor: Color = Color(hex: 0x1B2230)
        /// For a key.
        public var keyColor: Color = Color(hex: 0x3A465C)
        /// For what is written on a key.
        public var keyTextColor: Color = Color(hex: 0xF4F7FB)
        /// In points.
        public var keyCornerRadius: Double = 5
        /// The points between an alert's buttons.
        public var gap: Double = 5
        /// Whether sliders, toggles and fields have a line in the text's colour around them. A black-and-white panel
        /// cannot show their faint greys.
        package var isOutlined: Bool = false
    }

    /// The look of a list.
    public struct List: Equatable, Sendable {
        /// In points.
        public var rowHeight: Double = 44
        /// In points.
        public var cornerRadius: Double = 9
        /// For what is behind the rows.
        public var color: Color = .white
        /// For a row's title.
        public var textColor: Color = Color(hex: 0x14161B)
        /// In points, of a row's title.
        public var textSize: Double = 14
        /// For a row's second line.
        public var detailColor: Color = Color(hex: 0x5C6676)
        /// In points, of a row's second line.
        public var detailSize: Double = 11
        /// For the lines between the rows.
        public var separatorColor: Color = Color(grey: 0.5, alpha: 0.2)
        /// Laid behind the selected row.
        public var selectionColor: Color = Color(hex: 0x007AFF, alpha: 0.13)
        /// For the selected row's tick, and the outline of the row that the keys are on.
        public var tickColor: Color = Color(hex: 0x0066D9)
    }

    /// The look of dialogs and of text fields.
    public struct Dialog: Equatable, Sendable {
        /// In points, of an alert's card. Other dialogs are a little wider.
        public var width: Double = 250
        /// For the card.
        public var color: Color = Color(grey: 0.94)
        /// In points.
        public var cornerRadius: Double = 12
        /// For a line inside the card's edge.
        public var borderColor: Color = .clear
        /// For the card's shadow.
        public var shadowColor: Color = Color(grey: 0, alpha: 0.55)
        /// Laid over all that is behind the card.
        public var scrimColor: Color = Color(grey: 0, alpha: 0.5)
        /// For the title.
        public var titleColor: Color = Color(hex: 0x14161B)
        /// In points.
        public var titleSize: Double = 15
        /// The least heights of the title's and the message's areas.
        package var titleHeight: Double = 32
        package var messageHeight: Double = 0
        /// How much the card grows for each button after the first, beyond the button and its gap.
        package var slackPerButton: Double = 0
        /// For the text under the title.
        public var messageColor: Color = Color(hex: 0x3C434F)
        /// In points.
        public var messageSize: Double = 12.5
        /// The points between the card's edge and its contents.
        public var padding: Double = 12
        /// In points.
        public var borderWidth: Double = 1
        /// In points.
        public var shadowRadius: Double = 12
        /// For what is behind a text field's text.
        public var fieldColor: Color = .white
        /// For a text field's text and caret.
        public var fieldTextColor: Color = .black
        /// In points.
        public var fieldTextSize: Double = 14
        /// The position of the card's centre, as fractions of the screen. Nil centres it.
        package var x: Double?
        package var y: Double?
    }

    /// The look of sheets.
    public struct Sheet: Equatable, Sendable {
        /// One colour, or a gradient of several.
        public var colors: [Color] = [Color(hex: 0x313C51), Color(hex: 0x222A3A)]
        /// In points, from 0 to 60.
        public var cornerRadius: Double = 24
        /// In points. On a wider screen, a sheet is centred.
        public var maximumWidth: Double = 480
        /// Laid over all that is behind it.
        public var dimColor: Color = Color(grey: 0, alpha: 0.42)
        /// For the handle at its top.
        public var grabberColor: Color = Color(grey: 1, alpha: 0.4)
        /// In points.
        public var grabberSize: Size = Size(width: 36, height: 5)
        /// For its title.
        public var titleColor: Color = Color(hex: 0xF4F7FB)
        /// In points.
        public var titleSize: Double = 16
        /// For its text.
        public var textColor: Color = Color(hex: 0xC5CEDB)
        /// In points.
        public var textSize: Double = 12
        /// The gradient's direction in degrees: 0 runs upwards, 90 rightwards and 180 downwards.
        public var angle: Double = 180
        /// For its shadow.
        public var shadowColor: Color = Color(grey: 0, alpha: 0.35)
        /// In points.
        public var shadowRadius: Double = 8
        /// The points between its sides and its text.
        public var padding: Double = 24
        /// The detents, as fractions of the screen's height.
        package var mediumHeight: Double = 0.5
        package var largeHeight: Double = 0.92
        /// The position of the sheet's centre, as a fraction of the screen's width. Nil centres it.
        package var x: Double?
    }
}
