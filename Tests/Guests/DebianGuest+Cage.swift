import Sheen
import Testing

@testable import SheenTestSupport

extension DebianGuest {
    /// From the boot to Cage, to an update that waits for the screen and back, and to the shutdown.
    func expectTheLifeOfACageKiosk() throws {
        try watchUntilTheSplashIsUp()
        try guest.awaitShell()
        try expectHandOver(to: "cage")
        try expectInput()
        try expectAllWell(onTerminal: 1)
        #expect(try run("stat -c %U /dev/tty1; loginctl show-seat -P ActiveSession seat0 | wc -w") == "kiosk\n1")

        forget()
        try run("sheen start --mode update; sleep 2; (sleep 1; systemctl stop cage@tty1) & stopper=$!")
        try watch(until: .splash)
        try run("wait $stopper")
        note("an update that waits")
        #expect(sights.filter { $0 != .black } == [.kiosk, .splash])

        forget()
        try run("systemctl start --no-block cage@tty1")
        try expectHandOver(to: "cage")
        #expect(try complaints() == "")

        try watchEnding(by: "poweroff")
        #expect(sights.prefix(2) == [.kiosk, .splash])
        #expect(!sights.contains(.console))
    }
}
