import SheenText
import SheenValues
import SheenWidgets

extension Theme {
    /// Changes what the file has keys for, and nothing else.
    mutating func apply(_ file: ThemeReader) {
        file.section = "theme"
        file.read("reduced-motion", &reducesMotion)
        if let color = file.color("accent") { accent = color }
        readText(file)
        background.read(file)
        bar.read(file)
        let usualFocus = controls.focusColors
        controls.read(file)
        if let focus = controls.focusColors.last, controls.focusColors != usualFocus { list.tint(with: focus) }
        dialog.read(file)
        list.read(file)
        file.read("scroll-color", &scrollIndicatorColor)
        sheet.read(file)

        file.section = "failure"
        file.read("bar-color", &failure.barColor)
        file.read("text-color", &failure.textColor)
        file.section = "success"
        file.read("color", &successColor)
        file.section = "qr"
        file.read("size", &code.size, in: 24...512)
        file.read("color", &code.color)
        file.read("background-color", &code.backgroundColor)
        file.section = "words"
        words.add(for: nil) { file.text($0.rawValue) }
        for (section, language) in file.languageSections {
            file.section = section
            words.add(for: language) { file.text($0.rawValue) }
        }
    }

    private mutating func readText(_ file: ThemeReader) {
        file.section = "text"
        file.read("font", &fonts.regular, weight: .regular)
        file.read("bold-font", &fonts.bold, weight: .bold)
        file.read("fallback-fonts", &fonts.fallbacks, weight: .regular)
        file.read("bold-fallback-fonts", &fonts.boldFallbacks, weight: .bold)
        if let ink = file.color("color"), ink != title.color {
            title.color = ink
            message.color = ink.withAlpha(0.75 * ink.alpha)
            percentage.color = message.color
            note.color = ink.withAlpha(0.6 * ink.alpha)
        }
        title.read(file, section: "title")
        message.read(file, section: "message")
        percentage.read(file, section: "percentage")
        note.read(file, section: "note")
    }
}

extension Theme.Background {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "background"
        file.read("colors", &colors)
        angle = file.number("angle", in: -360...360, unit: "deg") ?? angle
    }
}

extension Theme.Line {
    fileprivate mutating func read(_ file: ThemeReader, section: String) {
        file.section = section
        file.read("color", &color)
        file.read("size", &size, in: .textSizes)
        file.read("bold", &isBold)
    }
}

extension Theme.Bar {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "bar"
        file.read("width", &width, in: .lengths)
        file.read("height", &height, in: 0...512)
        file.read("color", &color)
        file.read("track-color", &trackColor)
        file.read("corner-radius", &cornerRadius, in: .lengths)
        file.read("border-width", &borderWidth, in: .details)
        file.read("border-colors", &borderColors)
        file.read("shadow-color", &shadowColor)
        file.read("shadow-radius", &shadowRadius, in: .details)
        gloss = file.fraction("gloss") ?? gloss
        shading = file.fraction("shading") ?? shading
        file.read("shimmer", &shimmers)
        file.read("shimmer-color", &shimmerColor)
        shimmerPause = file.number("shimmer-pause", in: 0...3600, unit: "s") ?? shimmerPause
    }
}

extension Theme.Controls {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "button"
        file.read("height", &height, in: 12...256)
        file.read("gap", &gap, in: .details)
        file.read("corner-radius", &cornerRadius, in: .lengths)
        file.read("text-size", &textSize, in: .textSizes)
        file.read("colors", &colors)
        file.read("text-color", &textColor)
        file.read("focus-colors", &focusColors)
        file.read("focus-text-color", &focusTextColor)
        file.read("focus-ring-color", &focusRingColor)
        file.read("pressed-colors", &pressedColors)
        file.read("pressed-text-color", &pressedTextColor)
        file.read("destructive-color", &destructiveColor)
        gloss = file.fraction("gloss") ?? gloss
        file.section = "keyboard"
        file.read("color", &keyboardColor)
        file.read("key-color", &keyColor)
        file.read("text-color", &keyTextColor)
        file.read("corner-radius", &keyCornerRadius, in: .details)
    }
}

extension Theme.Dialog {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "alert"
        file.read("width", &width, in: 100...4096)
        file.readPosition(&x, &y)
        file.read("padding", &padding, in: .details)
        file.read("color", &color)
        file.read("corner-radius", &cornerRadius, in: .details)
        file.read("border-color", &borderColor)
        file.read("border-width", &borderWidth, in: .details)
        file.read("shadow-color", &shadowColor)
        file.read("shadow-radius", &shadowRadius, in: .details)
        file.read("scrim-color", &scrimColor)
        file.read("title-color", &titleColor)
        file.read("title-size", &titleSize, in: .textSizes)
        file.read("title-height", &titleHeight, in: .lengths)
        file.read("message-color", &messageColor)
        file.read("message-size", &messageSize, in: .textSizes)
        file.read("message-height", &messageHeight, in: .lengths)
        file.read("field-color", &fieldColor)
        file.read("field-text-color", &fieldTextColor)
        file.read("field-text-size", &fieldTextSize, in: .textSizes)
    }
}

extension Theme.List {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "list"
        file.read("row-height", &rowHeight, in: 12...256)
        file.read("corner-radius", &cornerRadius, in: .details)
        file.read("color", &color)
        file.read("text-color", &textColor)
        file.read("text-size", &textSize, in: .textSizes)
        file.read("detail-color", &detailColor)
        file.read("detail-size", &detailSize, in: .textSizes)
        file.read("separator-color", &separatorColor)
        file.read("selection-color", &selectionColor)
        file.read("tick-color", &tickColor)
    }
}

extension Theme.Sheet {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "sheet"
        file.read("width", &maximumWidth, in: 100...4096)
        file.readFraction("x", &x)
        mediumHeight = file.fraction("medium-height", in: 20...70) ?? mediumHeight
        largeHeight = file.fraction("large-height", in: 75...98) ?? largeHeight
        file.read("padding", &padding, in: .details)
        file.read("colors", &colors)
        angle = file.number("angle", in: -360...360, unit: "deg") ?? angle
        file.read("corner-radius", &cornerRadius, in: Limit.sheetRadii)
        file.read("shadow-color", &shadowColor)
        file.read("shadow-radius", &shadowRadius, in: .details)
        file.read("dim-color", &dimColor)
        file.read("grabber-color", &grabberColor)
        file.read("grabber-width", &grabberSize.width, in: .lengths)
        file.read("grabber-height", &grabberSize.height, in: 0...16)
        file.read("title-color", &titleColor)
        file.read("title-size", &titleSize, in: .textSizes)
        file.read("text-color", &textColor)
        file.read("text-size", &textSize, in: .textSizes)
    }
}
