import Sheen
import Testing

@testable import SheenTestSupport

/// The kiosks that people ship, each in a whole boot. `make test-full` builds the images.
struct KioskMatrixTests {
    let held = "systemd.wants=held-boot.service"

    func boot(_ options: String, of system: DebianGuest.System = .debian12, disk: String = "disk") throws -> DebianGuest
    {
        let machine = try DebianGuest(
            "initramfs-tools", of: system, disk: disk, card: system == .debian13 ? .virtio : .bochs, append: options)
        try machine.watchUntilTheSplashIsUp()
        try machine.guest.awaitShell()
        return machine
    }

    func boot(wanting units: String..., of system: DebianGuest.System = .debian12) throws -> DebianGuest {
        try boot(
            ([DebianGuest.noKiosk] + units.map { "systemd.wants=\($0).service" }).joined(separator: " "), of: system)
    }

    @Test func cageOnDebian13() throws {
        try DebianGuest("dracut", of: .debian13, card: .virtio, append: DebianGuest.cage).expectTheLifeOfACageKiosk()
    }

    @Test func aSoftRebootHasItsScreenAndEndsInTheKioskAgain() throws {
        let machine = try boot(wanting: "cage@tty1", of: .debian13)
        try machine.expectHandOver(to: "cage")
        #expect(try machine.awaitEndOfBoot() == "running")
        machine.forget()
        try machine.run("(sleep 1; systemctl soft-reboot) &")
        try machine.watch(until: .splash)
        try machine.watch(until: .kiosk)
        machine.note("soft reboot")
        // The test's shell does not outlast it. Without the reboot's screen, black would follow the kiosk.
        #expect(machine.sights.prefix(2) == [.kiosk, .splash])
        // In between, the new systemd shows its console, as in a boot with no initramfs.
        #expect(machine.sights.filter { $0 != .black }.suffix(2) == [.splash, .kiosk])
        #expect(machine.sights.count { $0 == .splash } == 2)
    }

    @Test func westonAsAUserOnTty7() throws {
        let machine = try boot(wanting: "weston-as-user")
        try machine.expectHandOver(to: "weston")
        try machine.run(
            "systemd-run -q --uid=kiosk -E WAYLAND_DISPLAY=$(ls /run/user/*/wayland-?) -E XDG_RUNTIME_DIR=/tmp kiosk-application"
        )
        try expectAWorkingKiosk(on: machine, terminal: 7)
    }

    @Test func lightDMWithXorg() throws {
        let machine = try boot("")
        try machine.expectHandOver(to: "Xorg")
        try expectAWorkingKiosk(on: machine, terminal: 7)
    }

    @Test func autologinThatStartsX() throws {
        let machine = try boot(
            DebianGuest.noKiosk + " systemd.mask=getty@tty1.service systemd.wants=autologin-kiosk@tty1.service")
        try machine.expectHandOver(to: "Xorg")
        try expectAWorkingKiosk(on: machine, terminal: 1)
    }

    @Test func autologinToAShellWhileTheSplashIsStillUp() throws {
        let machine = try boot(
            "\(DebianGuest.noKiosk) \(held) systemd.mask=getty@tty1.service systemd.wants=autologin-stranger@tty1.service"
        )
        try machine.run("until [ $(stat -c %U /dev/tty1) = stranger ]; do sleep 1; done; sleep 1")
        try machine.watch(until: .splash)
        #expect(machine.sights == [.splash])
        try machine.run("touch /run/go-on")
        try machine.watch(until: .console)
        try machine.expectInput(check: "cat /dev/vcs1")
        #expect(try machine.run("fgconsole") == "1")
        #expect(try machine.complaints() == "")
    }

    @Test func kmssinkBesideAGetty() throws {
        let machine = try boot(wanting: "video")
        try machine.expectHandOver(to: "videotestsrc0:s")
        try machine.run("systemctl restart getty@tty1")
        try expectAWorkingKiosk(on: machine, terminal: 1, input: "cat /dev/vcs1")
    }

    @Test(arguments: [("modetest", "modetest"), ("plain-video", "videotestsrc0:s"), ("qt", "qml")])
    func withNoLineInItsUnit(unit: String, program: String) throws {
        let machine = try boot(wanting: "held-boot", unit)
        // modetest's one plain colour is a grey.
        func showsThePicture() -> Bool { machine.picture![2, 2] == (unit == "modetest" ? 0xFF77_7777 : 0xFF00_C000) }
        try machine.watch(until: "the end of the splash") { machine.sights.last != .splash }
        #expect(try machine.bufferOwners() == [program])
        try machine.watch(until: "the program's picture", showsThePicture)
        machine.note("\(unit) with no line")
        // Qt puts a cleared buffer of its own on the screen before it draws, with or without a splash.
        let sights = machine.sights
        #expect(sights.count { $0 != .black || unit != "qt" } == 2, "\(sights)")
        try machine.run("touch /run/go-on")
        try machine.expectAllWell(onTerminal: 1)
        try machine.watch(until: "the same picture after the boot", showsThePicture)
        #expect(machine.sights == sights)
    }

    @Test func theWholeProgramTakesOverForAQuestionInAnotherScript() throws {
        try DebianGuest("initramfs-tools", of: .debian12, append: "\(DebianGuest.noKiosk) \(held)")
            .expectATakeover(after: "alert עדכון --timeout 2")
    }

    @Test func aProgramThatOnlyMapsTheFramebuffer() throws {
        let machine = try boot(wanting: "framebuffer")
        try machine.watch(until: .kiosk)
        #expect(machine.sights == [.splash, .kiosk])
        try machine.expectInput()
        #expect(try machine.run("sheen wait; fgconsole") == "1")
        #expect(try machine.complaints() == "")
    }

