import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Whole boots of Debian with systemd, in which Plymouth is installed too. `make test-boot` builds the images.
struct BootTests {
    let passphrase = ["Shift", "T", "a", "p", "9", "#+=", "!"]

    @Test func thePackageIsCleanAndLeavesNothingBehind() throws {
        #expect(
            try run(
                "bash", "-c",
                "lintian --allow-root --display-level '=error' \(Project.root)/dist/sheen*_{amd64,all}.deb",
                within: 200
            ).output == "")
        #expect(try String(utf8: Files.read(DebianGuest.files + "/left-by-purge", limit: 1 << 20)) == "")
        let machine = try DebianGuest("purged-initramfs", disk: "purged-disk", append: DebianGuest.noKiosk)
        try machine.guest.awaitShell()
        #expect(try machine.awaitEndOfBoot() == "running")
        try machine.watch(until: .console)
    }

    @Test(arguments: [("initramfs-tools", "Later"), ("dracut", "Restart now")])
    func fromTheInitramfsToTheKioskAndThroughAnUpdate(initramfs: String, choice: String) throws {
        let machine = try DebianGuest(initramfs)
        try machine.watchUntilTheSplashIsUp()
        try machine.watch(until: .kiosk)
        #expect(
            machine.sights == [.splash, .kiosk], "no black frame and no console, across switch-root and the hand-over")
        #expect(machine.fills == machine.fills.sorted(), "\(machine.fills)")
        #expect(Set(machine.fills).count > 10, "\(machine.fills)")
        #expect(machine.fills.last! > machine.fills[0] + 100, "\(machine.fills)")

        try machine.guest.awaitShell()
        #expect(try machine.awaitEndOfBoot() == "running")
        try machine.expectNoComplaints()
        #expect(
            try machine.run("journalctl -q -b | grep -c 'sheen.*showing on'") == "1", "one daemon has served the boot")
        #expect(try machine.run("systemd-analyze verify --man=no /usr/lib/systemd/system/sheen*") == "")
        #expect(
            try machine.run("/usr/lib/sheen/initramfs-modules").split(separator: "\n").filter {
                ["bochs", "evdev", "virtio_input"].contains($0)
            }.count == 3)
        #expect(
            try machine.run(
                "sleep 1; sheen message Late 2>/dev/null; echo $?; pidof sheen plymouthd; cut -c 1-13 /var/lib/sheen/boot-timing"
            ) == "3\n{\"version\":1,")

        machine.forget()
        try machine.run("update.sh >/tmp/update 2>&1 &")
        try machine.watch(until: .dialog)
        #expect(
            try machine.run(
                "sheen sync; for user in sender stranger; do su $user -c 'sheen log Hello' 2>/dev/null; echo $?; done")
                == "0\n1")
        // The tick of the success moves the bar off the row that is measured.
        let fills = machine.fills.reversed().drop { $0 == 0 }.reversed()
        #expect(Array(fills) == fills.sorted())
        #expect(Set(machine.fills).count > 5)
        let button = try machine.guest.status().button(choice)
        try machine.guest.stroke([Point(x: button.x / 640, y: button.y / 480)])
        if choice == "Later" {
            try machine.watch(until: .kiosk)
            #expect(machine.sights.filter { $0 != .splash } == [.kiosk, .dialog, .kiosk], "\(machine.sights)")
            let complaints = try machine.complaints() + machine.run("cat /tmp/update")
            #expect(complaints == "")
            machine.forget()
            try machine.run("(sleep 1; systemctl poweroff) &")
        }
        let ending = try Stage((640, 480))
        try ending.play("mode " + (choice == "Later" ? "shutdown" : "reboot"))
        let title = PixelRect(x: 0, y: 180, width: 640, height: 60)
        try machine.watch(until: "the last screen") {
            try machine.sights.last == .splash
                && machine.picture!.cropped(to: title) == ending.picture().cropped(to: title)
        }
        try machine.watch(until: "the end") { try machine.guest.hasStopped() }
        #expect(!machine.sights.contains(.console), "\(machine.sights)")
    }

    @Test func cageAsAUserTakesTheScreenAndGivesItBack() throws {
        try DebianGuest("initramfs-tools", card: .virtio, append: DebianGuest.cage).expectTheLifeOfACageKiosk()
    }

    @Test func aVolumeIsUnlockedByTapsAloneAtTheSecondTry() throws {
        let machine = try DebianGuest("dracut", append: DebianGuest.volume)
        try machine.watchUntilTheSplashIsUp()
        try machine.answerByTapping(["n", "o"])
        try machine.guest.awaitShell()
        try machine.run(
            "until journalctl -q -b | grep -q 'Passphrase incorrect'; do sleep 1; done; sleep 1; sheen sync")
        try machine.awaitRetry()
        let cancelled = try machine.guest.status()["overlays"].elements.first?["id"]
        try machine.cancelPrompt()
        try eventually("a new prompt") {
            try machine.guest.status()["overlays"].elements.contains { $0["id"] != cancelled }
        }
        try machine.answerByTapping(passphrase)
        try machine.watch(until: .kiosk)
        #expect(try machine.run("ls /dev/mapper").contains("luks-1111"))
        try machine.expectNoComplaints()
        #expect(!machine.sights.contains(.console), "\(machine.sights)")
        #expect(!machine.sights.contains(.black), "\(machine.sights)")
    }

    @Test func underInitramfsToolsThePromptItsRetryAndThePanicShellAreSeen() throws {
        let machine = try DebianGuest("encrypted-initramfs-tools", append: "break=bottom")
        try machine.answerByTapping(["n", "o"])
        try machine.awaitRetry()
        try machine.cancelPrompt()
        try machine.answerByTapping(passphrase)
        try machine.watch(until: .console)
        // The shell is there to type in, and only the right passphrase gets the boot this far.
        for key in ["e", "x", "i", "t", "ret"] { try machine.guest.press(key) }
        try machine.guest.awaitShell()
        #expect(try machine.run("ls /dev/mapper").contains("data"))
    }

    @Test(arguments: [("dracut", "disk"), ("encrypted-drop-in", "drop-in-disk")])
    func aMachineWithNoInputIsUnlockedOnItsSerialLine(initramfs: String, disk: String) throws {
        let options = ["8250.nr_uarts=2 console=ttyS1 console=tty1", initramfs == "dracut" ? DebianGuest.volume : ""]
        let machine = try DebianGuest(initramfs, disk: disk, hasInput: false, append: options.joined(separator: " "))
        let line = try Wire(to: machine.guest.directory.path + "/console")
        var heard: [UInt8] = []
        func listen() throws -> String {
            while let bytes = try line.socket.read(upTo: 4096), !bytes.isEmpty { heard += bytes }
            return String(utf8: heard)
        }
        try machine.watch(until: "the question on both") {
            try listen().includes("Please ") && machine.sights.last == .dialog
        }
        try line.send("Tap9!\r".utf8)
        try machine.watch(until: "the kiosk") { try !listen().isEmpty && machine.sights.last == .kiosk }
        try machine.guest.awaitShell()
        #expect(try machine.run("ls /dev/mapper").contains(initramfs == "dracut" ? "luks-1111" : "data"))
        #expect(try !listen().includes("Tap9!"))
    }

    @Test func noKeyEndsAnUpdateAndItsScriptsEndGivesThemBack() throws {
        let machine = try DebianGuest(
            "initramfs-tools", append: "systemd.wants=after-splash.service " + DebianGuest.noKiosk)
        try machine.guest.awaitShell()
        #expect(try machine.awaitEndOfBoot() == "running")
        #expect(
            try machine.run(
                "systemctl is-active after-splash sheen-quit; journalctl -q -b | grep -c 'ordering cycle'; true")
                == "active\nactive\n0", "a unit may be ordered after sheen-quit.service")

        // With its target masked, Ctrl-Alt-Del leaves a line in the journal, and the machine stays up.
        try machine.run(
            """
            systemctl mask --runtime ctrl-alt-del.target; mkfifo /tmp/go; \
            echo 'sheen start; sheen mode update --watch $$; sheen run --format percent -- download; read x </tmp/go; exit 3' >/tmp/script; \
            sh /tmp/script >/dev/null & until sheen status 2>/dev/null | grep -q '"progress":100'; do sleep 0.5; done
            """)
        func signsOfKeys() throws -> String {
            try machine.run("sleep 3; journalctl -q -b | grep -ci -e 'enqueue.*ctrl-alt-del' -e 'power key'; true")
        }
        try machine.guest.press("ctrl", "alt", "delete")
        try machine.guest.press("ctrl", "alt", "f2")
        try machine.guest.command("system_powerdown")
        #expect(try signsOfKeys() == "0")
        try machine.watch(until: .splash)
        #expect(
            try machine.run(
                "awk '/^Size/ { size = $2 } /^Rss/ && size > 1000 { print size - $2; exit }' /proc/$(systemctl show -P MainPID sheen)/smaps"
            ) == "0", "all of the program's code is in memory, so the update may overwrite its disk")

        // The bar is full, so only the script's exit status tells that it has failed.
        try machine.run("echo >/tmp/go; until sheen status | grep -q '\"failed\":true'; do sleep 0.5; done")
        try machine.guest.press("ctrl", "alt", "delete")
        #expect(try signsOfKeys() == "1")
        try machine.guest.command("system_powerdown")
        try machine.watch(until: "the end") { try machine.guest.hasStopped() }
    }

    @Test func aCrashedOrHungDaemonComesBackAndTheBootEndsOnAReadOnlyRoot() throws {
        let machine = try DebianGuest(
            "initramfs-tools", append: "ro systemd.wants=held-boot.service " + DebianGuest.noKiosk)
        try machine.guest.awaitShell()
        try machine.run("systemctl start getty@tty1.service sheen.service; sheen title Kept; sleep 1")
        try machine.expectAConfinedService(from: .initramfs)
        for signal in ["KILL", "STOP"] {
            let before = try machine.guest.status()
            // The state is saved a quarter of a second after it changes, and the boot is still moving the bar.
            try eventually("a saved state with that bar") {
                let saved = JSON(parsing: try machine.run("cat /run/sheen/sheen.sock.state").utf8)
                return try #require(saved?["state"]["progress"]["reported"].number) * 100 >= before["progress"].number!
                    - 0.001
            }
            try machine.run(
                "old=$(systemctl show -P MainPID sheen); kill -\(signal) $old; while [ -d /proc/$old ] || ! sheen sync 2>/dev/null; do sleep 1; done"
            )
            let after = try machine.guest.status()
            #expect(after["title"].string == "Kept")
            #expect(after["progress"].number! >= before["progress"].number! - 0.001)
            #expect(before["progress"].number! > 10)
            try machine.watch(until: .splash)
        }
        try machine.expectAConfinedService(from: .realRoot)
        #expect(
            try machine.run("grep -c 'getty@tty1.service' /run/sheen/sheen.sock.state") == "1",
            "unit names go to the details")

        try machine.run(
            "sheen alert Open --detach; touch /run/go-on; until systemctl -q is-active sheen-boot-end; do sleep 0.5; done"
        )
        try machine.watch(until: .dialog)
        try machine.run("sheen dismiss; sheen wait")
        try machine.watch(until: .console)
        #expect(
            try machine.run(
                "fgconsole; findmnt -no OPTIONS / | cut -c 1-2; systemctl is-active sheen-boot-progress getty@tty1; true"
            ) == "1\nro\ninactive\nactive")
    }

    @Test(arguments: [("drop-in", "packed-1.pixels"), ("dracut", "theme.ini")])
    func theHooksCarryTheThemePacked(initramfs: String, file: String) throws {
        let names = String(utf8: try Files.read(DebianGuest.files + "/\(initramfs)-contents", limit: 1 << 20))
        #expect(names.contains("usr/share/sheen/packed/" + file))
        #expect(!names.contains("logo.png"))
    }

    @Test(arguments: ["drop-in", "dracut"])
    func theHooksTakeTheProgramThatNeedsNoLibraries(initramfs: String) throws {
        let names = String(utf8: try Files.read(DebianGuest.files + "/\(initramfs)-contents", limit: 1 << 20))
        #expect(names.contains("usr/bin/sheen\n") && !names.contains("libfreetype"))
        // Every boot unpacks the program, so it must not grow unnoticed.
        #expect(try Files.read(Project.root + "/dist/x86_64/sheen-initramfs", limit: 1 << 23).count < 3_250_000)
    }

    @Test func dracutGetsAllThatShapingNeeds() throws {
        let names = String(utf8: try Files.read(DebianGuest.files + "/arabic-contents", limit: 1 << 20))
        #expect(!names.contains("libdrm"), "the program is the lean one")
        for library in ["libharfbuzz", "libfribidi", "libfreetype", "libgraphite2"] {
            #expect(names.contains(library + ".so"), "\(library)")
        }
    }

    @Test func inPlymouthsPlaceItServesCryptsetupAndSystemdAndGivesWayToTheRescueShell() throws {
        let machine = try DebianGuest(
            "encrypted-drop-in", disk: "drop-in-disk",
            append: "systemd.wants=held-boot.service systemd.mask=sheen-quit.service " + DebianGuest.noKiosk)
        try machine.answerByTapping(passphrase)
        try machine.watch(until: "the theme's logo") { machine.picture!.plane.row(100).contains(0xFFFF_9A2E) }
        try machine.guest.awaitShell()
        #expect(try machine.run("ls /dev/mapper").contains("data"))
        #expect(
            try machine.run("systemctl start plymouth-start; until sheen status 2>/dev/null; do sleep 1; done")
                .contains("data: set up successfully"),
            "cryptsetup has talked to Plymouth's socket")
        #expect(
            try machine.run("plymouth --ping; cat /run/plymouth/pid") == machine.run("systemctl show -P MainPID sheen"))
        #expect(try machine.run("su sender -c 'plymouth --ping'; echo $?") == "1", "it is for root alone")

        // With both of systemd's ways open, a request still makes one prompt.
        try machine.run("systemd-tty-ask-password-agent --watch --plymouth >/dev/null 2>&1 & agent=$!")
        // The boot may not have emptied /tmp yet, so the answers go to /run.
        for word in ["one", "two"] {
            try machine.run(
                "systemd-ask-password --no-tty Key >/run/key & asker=$!; until sheen status | grep -q prompt; do sleep 0.3; done; sleep 3"
            )
            let status = try machine.guest.status()
            #expect(status["overlays"].elements.count == 1)
            #expect(status["waiting"].integer == 0)
            #expect(try machine.run("sheen type \(word); sheen key enter; wait $asker; cat /run/key") == word)
            #expect(try machine.run("sheen sync; sheen status").contains(#""overlays":[]"#))
        }
        #expect(
            try machine.run("kill $agent; systemd-analyze verify --man=no /lib/systemd/system/plymouth*.service") == "")

        // Without Sheen's own units, it is `plymouth --wait quit` that frees the console.
        try machine.run(
            "rm /lib/systemd/system/rescue.service.d/sheen.conf; systemctl daemon-reload; systemctl start --no-block rescue.service"
        )
        try machine.watch(until: .console)
        let leftOver = try machine.run("while pidof sheen >/dev/null; do sleep 0.2; done; ls /run/plymouth; fgconsole")
        let complaints = try machine.complaints()
        #expect(leftOver == "1", "\(leftOver) \(complaints)")
        #expect(complaints == "", "\(leftOver) \(complaints)")
    }

    @Test func onlyTheGroupMayReportAndOnlyRootMayTouchSecretsAndFiles() throws {
        let machine = try DebianGuest(
            "initramfs-tools", append: "systemd.wants=held-boot.service " + DebianGuest.noKiosk)
        try machine.guest.awaitShell()
        try machine.run("systemctl start sheen.service; until sheen status >/dev/null 2>&1; do sleep 1; done")
        try machine.run(
            "sheen ask Key --secret --id key >/dev/null & until sheen status | grep -q prompt; do sleep 0.3; done")
        try machine.run("sheen type hunter2 && sheen alert Q --id q --detach")
        func attempt(_ line: String, as user: String) throws -> String {
            try machine.run("su \(user) -c '\(line)' 2>&1; true")
        }

        #expect(try attempt("sheen status", as: "stranger").contains("Permission denied"))
        #expect(try attempt("sheen message Hello; sheen theme classic", as: "sender") == "")
        try machine.expectAConfinedService(from: .initramfs)
        let status = try attempt("sheen status", as: "sender")
        #expect(status.contains("Hello"))
        #expect(status.contains("prompt"))
        #expect(!status.contains("hunter2"))
        for line in [
            "type x", "key enter", "tap 1 1", "drag 1 1 2 2", "ask Key --id key", "screenshot -", "theme /etc/shadow",
            "theme ../x",
        ] {
            #expect(try attempt("sheen " + line, as: "sender").contains("only root"), "\(line)")
        }
        for line in ["answer q", "dismiss --id key", "dismiss --all", "alert Mine --id q"] {
            #expect(try attempt("sheen " + line, as: "sender").contains("opened by another user"), "\(line)")
        }
        #expect(
            try attempt("cat /run/sheen/sheen.sock.state; touch /run/sheen/x", as: "sender").split(
                separator: "Permission denied"
            ).count == 2)
        #expect(
            try machine.run(
                "stat -c %a /run/sheen/sheen.sock.replace; grep -c hunter2 /run/sheen/sheen.sock.state; true")
                == "600\n0")
    }

    @Test func theWholeProgramTakesOverForAThemeAndNoClientNotices() throws {
        try DebianGuest("dracut", append: "systemd.wants=held-boot.service " + DebianGuest.noKiosk)
            .expectATakeover(after: "theme harbour")
    }

    @Test func theEmergencyShellIsSeen() throws {
        let machine = try DebianGuest("initramfs-tools", append: "systemd.unit=emergency.target")
        try machine.watch(until: .splash)
        try machine.watch(until: .console)
        try machine.guest.awaitShell()
        #expect(
            try machine.run("sheen wait; until systemctl -q is-active emergency; do sleep 0.5; done; fgconsole") == "1")
    }

    @Test(arguments: [("", false), ("nosplash", true)])
    func aBootWithNoDisplayOrNoSplashEndsWell(append: String, hasDisplay: Bool) throws {
        let machine = try DebianGuest(
            "initramfs-tools", card: hasDisplay ? .bochs : nil, append: append + " " + DebianGuest.noKiosk)
        try machine.guest.awaitShell()
        #expect(try machine.awaitEndOfBoot() == "running")
        try machine.expectNoComplaints()
        #expect(try machine.run("sleep 1; pidof sheen; true") == "")
        // What systemd logs before the journal runs is filed under no unit, so this goes by the text.
        let starts = try machine.run("journalctl -q -b | grep -c 'Started sheen.service'; true")
        #expect(starts == (hasDisplay ? "0" : "1"))
    }
}
