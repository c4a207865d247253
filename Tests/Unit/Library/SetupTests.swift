import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Examples/Setup, on memory displays.
struct SetupTests {
    let service = try! SetupService()

    @Test(arguments: [(320, 240), (800, 480), (1080, 1920)], [("English", "Continue"), ("العربية", "متابعة")])
    func itIsWorkedThroughByTapsAlone(size: (Int, Int), language: (name: String, next: String)) throws {
        let kiosk = try Kiosk.setup(size.0, size.1, service: service)
        let screen = PixelRect(size: kiosk.display.info.size).rect.inset(by: -0.01)
        func look(_ step: String) throws {
            // The rows of a list may be scrolled out of sight.
            for control in kiosk.shown(Control.self)
            where !(control is Button && step == "password")
                && !kiosk.shown(ScrollView.self).contains(where: { $0.contains(control) })
            {
                let frame = try kiosk.frame(of: control)
                #expect(
                    screen.contains(frame.origin) && screen.contains(Point(x: frame.maxX, y: frame.maxY)), "\(step)")
            }
            let name = "setup-\(step)-\(size.0)x\(size.1)" + (language.name == "English" ? "" : "-mirrored")
            try expectGolden(kiosk.picture(), name)
        }
        try kiosk.tap(language.name)
        try look("language")
        try kiosk.tap(language.next)
        try kiosk.wait(forText: "Warehouse")
        try kiosk.tap(language.next)
        try kiosk.tap("Warehouse")
        try look("network")
        try kiosk.tap(language.next)
        if language.name != "English" {
            // The keyboard starts in the language's own letters, and the key with its name leads to the Latin ones.
            let texts = kiosk.shown(Label.self).map(\.string)
            #expect(texts.contains("ض") && !texts.contains("q"))
            try kiosk.tap(try #require(KeyboardLayout(named: "ara")).name)
        }
        for key in "open sesame" { try kiosk.tap(String(key)) }
        try look("password")
        try kiosk.tap(try #require(kiosk.shown(Button.self).last { $0.isProminent }))
        try kiosk.wait(forText: language.name == "English" ? "All set" : "كل شيء جاهز")
        #expect(kiosk.log.problems == [])
        #expect(kiosk.application.loop.nextDeadline == nil)
    }

    @Test func itIsWorkedThroughByKeysAloneAndShowsARefusal() throws {
        let kiosk = try Kiosk.setup(480, 272, service: service)
        for label in ["Deutsch", "Weiter"] { try kiosk.activate(label, by: .keyboard) }
        try kiosk.wait(forText: "Loading bay")
        for label in ["Front desk", "Weiter"] { try kiosk.activate(label, by: .keyboard) }
        kiosk.type("wrong")
        kiosk.press(.enter)
        try kiosk.wait(forText: "That password is wrong.")
        kiosk.press(.clear)
        kiosk.type("open sesame")
        kiosk.press(.enter)
        try kiosk.wait(forText: "Fertig")
    }

    @Test func itImportsOnlySheen() throws {
        let lines = try run("sh", "-c", "cat \"$0\"/Sources/*/*.swift", SetupService.example).output.components(
            separatedBy: "\n")
        #expect(Set(lines.filter { $0.contains("import ") }) == ["import Sheen", "import SetupScreen"])
    }
}
