import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Examples/Charger as one static program, on a real arm64 kernel. A twin in memory says where to tap and what must show.
struct ARMChargerTests {
    static let arabicFonts = ["Regular", "Bold"].map { "/usr/share/fonts/truetype/noto/NotoSansArabic-\($0).ttf" }

    /// The guest's fonts, for the twin.
    let fonts = try! TemporaryDirectory()

    func boot(with folder: ChargerFolder) throws -> Guest {
        let inter = ["Regular", "Bold"].map { "/usr/share/fonts/opentype/inter/Inter-\($0).otf" }
        _ = try Program(["cp"] + inter + Self.arabicFonts + [fonts.path]).finish()
        let guest = try Guest.arm64WithTouchscreen(
            running: Project.binary("Charger-static", for: "arm64"),
            with: Self.arabicFonts
                + ["dawn.jpg", "noon.jpg", "dusk.jpg", "meter"].map { ChargerFolder.example + "/" + $0 },
            packedIn: folder.directory)
        try guest.run("mv /NotoSans* /usr/share/fonts")
        let meter =
            ChargerFolder.meterSettings.joined(separator: " ") + " socat UNIX-LISTEN:meter.sock,fork EXEC:./meter"
        try guest.run("\(meter) & until [ -S meter.sock ]; do sleep 0.1; done")
        try guest.run("date -s '2030-01-01 09:41:00' >/dev/null; /Charger-static 2>/tmp/log &")
        return guest
    }

    @Test func itIsDrivenByTouchInBothLanguages() throws {
        let folder = try ChargerFolder()
        let guest = try boot(with: folder)
        let twin = try folder.kiosk(800, 480, fonts: fonts.path)

        /// The clock differs, and so may the idle screen's photograph, so this compares only the pixels of one element.
        func expectTwinsPicture(of label: String) throws {
            let (area, expected) = (try twin.frame(of: label), twin.picture())
            func isAlike() throws -> Bool {
                let shown = try guest.screendump()
                return (Int(area.y)..<Int(area.maxY)).allSatisfy { y in
                    (Int(area.x)..<Int(area.maxX)).allSatisfy { shown[$0, y] == expected[$0, y] }
                }
            }
            do { try eventually(label, within: 60, isAlike) } catch {
                throw Failure(
                    "\(error): see \(try guest.screendump().saveAsFailure("guest-charger")); \(try guest.problems())")
            }
        }
        func tap(_ label: String) throws {
            try expectTwinsPicture(of: label)
            // A second tap that comes at once, or as a dialog appears, would be ignored.
            try guest.run("sleep 0.4")
            let point = try twin.frame(of: label).center
            try guest.stroke([Point(x: point.x / 800, y: point.y / 480)])
            twin.tap(point)
        }

        // The button's corners show the blurred photograph, which the guest turns every 20 seconds.
        try tap("Start charging")
        try twin.waitForLastReading()
        for label in ["Battery", "Power"] { try expectTwinsPicture(of: label) }
        for label in ["Settings", "Dark", "العربية", "الشحن"] { try tap(label) }
        try expectTwinsPicture(of: "القدرة")
        for _ in 0..<2 { try tap("إيقاف") }
        try twin.wait(forText: "شكرًا لك")
        try tap("الإعدادات")
        try expectTwinsPicture(of: "اللغة")
        #expect(try guest.run("grep look settings") == "look 0 1")
        #expect(try guest.problems() == "")
    }
}
