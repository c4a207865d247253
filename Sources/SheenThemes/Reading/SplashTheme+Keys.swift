import SheenBase
import SheenWidgets

extension SplashTheme {
    /// Changes what the file has keys for, and nothing else.
    mutating func apply(_ file: ThemeReader) {
        widgets.apply(file)
        file.section = "theme"
        // In a packed theme, this key names the original, for the code that looks for themes. Here it is only marked as
        // known.
        _ = file.text("packed-from")
        file.section = "background"
        file.read("image", &backdrop.image)
        file.read("fit", &backdrop.fit)
        file.readScrim("scrim", &backdrop.scrim, under: widgets.title.color)
        places.read(file)
        readParts(file)
        steps.read(file)
        file.section = "failure"
        file.readQRText("qr", &failureAddress)
        file.section = "success"
        file.read("size", &successSize, in: 8...512)
    }

    /// Reads the logo, images, labels, spinner and slides. A section that a base also has modifies the base's part.
    private mutating func readParts(_ file: ThemeReader) {
        logo.picture.read(file)
        file.read("firmware", &logo.prefersFirmware)
        file.read("gives-way", &logo.picture.givesWay)
        for section in file.sections(of: "image") {
            let index = images.firstIndex { $0.section == section } ?? images.count
            if index == images.count { images.append(Picture(section: section)) }
            images[index].read(file)
            file.read("gives-way", &images[index].givesWay)
            file.remarkIfRepeated("image")
        }
        for section in file.sections(of: "label") {
            let index = labels.firstIndex { $0.section == section } ?? labels.count
            if index == labels.count { labels.append(Text(section: section)) }
            labels[index].read(file)
            labels[index].text = file.text("text")?.withLineFeeds ?? labels[index].text
            file.remarkIfRepeated("text")
        }
        if file.has(section: "spinner") {
            spinner = spinner ?? Spinner()
            spinner?.read(file)
        }
        slides.read(file)
    }
}

extension SplashTheme.Places {
    fileprivate mutating func read(_ file: ThemeReader) {
        title.readText(file, section: "title")
        message.readText(file, section: "message")
        percentage.readText(file, section: "percentage")
        note.readText(file, section: "note")
        file.section = "bar"
        file.read(&bar.visibility)
        file.read(&bar.placement)
    }
}

extension SplashTheme.Place {
    fileprivate mutating func readText(_ file: ThemeReader, section: String) {
        file.section = section
        file.read(&visibility)
        file.read("align", &alignment)
        file.read(&placement)
        file.read("width", &width, in: .lengths)
    }
}

extension SplashTheme.Steps {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "steps"
        file.read("text-size", &textSize, in: .textSizes)
        file.read("done-color", &doneColor)
        file.read("running-color", &runningColor)
        file.read("waiting-color", &waitingColor)
    }
}

extension SplashTheme.Picture {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = section
        file.readFrames(&frames)
        frameRate = file.number("frame-rate", in: 0.1...60, unit: "fps") ?? frameRate
        file.read("follow-progress", &followsProgress)
        file.read("width", or: "size", &width, in: .lengths)
        file.read("height", or: "size", &height, in: .lengths)
        opacity = file.opacity("opacity") ?? opacity
        file.read(&placement)
        file.read(&visibility)
    }
}

extension SplashTheme.Spinner {
    fileprivate mutating func read(_ file: ThemeReader) {
        picture.read(file)
        file.read("color", &color)
        file.read("track-color", &trackColor)
        file.read("line-width", &lineWidth, in: .details)
    }
}

extension SplashTheme.Text {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = section
        file.read("color", &color)
        file.read("size", &size, in: .textSizes)
        file.read("bold", &isBold)
        file.read("align", &alignment)
        file.read("width", &width, in: .lengths)
        file.read(&placement)
        file.read(&visibility)
    }
}

extension SplashTheme.Slides {
    fileprivate mutating func read(_ file: ThemeReader) {
        file.section = "slides"
        file.read("images", &pictures)
        captions = file.text("captions")?.pieces(separatedBy: "|").map { $0.trimmed.withLineFeeds } ?? captions
        seconds = file.number("seconds", in: 1...3600, unit: "s") ?? seconds
        fadeSeconds = file.number("fade", in: 0...10, unit: "s") ?? fadeSeconds
        file.read("fit", &fit)
        file.read("width", &width, in: .lengths)
        file.read("height", &height, in: .lengths)
        file.read(&placement)
        file.read(&visibility)
        caption.read(file)
    }
}

extension String {
    /// With a line feed for each `\n`, since a value in a theme file has only one line. `\\n` stands for `\n` itself.
    fileprivate var withLineFeeds: String {
        guard let (head, tail) = split(before: "\\n") else { return self }
        let start = head.hasSuffix("\\") ? head + "n" : head + "\n"
        return start + String(utf8: tail.utf8.dropFirst(2)).withLineFeeds
    }
}
