import SheenLayers

extension Theme {
    /// Reads a theme file. Its pictures and fonts are held open, so they may be deleted afterwards.
    /// - Throws: A ``SheenError`` with the file, the line and the cause of the first mistake.
    public init(file path: String) throws(SheenError) {
        let (theme, problems) = Self.read(try INIFile(path: path), at: path)
        if let first = problems.first {
            throw SheenError(first + (problems.count > 1 ? " (and \(problems.count - 1) more; see sheen check)" : ""))
        }
        self = theme
    }

    /// What is right in a file, and a line for each thing that is wrong.
    package static func read(_ file: INIFile, at path: String) -> (theme: Theme, problems: [String]) {
        let reader = ThemeReader(file, at: path)
        var theme = Theme(reader)
        theme.path = path
        return (theme, reader.report())
    }

    package static var keys: [(section: String, key: String)] {
        let reader = ThemeReader(INIFile(bytes: []), at: "")
        _ = Theme(reader)
        return reader.known
    }

    /// Every file that it was made from.
    package var paths: [String] {
        let pictures: [PictureFile?] = [background.image] + logo.frames.map { Optional($0) }
        let fontFiles: [FontFile?] = [fonts.regular, fonts.bold] + fonts.fallbacks.map { Optional($0) }
        return ([path] + pictures.map { $0?.file.path } + fontFiles.map { $0?.file.path }).compactMap { $0 }
    }

    private init(_ file: ThemeReader) {
        file.section = "theme"
        self = Self.builtIn[file.choice("base", among: Self.builtIn.map { $0.name }) ?? 0].make()
        file.read("reduced-motion", &reducesMotion)
        background.read(file)
        logo.read(file)
        readText(file)
        bar.read(file)
        let usualFocus = controls.focusColors
        controls.read(file)
        if let focus = controls.focusColors.last, controls.focusColors != usualFocus { list.tint(with: focus) }
        dialog.read(file)
        list.read(file)
        sheet.read(file)

        file.section = "failure"
        file.read("bar-color", &failure.barColor)
        file.read("text-color", &failure.textColor)
        failure.address = file.qrText("qr") ?? ""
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
        fonts.regular = file.fonts("font").first
        fonts.bold = file.fonts("bold-font").first
        fonts.fallbacks = file.fonts("fallback-fonts", isList: true)
        var ink: Color = title.color
        file.read("color", &ink)
        if ink != title.color {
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

private var lengths: ClosedRange<Double> { 0...4096 }
private var details: ClosedRange<Double> { 0...64 }
private var textSizes: ClosedRange<Double> { 4...128 }

extension Theme.Background {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "background"
        file.read("colors", &colors)
        angle = file.number("angle", in: -360...360, unit: "deg") ?? angle
        image = file.picture("image")
        fit = [.cover, .contain, .center][file.choice("fit", among: ["cover", "contain", "center"]) ?? 0]
    }
}

extension Theme.Logo {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "logo"
        let still: PictureFile? = file.picture("image")
        frames = file.frames("frames")
        if let still, frames.isEmpty { frames = [still] }
        file.read("frame-rate", &frameRate, in: 0.1...60)
        file.read("firmware", &prefersFirmware)
        file.read("width", &width, in: lengths)
        file.read("height", &height, in: lengths)
        x = file.fraction("x")
        y = file.fraction("y")
    }
}

extension Theme.Line {
    fileprivate mutating func read(_ file: ThemeReader, section: String) {
        file.section = section
        file.read("color", &color)
        file.read("size", &size, in: textSizes)
        file.read("bold", &isBold)
        file.read("show", &isShown)
        alignment = file.choice("align", among: ["left", "center", "right"]).map { [.left, .center, .right][$0] }
        x = file.fraction("x")
        y = file.fraction("y")
        width = file.number("width", in: lengths)
    }
}

extension Theme.Bar {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "bar"
        file.read("width", &width, in: lengths)
        file.read("height", &height, in: 0...512)
        x = file.fraction("x")
        y = file.fraction("y")
        file.read("color", &color)
        file.read("track-color", &trackColor)
        cornerRadius = file.number("corner-radius", in: lengths)
        file.read("border-width", &borderWidth, in: details)
        file.read("border-colors", &borderColors)
        file.read("shadow-color", &shadowColor)
        file.read("shadow-radius", &shadowRadius, in: details)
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
        file.read("gap", &gap, in: details)
        file.read("corner-radius", &cornerRadius, in: lengths)
        file.read("text-size", &textSize, in: textSizes)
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
    }
}

extension Theme.Dialog {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "alert"
        file.read("width", &width, in: 100...4096)
        x = file.fraction("x")
        y = file.fraction("y")
        file.read("padding", &padding, in: details)
        file.read("color", &color)
        file.read("corner-radius", &cornerRadius, in: details)
        file.read("border-color", &borderColor)
        file.read("border-width", &borderWidth, in: details)
        file.read("shadow-color", &shadowColor)
        file.read("shadow-radius", &shadowRadius, in: details)
        file.read("scrim-color", &scrimColor)
        file.read("title-color", &titleColor)
        file.read("title-size", &titleSize, in: textSizes)
        file.read("title-height", &titleHeight, in: lengths)
        file.read("message-color", &messageColor)
        file.read("message-size", &messageSize, in: textSizes)
        file.read("message-height", &messageHeight, in: lengths)
        file.read("field-color", &fieldColor)
        file.read("field-text-color", &fieldTextColor)
        file.read("field-text-size", &fieldTextSize, in: textSizes)
    }
}

extension Theme.List {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "list"
        file.read("row-height", &rowHeight, in: 12...256)
        file.read("corner-radius", &cornerRadius, in: details)
        file.read("color", &color)
        file.read("text-color", &textColor)
        file.read("text-size", &textSize, in: textSizes)
        file.read("detail-color", &detailColor)
        file.read("detail-size", &detailSize, in: textSizes)
        file.read("separator-color", &separatorColor)
        file.read("selection-color", &selectionColor)
        file.read("tick-color", &tickColor)
    }
}

extension Theme.Sheet {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "sheet"
        file.read("width", &maximumWidth, in: 100...4096)
        x = file.fraction("x")
        mediumHeight = file.fraction("medium-height", in: 20...70) ?? mediumHeight
        largeHeight = file.fraction("large-height", in: 75...98) ?? largeHeight
        file.read("padding", &padding, in: details)
        file.read("colors", &colors)
        angle = file.number("angle", in: -360...360, unit: "deg") ?? angle
        file.read("corner-radius", &cornerRadius, in: Limit.sheetRadii)
        file.read("shadow-color", &shadowColor)
        file.read("dim-color", &dimColor)
        file.read("grabber-color", &grabberColor)
        file.read("title-color", &titleColor)
        file.read("title-size", &titleSize, in: textSizes)
        file.read("text-color", &textColor)
        file.read("text-size", &textSize, in: textSizes)
    }
}
