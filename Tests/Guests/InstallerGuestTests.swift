import Sheen
import Testing

@testable import SheenTestSupport

/// Questions on a real kernel, with a real touchscreen and the console's real keymap.
@Suite(.serialized)
struct InstallerGuestTests {
    let guest: Guest

    init() throws {
        let devices = ["-device", "virtio-tablet-pci", "-device", "virtio-keyboard-pci"]
        guest = try Guest(.oldest, ["-device", "VGA,id=card,xres=800,yres=480,vgamem_mb=32"] + devices)
        try guest.run("load bochs virtio_pci virtio_input evdev")
        try guest.startDaemon()
    }

    func awaitQuestion(_ title: String) throws {
        try eventually(title, within: 90) { try guest.status()["overlays"].elements.last?["title"].string == title }
        try guest.run("sheen sync")
    }

    /// The status only says where things are. Each touch comes through the kernel.
    func tap(_ titles: String...) throws {
        for title in titles {
            var point = Point.zero
            try eventually("a button \(title)") {
                (try? guest.status().button(title)).map { point = $0 } != nil
            }
            try guest.stroke([Point(x: point.x / 800, y: point.y / 480)])
        }
    }

    func states() throws -> [String?] { try guest.status()["steps"].elements.map { $0["state"].string } }

    @Test func theExampleInstallsByTapsAlone() throws {
        try guest.run("sheen events >/tmp/events & installer.sh >/tmp/output 2>&1 & installer=$!")
        try awaitQuestion("Language")
        try tap("Deutsch", "OK")

        try awaitQuestion("Laufwerk wählen")
        #expect(throws: Failure.self) { try guest.status().button("Laufwerk 11") }
        try guest.stroke((0...8).map { Point(x: 0.5, y: 0.75 - 0.07 * Double($0)) })
        try guest.run("sleep 1; sheen sync")
        try tap("Laufwerk 11", "Weiter")
        try awaitQuestion("Laufwerk 11 löschen?")
        try tap("Löschen")

        try awaitQuestion("Service-PIN eingeben")
        try tap("1", "OK")
        try guest.run("until [ $(grep -c 'open.*Service-PIN' /tmp/events) = 2 ]; do sleep 0.2; done; sheen sync")
        try tap("2", "4", "6", "8", "OK")
        try awaitQuestion("WLAN-Passwort")
        try tap("Umsch", "G", "r", "ü", "äéñ", "ß", "abc", "e", "OK")

        try awaitQuestion("Das Laufwerk hat nicht geantwortet.")
        #expect(try states() == ["done", "done", "failed", "waiting"])
        #expect(try guest.status()["message"].string?.hasSuffix("Support-Code E-31") == true)
        try tap("Erneut versuchen")

        #expect(try guest.run("wait $installer; echo $?; cat /tmp/output") == "0")
        try guest.expectScreen(
            800, 480, after: ["title Installation abgeschlossen", "done Sie können jetzt ausschalten."])
        #expect(try guest.status()["done"].isTrue && states() == ["done", "done", "done", "done"])
        #expect(try guest.run("grep -c -e Grüße -e 2468 /tmp/events; true") == "0")
        // This small system has no libraries for QR codes, or for the Arabic in the list of languages.
        #expect(try guest.problems().split(separator: "\n").filter { !$0.contains(".so.") } == [])
    }

    @Test func theKeyboardFollowsTheConsolesKeymapAndCapsLockShows() throws {
        try guest.run("loadkmap </german.map; sheen ask Passphrase --secret >/tmp/answer & asker=$!")
        try awaitQuestion("Passphrase")
        let plain = try guest.screendump()
        try guest.press("caps_lock")
        try eventually("a warning") { try guest.run("sheen sync") == "" && guest.screendump() != plain }
        try guest.press("caps_lock")
        try eventually("no warning") { try guest.screendump() == plain }
        _ = try guest.status().button("Deutsch")
        try tap("ö", "OK")
        #expect(try guest.run("wait $asker; cat /tmp/answer") == "ö")

        // Sheen has no layout of its own for this one.
        try guest.run("loadkmap </polish.map; sheen ask Hasło >/tmp/answer & asker=$!")
        try awaitQuestion("Hasło")
        try guest.press("alt_r", "l")
        try tap("äéñ", "äéñ", "ł", "OK")
        #expect(try guest.run("wait $asker; cat /tmp/answer") == "łł")
    }
}
