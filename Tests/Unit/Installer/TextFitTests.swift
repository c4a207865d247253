import Sheen
import SheenModel
import SheenProtocol
import Testing

@testable import SheenSplash
@testable import SheenTestSupport
@testable import SheenWidgets

/// Over sizes, scales, languages, themes and screens: nothing overlaps, leaves the screen, or is cut while room remains.
struct TextFitTests {
    /// `SHEEN_SEEDS=500 make check FILTER=TextFitTests` searches further.
    static let seeds = 1...(ThisProcess.environment("SHEEN_SEEDS").flatMap { Int($0) } ?? 8)

    /// So many of a language's own sentences, quoted.
    static func text(_ random: inout Seeded, _ words: Words, sentences: Int) -> String {
        let keys: [Words.Key] = [.stopped, .retry, .noDetails, .minuteLeft, .updateFailure, .capsLock]
        return Word.quoted(
            (0..<sentences).map { _ in words[random.pick(keys)] + random.pick([" ", " ", "\n"]) }.joined().trimmed)
    }

    static func page(_ random: inout Seeded, _ words: Words) -> [String] {
        let message = text(&random, words, sentences: random.pick([0, 1, 1, 4, 12, 80]))
        let names = (0..<random.pick([0, 0, 4, 32])).map { _ in Word.quoted(words[random.pick([.update, .done, .dim])])
        }
        return [
            random.chance(0.3) ? "title " + text(&random, words, sentences: random.int(1...3)) : "",
            "steps " + names.joined(separator: " "), names.isEmpty ? "" : #"step 3 "742 / 1200 MiB""#,
            random.pick(["progress 62", "progress 100", "progress none"]),
            random.pick(["message ", "message ", "fail ", "fail ", "done "]) + message,
        ]
    }

    static func question(_ random: inout Seeded, _ words: Words, hasShortTitle: Bool) -> [String] {
        let title = hasShortTitle ? Word.quoted(words[.details]) : text(&random, words, sentences: 2)
        let message = text(&random, words, sentences: random.pick([0, 1, 3, 40]))
        let buttons = " --button \(words[.cancel]) --button \(words[.yes])" + random.pick(["", " --destructive 2"])
        let items = (0..<random.pick([2, 30])).map { _ in
            " --item " + Word.quoted(words[random.pick([.update, .done])] + random.pick(["", "\n32 GB"]))
        }
        let options = ["--secret", "--digits", "--retry"].filter { _ in random.chance() }.joined(separator: " ")
        return [
            "message " + words[.stopped],
            random.pick([
                "alert \(title) \(message)" + buttons, "ask \(title) --message \(message) " + options,
                "choose \(title) \(message)" + items.joined() + random.pick(["", " --multiple"]),
            ]),
        ]
    }

    /// Sizes come in steps, so they are compared to the pixel.
    @Test(arguments: seeds, [false, true])
    func aLargerScaleNeverGivesSmallerText(seed: Int, isQuestion: Bool) throws {
        var random = Seeded(2000 + seed)
        let fonts = try FontFamily.system()
        for _ in 0..<5 {
            let setting = try FitSample.Setting(&random) { random, words in
                isQuestion
                    ? Self.question(&random, words, hasShortTitle: random.chance(0.7)) : Self.page(&random, words)
            }
            var largest: [String: (size: Double, scale: Double)] = [:]
            for scale in (0..<4).map({ _ in Double(random.int(100...300)) / 100 }).sorted() {
                let sample = try FitSample(setting, scale: scale, fonts: fonts)
                for part in sample.parts where part.isInDialog == isQuestion {
                    guard let label = part.label, let size = part.fontSize else { continue }
                    // A title and a step may say the same.
                    let key = "\(label.string) \(label.style.weight) \(label.style.color) \(part.owner)"
                    let before = largest[key] ?? (0, 0)
                    try sample.require(size > before.size - 1.01, "\(part.name) has \(size) pixels, and had \(before)")
                    if size > before.size { largest[key] = (size, scale) }
                }
            }
        }
    }

    @Test(arguments: seeds)
    func theSplash(seed: Int) throws {
        var random = Seeded(seed)
        let fonts = try FontFamily.system()
        for _ in 0..<25 {
            let sample = try FitSample(&random, fonts: fonts, script: Self.page)
            try sample.requireTidy(sample.parts)
            try requireNothingLost(on: sample)
        }
    }

