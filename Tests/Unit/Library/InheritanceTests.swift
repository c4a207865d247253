import Sheen
import Testing

@testable import SheenTestSupport

/// Themes, languages and keyboards that are handed down, and that change while a screen shows.
struct InheritanceTests {
    /// Every kind of widget, in a page that is taller than its screen.
    struct Sampler {
        let list = ListView((1...30).map { .init("Row \($0)") })
        let field = TextField("Lobby")
        let page: ScrollView

        init() {
            let bar = ProgressBar()
            bar.shimmers = false
            bar.setValue(0.4)
            let widgets: [Layer] = [
                Label("Heading"), Button("Go") {}, Toggle(isOn: true), Slider(value: 0.3), bar, RingGauge(), field,
                list.sized(height: 140),
            ]
            page = ScrollView(Stack(.vertical, spacing: 6, padding: Insets(all: 8), widgets))
        }
    }

    static let overlays = ["none", "alert", "prompt", "sheet"]

    func kiosk(showing overlay: String, theme: Theme, language: String) throws -> Kiosk {
        let kiosk = try Kiosk(480, 640, page: Sampler().page, hasKeyboard: true) {
            ($0.scale, $0.fontDirectory) = (1, "/usr/share/fonts")
        }
        (kiosk.application.theme, kiosk.application.language) = (theme, Language(language))
        if overlay == "alert" { kiosk.screen.present(Alert("Restart?", message: "It takes a minute.")) }
        if overlay == "prompt" { kiosk.screen.present(Prompt("Name")) }
        if overlay == "sheet" { kiosk.screen.present(Sheet(content: Stack(.vertical, [Label("Text"), Toggle()]))) }
        kiosk.settle()
        return kiosk
    }

    @Test(arguments: overlays, ["de", "ar"])
    func aChangeGivesThePictureThatAFreshScreenHas(overlay: String, language: String) throws {
        let changed = try kiosk(showing: overlay, theme: .classic, language: "en")
        let before = changed.picture()
        (changed.application.theme, changed.application.language) = (.light, Language(language))
        let fresh = try kiosk(showing: overlay, theme: .light, language: language).picture()
        #expect(before != fresh)
        if changed.picture() != fresh {
            let paths = [try changed.picture().saveAsFailure("inherited-a"), try fresh.saveAsFailure("inherited-b")]
            Issue.record("\(paths) differ")
        }
    }

    @Test func aChangeKeepsTheLayersTheScrollPositionAndTheFocus() throws {
        let sampler = Sampler()
        let kiosk = try Kiosk(400, 200, page: sampler.page)
        kiosk.screen.focusedControl = sampler.field
        kiosk.settle()
        sampler.page.scroll(to: 70, animated: false)
        kiosk.settle()
        (kiosk.application.theme, kiosk.application.language) = (.light, Language("fr"))
        kiosk.settle()
        #expect(kiosk.screen.page === sampler.page)
        #expect(sampler.page.offset == 70)
        #expect(kiosk.screen.focusedControl === sampler.field)
    }

    @Test func theNearestThemeWins() throws {
        let (own, plain, inSidebar) = (Button("A", theme: .classic) {}, Button("B") {}, Button("C") {})
        let sidebar = Stack(.vertical, [inSidebar])
        sidebar.environment.theme = .mono
        let kiosk = try Kiosk(page: Stack(.vertical, [own, plain, sidebar]))
        kiosk.application.theme = .light
        kiosk.settle()
        #expect([own.theme, plain.theme, inSidebar.theme] == [.classic, .light, .mono])

        sidebar.environment.theme = nil
        kiosk.settle()
        #expect(inSidebar.theme == .light)
    }

    @Test func aColourThatTheProgramHasSetOutlastsAChangeOfTheme() throws {
        let (red, plain) = (RingGauge(), RingGauge())
        red.color = Color(hex: 0xFF0000)
        let kiosk = try Kiosk(page: Stack(.horizontal, [red, plain]))
        kiosk.application.theme = .classic
        kiosk.settle()
        #expect(red.color == Color(hex: 0xFF0000))
        #expect(plain.color == Theme.classic.bar.color)
    }

    @Test func theKeyboardChangesWhileItShows() throws {
        let field = TextField()
        let kiosk = try Kiosk(800, 480, page: Stack(.vertical, [field]), hasKeyboard: true)
        try kiosk.tap(field)
        func shows(_ text: String) -> Bool { kiosk.shown(Label.self).contains { $0.string == text } }
        #expect(shows("Cancel") && !shows("ü"))

        kiosk.application.language = Language("de")
        #expect(shows("Abbrechen") && shows("ü"))
        kiosk.application.environment.keyboardLayout = .us
        #expect(shows("Abbrechen") && !shows("ü"))
        field.environment.showsKeyboard = false
        kiosk.settle()
        #expect(!shows("Abbrechen"))
    }

    @Test func theDaemonsLogStaysWhereItWasScrolledTo() throws {
        let stage = try Stage((480, 400))
        try stage.play(
            (1...200).map { "log line \($0)" } + ["sheet Log --log --detent large", "key home", "key pagedown"])
        let sheet = try #require(stage.screen.presenter.sheets.first)
        let scroll = try #require(sheet.descendants.lazy.compactMap { $0 as? ScrollView }.first)
        let offset = scroll.offset
        try stage.play("language de", "theme light")
        #expect(stage.screen.presenter.sheets.first === sheet)
        #expect(offset > 0 && offset < scroll.offsets.upperBound)
        #expect(scroll.offset == offset)
    }
}
