import Sheen
import SheenModel
import Testing

@testable import SheenTestSupport
@testable import SheenValues
@testable import SheenWidgets

struct LanguageTests {
    static let shipped = "ar de es fr it ja ko nl pl pt ru tr zh zh-tw".pieces(separatedBy: " ")

    func words(_ code: String) -> Words {
        var words = Words()
        words.setLanguage(Language(code)!)
        return words
    }

    @Test(arguments: shipped)
    func everyWordIsTranslatedAndCanBeDrawn(code: String) throws {
        let text = try #require(Translation.all.first { $0.code == code }).text
        let file = INIFile(bytes: Array(text.utf8))
        let sameEverywhere: [Words.Key] = [.countdown, .letters, .symbols]
        #expect(
            Set(file.entries.map(\.key))
                == Set(Words.Key.allCases.filter { !sameEverywhere.contains($0) }.map(\.rawValue)))
        #expect(file.strayLines.isEmpty)
        let words = words(code)
        for key in [Words.Key.percent, .minutesLeft, .hoursLeft] {
            #expect(words[key, 42].contains("42") && !words[key, 42].contains("|"))
        }
        let keys = KeyboardLayout(named: code).map { ($0.lower + $0.upper).joined() + $0.name } ?? ""
        #expect(try FontFamily.system().missingCharacters(in: words.all + keys) == [])
    }

    @Test(arguments: [
        ("ru", 21, "минута."), ("ru", 3, "минуты."), ("ru", 11, "минут."), ("ru", 12, "минут."), ("ru", 100, "минут."),
        ("pl", 22, "minuty."), ("pl", 21, "minut."), ("pl", 13, "minut."), ("de", 2, "Minuten."),
        ("ar", 2, "دقيقتين."), ("ar", 10, "دقائق."), ("ar", 11, "دقيقة."), ("ja", 5, "約5分です。"),
    ])
    func minutesHaveTheirPluralForm(code: String, number: Int, ending: String) {
        #expect(words(code)[.minutesLeft, number].hasSuffix(ending))
    }

    @Test(arguments: [
        ("de", "de"), ("DE_at.UTF-8@euro", "de"), ("pt-BR", "pt"), ("zh_CN", "zh"), ("zh-Hant", "zh-tw"),
        ("zh_HK", "zh-tw"),
        ("C.UTF-8", "en"), ("en_GB", "en"),
    ])
    func aLocaleFindsItsLanguage(given: String, code: String) throws {
        let stage = try Stage((320, 240))
        try stage.play("language fr", "language " + given)
        #expect(stage.texts.first == words(code)[.boot])
        #expect(try stage.restarted().status["language"].string == code)
    }

    @Test func aThemesWordsForALanguageWinOverItsOthersAndThoseOverSheens() throws {
        let file = "[words]\nboot = Ahoy\nok = Aye\n[words de]\nboot = Moin\n[Words sv_SE]\ncancel = Avbryt\n"
        let stage = try Stage((320, 240), theme: ThemeFolder().theme(file))
        try stage.play("language de", "ask Name")
        #expect(stage.status["title"].string == "Moin")
        #expect(stage.buttons == ["Abbrechen", "Aye"])
        try stage.play("language sv-SE")
        #expect(stage.buttons == ["Avbryt", "Aye"])
        #expect(try stage.send("language fi").line?.contains("no words for fi; choose en, ar, de") == true)
        try stage.play("language de", "theme classic")
        #expect(stage.buttons == ["Abbrechen", "OK"])
    }

    @Test func arabicMirrorsTheScreenItsKeysAndWhereStatusSaysThatButtonsAre() throws {
        let stage = try Stage((480, 300)) { $0.showsKeyboard = true }
        try stage.play("language ar", "progress 30")
        let bar = try #require(stage.screen.content.descendants.first { $0 is ProgressBar })
        #expect(try #require(stage.screen.pixelFrame(of: bar.sublayers[1])).x > 240)

        let question = "alert A --button Back --button Erase --destructive 2"
        let tapped = try stage.send(question)
        try stage.play("sync")
        #expect(try stage.status.button("Erase").x < stage.status.button("Back").x)
        try stage.tap("Erase")
        #expect(tapped.line?.contains("Erase") == true)

        let typed = try stage.send("ask Name")
        try stage.play("sync")
        #expect(try stage.status.button("1").x < stage.status.button("0").x)
        for key in ["س", "1", "موافق"] { try stage.tap(key) }
        #expect(typed.line == #"ok {"text":"س1"}"#)
    }

    @Test(arguments: [("ar", "سلام", true), ("ar", "hello", false), ("en", "سلام", true), ("en", "hello", false)])
    func theCaretStandsWhereTheTextGoesOn(language: String, text: String, isAtLeft: Bool) throws {
        let stage = try Stage((480, 300)) { $0.fontDirectory = "/usr/share/fonts" }
        try stage.play("language " + language, "ask Name", "type " + text)
        let field = try #require(stage.screen.scene.root.descendants.first { $0 is TextLine } as? TextLine)
        let caret = try #require(stage.screen.pixelFrame(of: field.caret))
        let letters = try #require(Parts(of: stage.screen).all.first { ($0.layer as? Label)?.string == text }).frame
        #expect(abs(caret.center.x - (isAtLeft ? letters.x : letters.maxX)) < 4)
    }
}