    private func requireNothingLost(on sample: FitSample) throws {
        let page = try #require(sample.stage.screen.content.sublayers.first as? SplashLayer)
        func isWhole(_ label: Label) -> Bool { label.string.isEmpty || (!label.isHidden && !label.isCut) }
        try sample.require(isWhole(page.note), "the warning is not whole")
        try sample.require(!page.title.isHidden, "the title is hidden")
        guard !isWhole(page.title) || !isWhole(page.message) else { return }

        try sample.require(sample.parts.allSatisfy { $0.pixelSize < 10.5 }, "a text is cut while one could shrink")
        try sample.require(page.percentage.isHidden, "a text is cut for the percentage")
        try sample.require(!sample.parts.contains { $0.name.hasPrefix("Logo") }, "a text is cut for the logo")
        let freeRows = (0..<Int(sample.screen.height)).count { row in
            !sample.parts.contains { $0.frame.y <= Double(row) && Double(row) < $0.frame.maxY }
        }
        // Less than a line, and a point or so around each part.
        let allowance = 12 + Double(sample.parts.count + 2) * 1.6 * sample.stage.screen.scale
        try sample.require(Double(freeRows) <= allowance, "a text is cut while \(freeRows) rows are free")
    }

    @Test(arguments: seeds)
    func aQuestion(seed: Int) throws {
        var random = Seeded(1000 + seed)
        let fonts = try FontFamily.system()
        for _ in 0..<25 {
            var hasShortTitle = true
            let sample = try FitSample(&random, fonts: fonts) { random, words in
                hasShortTitle = random.chance(0.7)
                return Self.question(&random, words, hasShortTitle: hasShortTitle)
            }
            try sample.requireTidy(sample.parts.filter { $0.isInDialog })
            try requireUsable(sample, hasShortTitle: hasShortTitle)
        }
    }

    private func requireUsable(_ sample: FitSample, hasShortTitle: Bool) throws {
        let dialog = try #require(sample.stage.screen.presenter.currentDialog)
        let heading = try #require(dialog.descendants.lazy.compactMap { $0 as? Heading }.first)
        let card = sample.frame(of: dialog.card)
        let scale = sample.stage.screen.scale
        let free = sample.screen.inset(by: Insets(bottom: dialog.coveredHeight * scale))
        try sample.require(free.holds(card), "the card leaves its room")
        for part in sample.parts where !part.isInDialog && !(part.layer is ProgressBar) && !part.frame.holds(card) {
            try sample.require(
                part.frame.inset(by: 4 * scale).intersection(card).isEmpty, "the card slices \(part.name)")
        }

        let title = sample.parts.first { $0.layer === heading.title }
        let needed = hasShortTitle ? title?.frame.height ?? 0 : 11
        try sample.require(title.map { $0.visible.height >= needed - 1.01 } == true, "the title does not show")
        let words = sample.stage.runner.model.words
        for text in [words[.cancel], dialog is AlertView ? words[.yes] : words[.ok]] {
            let part = sample.parts.last { $0.label?.string == text && $0.isInDialog }
            let isWhole = part.map { $0.visible.holds($0.frame) && card.holds($0.frame) && $0.label?.isCut == false }
            try sample.require(isWhole == true, "the button \(text) does not show")
        }
        let scrolls = heading.offsets.upperBound > 1
        try sample.require(
            !scrolls || card.height >= free.height - 16 * scale, "the text scrolls while the card could grow")
        for part in sample.parts where part.isInDialog && part.label?.isCut == true {
            try sample.require(part.pixelSize < 12, "\(part.name) is cut before it has shrunk")
        }
    }

