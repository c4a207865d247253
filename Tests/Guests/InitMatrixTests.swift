import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The static program's tarball under the other inits. `make test-full` builds the guests.
struct InitMatrixTests {
    func debian(with system: String, append: String = "") throws -> WatchedGuest {
        let files = "\(Project.root)/.build/static-\(system)"
        return WatchedGuest(
            try Guest(
                kernel: files + "/vmlinuz", initramfs: files + "/initramfs",
                DebianGuest.ownClock + [
                    "-drive", "file=\(files)/disk,if=virtio,format=raw,snapshot=on", "-device",
                    "VGA,id=card,xres=640,yres=480",
                ],
                append: "root=/dev/vda ro \(DebianGuest.quickly) \(Guest.redConsole) " + append))
    }

    @Test func busyBoxOnTheARMBoard() throws {
        let drivers = "vexpress_regulator,i2c_versatile,sii902x,display_connector,pl111_drm"
        let machine = WatchedGuest(
            try Guest.armBoard(
                initramfs: "busybox",
                append:
                    "console=tty1 serial=ttyAMA0 \(Guest.redConsole) rdinit=/with-drivers drivers=\(drivers) next=/usr/bin/sheen"
            ))
        try machine.guest.awaitShell()
        try machine.expectRisingBar()
        try machine.expectHandOverToTheKiosk()
        try machine.expectLastScreen("shutdown", after: "poweroff")
    }

    @Test(arguments: [
        ("sysv", "", "poweroff", "shutdown"), ("sysv", "init=/usr/bin/sheen", "reboot", "reboot"),
        ("openrc", "", "reboot", "reboot"), ("openrc", "init=/usr/bin/sheen", "poweroff", "shutdown"),
    ])
    func debianWithoutSystemd(system: String, append: String, command: String, mode: String) throws {
        let machine = try debian(with: system, append: append)
        try machine.watchUntilTheSplashIsUp()
        try machine.guest.awaitShell()
        try machine.expectRisingBar()
        #expect(machine.sights == [.splash])
        try machine.expectHandOverToTheKiosk()
        try machine.expectLastScreen(mode, after: command)
    }

    @Test func systemdCarriesOnFromTheSplashAndTheBarFollowsItsUnits() throws {
        let machine = try DebianGuest(
            "initramfs", of: .withTarball, append: "init=/usr/bin/sheen systemd.wants=held-boot.service")
        try machine.watchUntilTheSplashIsUp()
        try machine.guest.awaitShell()
        try machine.watch(until: "a unit in the details") {
            try machine.run("cat /run/sheen/sheen.sock.state; true").contains("systemd-udevd.service")
        }
        try machine.watch(until: "a bar past the first tenth") { try machine.guest.status()["progress"].number! > 20 }
        let length = machine.fills.last!
        try machine.watch(until: "a longer bar") { machine.fills.last! > length + 10 }
        #expect(machine.sights == [.splash])

        try machine.run("touch /run/go-on")
        try machine.watch(until: .console)
        try machine.expectAllWell(onTerminal: 1)
        #expect(try machine.run("cat /var/lib/sheen/boot-timing").contains("seconds"))
    }
}
