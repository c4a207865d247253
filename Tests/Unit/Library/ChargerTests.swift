import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Examples/Charger, on memory displays.
struct ChargerTests {
    @Test(arguments: [(320, 240), (800, 480), (1080, 1920)], [false, true])
    func itIsWorkedThroughByTapsAlone(size: (Int, Int), isArabic: Bool) throws {
        let folder = try ChargerFolder()
        let kiosk = try folder.kiosk(size.0, size.1)
        let screen = kiosk.screen
        func tap(_ english: String, _ arabic: String) throws { try screen.tap(isArabic ? arabic : english) }
        func look(_ step: String) throws {
            // A golden picture of a photograph is large.
            guard step != "idle" || size.0 < 1000 else { return }
            try expectGolden(kiosk.picture(), "charger-\(step)-\(size.0)x\(size.1)" + (isArabic ? "-mirrored" : ""))
        }
        try screen.tap("Settings")
        if isArabic { for label in ["Dark", "العربية"] { try screen.tap(label) } }
        try look("settings")
        try tap("Charge", "الشحن")
        try look("idle")
        try tap("Start charging", "ابدأ الشحن")
        try kiosk.waitForLastReading()
        try look("charging")
        try tap("Stop", "إيقاف")
        #expect(kiosk.labels.contains(isArabic ? "إيقاف الشحن؟" : "Stop charging?"))
        try tap("Stop", "إيقاف")
        try kiosk.wait(forText: isArabic ? "شكرًا لك" : "Thank you")
        try tap("History", "السجل")
        #expect(screen.elements.contains { $0.value == "12.4 kWh" })
        #expect(kiosk.log.problems == [])
    }

    @Test func itsSettingsOutlastARestart() throws {
        let folder = try ChargerFolder()
        let first = try folder.kiosk(480, 272)
        try first.activate("Settings", by: .twoButtons)
        try first.focus("Current")
        first.press(.enter, .down, .down, .enter)
        try first.activate("Departure", by: .twoButtons)
        try first.screen.tap("+", in: "Minute")
        try first.screen.tap("OK")
        try first.activate("Dark", by: .twoButtons)
        let second = try folder.kiosk(480, 272)
        try second.screen.tap("Settings")
        #expect(
            try ["Current", "Departure", "Dark"].map { try second.screen.find($0).value } == ["30 A", "07:35", "off"])
    }

    @Test func itSaysThatTheMeterIsMissingAndFindsItLater() throws {
        let folder = try ChargerFolder(hasMeter: false)
        let kiosk = try folder.kiosk(480, 272)
        try kiosk.screen.tap("Start charging")
        try kiosk.screen.find("The meter does not answer")
        try folder.startMeter()
        kiosk.settle()
        try kiosk.screen.tap("Start charging")
        try kiosk.waitForLastReading()
        #expect(try kiosk.screen.find("Battery").value == Words().percentage(0.31))
    }

    @Test func itImportsOnlySheenAndHasNoLayerOfItsOwn() throws {
        let source = try run("sh", "-c", "cat \"$0\"/Sources/*/*.swift", ChargerFolder.example).output
        let imports = source.components(separatedBy: "\n").filter { $0.contains("import ") }
        #expect(Set(imports) == ["import Sheen", "import ChargerScreen"])
        #expect(!source.contains("Layer") && !source.contains("weak") && !source.contains("unowned"))
    }
}