    @Test(arguments: [(30, 128, 64, 1), (80, 800, 480, 9)])
    func aTextKeepsClearOfALogoThatTheThemeHasPlaced(y: Int, width: Int, height: Int, lines: Int) throws {
        let folder = ThemeFolder()
        try folder.draw("Image.new('RGB', (200, 60), 'red').save('logo.png')")
        let theme = try folder.theme("[logo]\nimage = logo.png\ny = \(y)\n[bar]\ny = 50")
        let stage = try Stage((width, height), theme: theme)
        try stage.play(
            "mode update", "message " + Word.quoted(String(repeating: "A message for the screen\n", count: lines)))
        let parts = Parts(of: stage.screen).all
        #expect(stage.texts.contains("Do not switch off."))
        for logo in parts where logo.name.hasPrefix("Logo") {
            #expect(parts.allSatisfy { $0.layer === logo.layer || $0.frame.intersection(logo.frame).isEmpty })
        }
    }

    @Test(arguments: [(480, 800), (320, 480), (800, 480)], ["top", "bottom"])
    func aLabelKeepsClearOfALogoInTheOtherCorner(size: (Int, Int), edge: String) throws {
        let folder = ThemeFolder()
        try folder.draw("Image.new('RGB', (\(size.0 - 100), 60), 'red').save('logo.png')")
        let theme = try folder.theme(
            "[logo]\nimage = logo.png\nanchor = \(edge)-left\nheight = 60\n[label help]\ntext = Help desk: 0800 123 456\nanchor = \(edge)-right"
        )
        let stage = try Stage(size, theme: theme)
        try stage.play("mode update")
        let parts = Parts(of: stage.screen).all
        let logo = try #require(parts.first { $0.layer is PictureView })
        let label = try #require(parts.first { $0.name.hasPrefix("Help") })
        #expect(label.frame.intersection(logo.frame).isEmpty)
    }

    @Test func aLongWordInAListIsNoSmallerAtALargerScale() throws {
        let sizes = try [2.0, 2.7].map { scale in
            let stage = try Stage((180, 456)) { $0.scale = scale }
            try stage.play("choose Scegli --item dell’aggiornamento --item Fatto")
            return try #require(Parts(of: stage.screen).all.first { $0.name.hasPrefix("dell") }?.fontSize)
        }
        #expect(sizes[1] >= sizes[0])
    }

    @Test func labelsThatStandHigherThanTheScreenAreHidden() throws {
        let labels = ["bottom-left", "bottom", "bottom-right"].map {
            "[label \($0)]\ntext = Open day and night\\nall year\\nround\\nfor parcels\nanchor = \($0)\n"
        }
        let stage = try Stage((128, 128), theme: try ThemeFolder().theme(labels.joined()))
        try stage.play("mode update")
        #expect(Parts(of: stage.screen).all.allSatisfy { $0.frame.y >= 0 })
    }

    @Test func labelsInOneRowNeverReadAsOneText() throws {
        let theme = try ThemeFolder().theme(
            "[label a]\ntext = Serial SN-4711\nanchor = top-left\n[label b]\ntext = Firmware 4.12\nanchor = top-right")
        for width in stride(from: 200, through: 280, by: 5) {
            let stage = try Stage((width, 480), theme: theme)
            try stage.play("mode update")
            let parts = Parts(of: stage.screen).all
            let left = try #require(parts.first { $0.name.hasPrefix("Serial") })
            let right = try #require(parts.first { $0.name.hasPrefix("Firmware") })
            #expect(right.frame.x - left.frame.maxX > 6 || right.frame.y >= left.frame.maxY - 1.01, "at \(width)")
        }
    }

    @Test(arguments: [(128, 128), (160, 128), (240, 135)])
    func aSmallCardShrinksItsTextToShowItsCodeWhole(size: (Int, Int)) throws {
        var theme = Theme.default
        theme.reducesMotion = true
        let stage = try Stage(size, theme: SplashTheme(theme))
        try stage.play(#"alert Help "Scan me" --qr https://ex.co/E42"#)
        let code = try #require(Parts(of: stage.screen).all.first { $0.layer is QRCode })
        #expect(code.visible.holds(code.frame))
    }

    @Test func aButtonShrinksItsTitleBeforeItCutsIt() throws {
        let button = Button("Betriebssystemaktualisierung")
        button.frame = Rect(x: 0, y: 0, width: 170, height: 20)
        let scene = Scene(200, 40, button)
        scene.fonts = try Project.fonts()
        scene.update(at: 0)
        #expect(!button.label.isCut)
        button.frame.width = 100
        scene.update(at: 0)
        #expect(button.label.isCut)
    }
}