    @Test func kmssinkOnAnOverlayOfVkms() throws {
        let machine = try DebianGuest(
            "initramfs-tools", of: .debian12, card: nil, append: "\(DebianGuest.noKiosk) \(held)")
        try machine.guest.awaitShell()
        try machine.run("modprobe vkms enable_overlay=1; printf 'DRIVER=vkms\\nSIZE=width=320,height=240' >/run/video")
        try machine.run("until [ -e /sys/kernel/debug/dri/0/state ]; do sleep 0.5; done")
        try eventually("the splash", within: 120) { try machine.bufferOwners() == ["sheen"] }
        try machine.run("systemctl start video; sheen wait; touch /run/go-on; sleep 65")
        #expect(try machine.bufferOwners() == ["sheen", "videotestsrc0:s"], "the primary plane outlasts the timeout")
        try machine.run("systemctl stop video")
        try eventually("the console") { try machine.bufferOwners() == ["[fbcon]"] }
        #expect(try machine.run("while pidof -q sheen; do sleep 1; done; fgconsole") == "1")
        #expect(try machine.complaints() == "")
    }

    @Test func aSuccessorThatKeepsFailingEndsInTheConsole() throws {
        let machine = try boot(wanting: "failing")
        try machine.watch(until: .console)
        #expect(machine.sights.filter { $0 != .black } == [.splash, .console])
        // From its first start to the end of the splash, by the guest's own clock.
        let times = try machine.run(
            "for unit in failing sheen; do journalctl -q -o short-monotonic -u $unit | grep -m 1 -E 'Started failing|no program has' | tr -d '[]'; done"
        ).split(separator: "\n").compactMap { Double($0.split(separator: " ")[0]) }
        try #require(times.count == 2, "\(times)")
        #expect(times[1] - times[0] < 46, "\(times)")
        #expect(try Int(machine.run("systemctl show -P NRestarts failing"))! > 0, "\(times)")
        try machine.run("sleep 10")
        try machine.watch(until: .console)
    }

    @Test func theSplashEndsWhateverBefallsItsDaemon() throws {
        let machine = try boot(wanting: "held-boot")
        try machine.run("systemctl start sheen getty@tty1")
        let start = "systemctl start sheen; daemon=$(systemctl show -P MainPID sheen)"
        // A daemon outside the unit is replaced by it, as the initramfs's is.
        let mishaps = [
            (start, "kill -STOP $daemon"), (start, "kill -KILL $daemon"),
            ("(sheen daemon 2>/dev/null &)", "systemctl start --no-block sheen"),
        ]
        // The first is the true end of the boot. For the others, the splash is started again.
        let ends = ["touch /run/go-on; systemctl restart sheen-boot-end", "systemctl restart emergency"]
        for (end, (beginning, mishap)) in ends.flatMap({ end in mishaps.map { (end, $0) } }) {
            try machine.run("systemctl reset-failed; " + beginning)
            try machine.watch(until: .splash)
            try machine.run("\(mishap); \(end)")
            try eventually("no splash after \(mishap); \(end)", within: 90) {
                try machine.run("sleep 2; pidof sheen; systemctl is-active sheen; true") == "inactive"
            }
            try machine.watch(until: .console)
            #expect(try machine.run("fgconsole") == "1")
        }
    }

    @Test func theEmergencyShellIsSeenPastAHungDaemonThatHasNoWatchdog() throws {
        let machine = try DebianGuest("initramfs-tools", of: .debian12, append: "systemd.unit=test-shell.service")
        try machine.watchUntilTheSplashIsUp()
        try machine.guest.awaitShell()
        try machine.run(
            "echo The disk is missing >/dev/console; read _ daemon </run/sheen/sheen.sock.console; kill -STOP $daemon")
        try machine.run("systemctl start emergency.service")
        try machine.watch(until: .console)
        #expect(
            try machine.run("ls /proc/$daemon 2>/dev/null; fgconsole; grep -c 'The disk is missing' /dev/vcs1")
                == "1\n1")
    }

    @Test(arguments: [(DebianGuest.System.debian12, ""), (.debian12, "console=tty1"), (.debian13, "")])
    func aFirstBootsQuestionsAreSeenAndAnswered(system: DebianGuest.System, console: String) throws {
        let machine = try boot("\(DebianGuest.noKiosk) \(held) \(console)", of: system, disk: "first-boot-disk")
        try machine.watch(until: .console)
        var hasAnswered = false
        try eventually("the end of the questions", within: 120) {
            let screen = try machine.run("sleep 2; tr -cd ' -~' </dev/vcs; systemctl is-active systemd-firstboot; true")
            let asksForZone = screen.lowercased().contains("timezone name") && !hasAnswered
            if asksForZone { for key in ["u", "t", "c"] { try machine.guest.press("shift", key) } }
            hasAnswered = hasAnswered || asksForZone
            if screen.hasSuffix("activating") { try machine.guest.press("ret") }
            return !screen.hasSuffix("activating")
        }
        try machine.watch(until: .splash)
        #expect(try machine.run("readlink /etc/localtime").hasSuffix("UTC"))
        try machine.run("touch /run/go-on")
        try machine.watch(until: .console)
        try machine.expectAllWell(onTerminal: 1)
    }

    /// It takes input and keeps the screen, and gives that back without the console.
    private func expectAWorkingKiosk(on machine: DebianGuest, terminal: Int, input: String = "cat /tmp/typed") throws {
        try machine.expectInput(check: input)
        try machine.expectAllWell(onTerminal: terminal)
        try machine.watch(until: .kiosk)
        #expect(!machine.sights.contains(.console))
        try machine.watchEnding(by: "reboot")
        #expect(!machine.sights.contains(.console))
    }
}
