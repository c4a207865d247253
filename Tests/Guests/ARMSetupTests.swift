import Sheen
import Testing

@testable import SheenTestSupport

/// Examples/Setup as Embedded Swift, on a real arm64 kernel. A twin in memory says where to tap and what must show.
struct ARMSetupTests {
    let service = try! SetupService()

    func boot() throws -> Guest {
        let guest = try Guest.arm64WithTouchscreen(
            running: Project.binary("Setup", for: "arm64"),
            with: ["logo.png", "wifi-service"].map { SetupService.example + "/" + $0 }, packedIn: service.directory)
        try guest.run(
            "socat UNIX-LISTEN:wifi.sock,fork EXEC:./wifi-service & until [ -S wifi.sock ]; do sleep 0.1; done")
        // As from a shell at a terminal.
        try guest.run("{ /Setup </dev/console 2>/tmp/log & echo $! >/tmp/pid; wait $!; } 2>/dev/null & setup=$!")
        return guest
    }

    @Test func itIsDrivenByTouchGivesWayToTerminalsAndRestoresTheConsole() throws {
        let guest = try boot()
        // The guest has only Inter, as this twin has, so both show the Arabic name as boxes.
        let twin = try Kiosk.setup(800, 480, service: service, fonts: Project.fontDirectory)
        func expectTwinsPicture(_ step: String) throws {
            let expected = twin.picture()
            do { try eventually(step, within: 60) { try guest.screendump() == expected } } catch {
                throw Failure(
                    "\(error): see \(try guest.screendump().saveAsFailure("guest-setup")); \(try guest.problems())")
            }
        }
        func tap(_ text: String) throws {
            let point = try twin.frame(of: twin.label(text)).center
            try guest.stroke([Point(x: point.x / 800, y: point.y / 480)])
            twin.tap(point)
        }
        func expectConsole(_ terminal: String) throws {
            try eventually("the console") { try guest.screendump()[400, 400] == 0xFFAA_0000 }
            #expect(try guest.run("cat /sys/class/tty/tty0/active") == terminal)
        }

        try expectTwinsPicture("the languages, and a full gauge")
        for text in ["Deutsch", "Weiter", "Gäste", "Weiter"] {
            try twin.wait(forText: text)
            try tap(text)
            try expectTwinsPicture(text)
        }
        for key in "open sesame" { try tap(String(key)) }
        try tap("OK")
        try twin.wait(forText: "Fertig")
        try expectTwinsPicture("the end")

        try guest.run("timeout 30 chvt 2; sleep 1")
        try expectConsole("tty2")
        try guest.run("timeout 30 chvt 1")
        try expectTwinsPicture("the way back")
        #expect(try guest.run("kill $(cat /tmp/pid); wait $setup 2>/dev/null; echo $?") == "143")
        try expectConsole("tty1")
        #expect(try guest.problems().split(separator: "\n").filter { !$0.contains("some text will look wrong") } == [])

        // With no terminal as its input, it is a kiosk, which nobody can leave.
        try guest.run("/Setup 2>/dev/null & until grep -q tty63 /sys/class/tty/tty0/active; do sleep 0.2; done")
        #expect(
            try guest.run("sleep 2; timeout 3 chvt 2 2>/dev/null; cat /sys/class/tty/tty0/active").hasSuffix("tty63"))
    }
}
