import SheenValues

extension Theme {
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
        theme.list.tint(with: green)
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

    /// Dark text on warm white, with a flat bar. Set its ``accent`` for a brand.
    public static var light: Theme {
        var theme = Theme()
        let ink = Color(hex: 0x1C2230)
        let fainterInk = Color(hex: 0x535C6B)
        theme.background.colors = [Color(hex: 0xF6F5F1)]
        theme.title.color = ink
        theme.message.color = fainterInk
        theme.percentage.color = fainterInk
        theme.note.color = fainterInk
        theme.failure.textColor = Color(hex: 0xB3170E)
        theme.bar = Bar(
            height: 10, trackColor: Color(hex: 0xDFDDD6), borderWidth: 0, shadowColor: .clear, gloss: 0, shading: 0.2)
        theme.controls.colors = [Color(hex: 0xE2E1DB)]
        theme.controls.keyboardColor = Color(hex: 0xD5D5D2)
        theme.controls.keyColor = .white
        theme.controls.keyTextColor = ink
        theme.dialog.color = Color(hex: 0xF6F5F1)
        theme.dialog.scrimColor = Color(grey: 0.1, alpha: 0.4)
        theme.dialog.shadowColor = Color(grey: 0, alpha: 0.25)
        theme.sheet = Theme.classic.sheet
        theme.accent = Color(hex: 0x0066D9)
        return theme
    }

    /// Flat and dark throughout, with one ``accent``.
    public static var dark: Theme {
        var theme = Theme.flat(
            page: Color(hex: 0x10141B), ink: Color(hex: 0xF2F5FA), faintInk: Color(hex: 0xA3AEBF),
            Surfaces(color: Color(hex: 0x1C2330), raisedColor: Color(hex: 0x2C3648), lineColor: Color(hex: 0x2E3748)))
        theme.successColor = Color(hex: 0x2FC47C)
        theme.accent = Color(hex: 0x2F7BF6)
        return theme
    }

    /// White and yellow on black, with outlines and larger text, for people who see poorly.
    public static var contrast: Theme {
        var theme = Theme.flat(
            page: .black, ink: .white, faintInk: .white,
            Surfaces(color: .black, raisedColor: Color(grey: 0.24), lineColor: .white, isOutlined: true))
        theme.accent = Color(hex: 0xFFE000)
        theme.successColor = Color(hex: 0x00873C)
        theme.failure.textColor = Color(hex: 0xFFB3AC)
        theme.scrollIndicatorColor = .white
        theme.bar.borderColors = [.white]
        (theme.message.size, theme.percentage.size, theme.note.size) = (15, 15, 14)
        (theme.controls.textSize, theme.controls.gloss, theme.controls.isOutlined) = (16, 0, true)
        (theme.list.textSize, theme.list.detailSize, theme.list.rowHeight) = (16, 14, 50)
        (theme.dialog.titleSize, theme.dialog.messageSize, theme.dialog.fieldTextSize) = (18, 15, 16)
        (theme.dialog.width, theme.dialog.borderWidth, theme.dialog.scrimColor) = (290, 2, Color(grey: 0, alpha: 0.8))
        (theme.sheet.titleSize, theme.sheet.textSize, theme.sheet.colors) = (18, 15, [Color(grey: 0.16)])
        return theme
    }

    /// For a panel whose pixels are black or white. Nothing in it moves for ever, so e-paper comes to rest.
    public static var mono: Theme {
        // Such a panel cuts at half of the full brightness. On black, that would drop every stroke of a small letter
        // that covers less than half of a pixel. On this grey, a third of a pixel is enough.
        let dark = Color(grey: 0.24)
        var theme = Theme()
        theme.reducesMotion = true
        theme.avoidsFading = true
        theme.background.colors = [dark]
        theme.title.color = .white
        // Small bold letters run together.
        theme.title.isBold = false
        theme.message.color = .white
        theme.percentage.color = .white
        theme.note.color = .white
        theme.failure = Failure(barColor: .white, textColor: .white)
        theme.successColor = .white
        theme.scrollIndicatorColor = .white
        theme.bar = Bar(
            color: .white, trackColor: dark, cornerRadius: 0, borderColors: [.white], shimmers: false,
            shadowColor: .clear, gloss: 0, shading: 0)
        theme.controls = Controls(
            cornerRadius: 3, colors: [dark], textColor: .white, focusColors: [.white], focusTextColor: .black,
            pressedColors: [.white], pressedTextColor: .black, destructiveColor: dark, gloss: 0, keyboardColor: .white,
            keyColor: dark, keyTextColor: .white, keyCornerRadius: 0, isOutlined: true)
        theme.list = List(
            cornerRadius: 0, color: dark, textColor: .white, detailColor: .white, separatorColor: .clear,
            selectionColor: .clear, tickColor: .white)
        theme.dialog = Dialog(
            color: dark, cornerRadius: 4, borderColor: .white, shadowColor: .clear, scrimColor: .clear,
            titleColor: .white, messageColor: .white, fieldColor: dark, fieldTextColor: .white)
        theme.sheet = Sheet(
            colors: [dark], cornerRadius: 8, dimColor: .white, grabberColor: .white, titleColor: .white,
            titleSize: 13, textColor: .white, textSize: 11, shadowColor: .clear, padding: 8)
        return theme
    }

    package static var builtIn: [(name: String, make: () -> Theme)] {
        [
            ("default", { .default }), ("classic", { .classic }), ("light", { .light }), ("dark", { .dark }),
            ("contrast", { .contrast }), ("mono", { .mono }),
        ]
    }

    /// A dark theme whose cards, lists, fields and keys are all made of a few colours.
    private static func flat(page: Color, ink: Color, faintInk: Color, _ surfaces: Surfaces) -> Theme {
        var theme = Theme()
        theme.surfaces = surfaces
        theme.background.colors = [page]
        theme.title.color = ink
        (theme.message.color, theme.percentage.color, theme.note.color) = (faintInk, faintInk, faintInk)
        theme.bar = Bar(trackColor: surfaces.raisedColor, borderColors: [surfaces.raisedColor], shadowColor: .clear)
        theme.controls = Controls(
            height: 42, cornerRadius: 10, textSize: 14, colors: [surfaces.raisedColor], textColor: ink,
            keyboardColor: surfaces.color, keyColor: surfaces.raisedColor, keyTextColor: ink)
        theme.list = List(
            color: surfaces.color, textColor: ink, detailColor: faintInk, separatorColor: surfaces.lineColor)
        theme.dialog = Dialog(
            color: surfaces.color, borderColor: surfaces.lineColor, titleColor: ink, messageColor: faintInk,
            fieldColor: page, fieldTextColor: ink)
        theme.sheet = Sheet(colors: [surfaces.color], titleColor: ink, textColor: faintInk)
        return theme
    }
}
