import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// Real kernels and real drivers. A picture must equal the in-memory one exactly.
@Suite(.serialized)
struct GuestTests {
    /// `make test` runs these tests on the oldest kernel, and `make test-full` runs them again on the newest.
    let kernel: Guest.Kernel = ThisProcess.environment("SHEEN_KERNEL") == "newest" ? .newest : .oldest

    static let bochs = ["-device", "VGA,id=card,xres=800,yres=600,vgamem_mb=32"]
    let progress = ["mode update", "message On a real kernel", "progress 42"]

    func displays(of guest: Guest) throws -> [String] {
        try guest.status()["displays"].elements.map {
            "\($0["backend"].string!) \($0["width"].text)x\($0["height"].text) \($0["format"].string!)"
        }
    }

    @Test func bochsLoadedLateAndTheConsole() throws {
        let (cpu, kernels) = kernel == .oldest ? ("max", "avx2") : ("qemu64", "sse2")
        let guest = try Guest(kernel, ["-cpu", cpu] + Self.bochs)
        try guest.startDaemon()
        try guest.send(["mode update", "message On a real kernel", "progress 10", "sync"])
        #expect(try displays(of: guest) == [])
        #expect(try guest.run("sheen displays").hasPrefix("No display device"))
        try guest.run("load bochs; echo 'progress 42' | socat - UNIX:/run/sheen/sheen.sock")
        let splash = try guest.expectScreen(800, 600, after: progress)
        #expect(try guest.status()["kernels"].string == kernels)
        #expect(try guest.run("sheen displays").contains("Virtual-1: connected; uses 800x600"))

        // What was written while the console was hidden must show, so each time it has another colour.
        var isBlue = false
        func expectConsole(after line: String) throws {
            isBlue.toggle()
            try guest.run(#"printf '\033[\#(isBlue ? 44 : 42)m\033[2J' >/dev/tty1; "# + line)
            try eventually("text mode after \(line)") { try guest.run("guest-tool console-mode") == "text" }
            try eventually("the console after \(line)") {
                try guest.screendump()[400, 300] == (isBlue ? 0xFF00_00AA : 0xFF00_AA00)
            }
        }
        try expectConsole(after: "sheen mode boot; chvt 2; chvt 1")
        try guest.send(["resume"] + progress + ["release"])
        let wakeUps = "grep ^voluntary_ctxt_switches /proc/$(pidof sheen)/status"
        #expect(try guest.run("sleep 1; " + wakeUps) == guest.run("sleep 1; " + wakeUps), "nothing polls")
        try expectConsole(after: "chvt 2; chvt 1; sheen hide")
        try guest.send(["resume"] + progress)
        try expectConsole(after: "sheen hide")
        try guest.run("sheen resume")
        #expect(try guest.expectScreen(800, 600, after: progress) == splash)
        for end in [
            "sheen quit", "kill $(pidof sheen)", "kill -9 $(pidof sheen); wait; sheen restore-console --after-crash",
        ] {
            try expectConsole(after: end + "; wait")
            try guest.startDaemon("--rotate 90")
            try guest.send(progress)
            #expect(try guest.run("guest-tool console-mode") == "graphics")
        }
        try guest.expectScreen(800, 600, rotation: .clockwise, after: progress)
        #expect(try guest.problems() == "")
    }

    @Test func virtioWithASecondHeadPluggedResizedAndUnplugged() throws {
        let cpu = kernel == .oldest ? "qemu64" : "max"
        let guest = try Guest(
            kernel,
            [
                "-cpu", cpu, "-device", "virtio-gpu-pci,id=card,max_outputs=2,xres=1024,yres=600", "-vnc",
                "unix:DIRECTORY/vnc,display=card,head=1",
            ])
        try guest.run("load virtio_pci virtio_gpu")
        try guest.startDaemon()
        try guest.send(progress)
        for (width, height) in [(640, 480), (480, 800), (0, 0)] {
            try guest.setMonitor(width, height)
            let wanted = ["drm 1024x600 xrgb8888"] + (width > 0 ? ["drm \(width)x\(height) xrgb8888"] : [])
            try eventually("\(wanted), not \((try? displays(of: guest)) ?? [])") { try displays(of: guest) == wanted }
            if width > 0 { try guest.expectScreen(width, height, head: 1, after: progress) }
            try guest.expectScreen(1024, 600, after: progress)
        }
        #expect(try guest.problems() == "")
    }

    @Test(arguments: ["cirrus", "qxl"])
    func otherDrivers(driver: String) throws {
        let guest = try Guest(kernel, ["-device", "\(driver)-vga,id=card"])
        try guest.run(driver == "qxl" ? "load qxl" : "load cirrus cirrus_qemu")
        try guest.startDaemon("--mode 800x600")
        try guest.send(progress)
        try guest.expectScreen(800, 600, format: driver == "qxl" ? .xrgb8888 : .rgb565, after: progress)
        #expect(try displays(of: guest) == ["drm 800x600 \(driver == "qxl" ? "xrgb8888" : "rgb565")"])
        #expect(try guest.problems() == "")
    }

    @Test func vesafbKeepsTheConsoleOutAndGivesWayToBochs() throws {
        let (mode, format): (String, PixelFormat) = kernel == .oldest ? ("0x344", .argb8888) : ("0x317", .rgb565)
        let guest = try Guest(kernel, Self.bochs, append: "vga=" + mode)
        try guest.startDaemon()
        try guest.send(progress)
        try guest.run("sheen sync; echo '<0>Under-voltage' >/dev/kmsg; echo login: | tee /dev/tty0 >/dev/tty1; sleep 2")
        try guest.expectScreen(1024, 768, format: format, after: progress)
        #expect(try displays(of: guest) == ["fbdev 1024x768 \(format.name)"])
        try guest.run("sheen progress 80 --duration 3; load bochs")
        try guest.expectScreen(800, 600, after: progress + ["progress 80"])
        #expect(try displays(of: guest) == ["drm 800x600 xrgb8888"])
        #expect(try guest.problems() == "")
    }

    @Test func efifb() throws {
        let firmware = [
            "readonly=on,file=/usr/share/OVMF/OVMF_CODE.fd", "snapshot=on,file=/usr/share/OVMF/OVMF_VARS.fd",
        ].flatMap { ["-drive", "if=pflash,format=raw," + $0] }
        let guest = try Guest(kernel, ["-M", "q35"] + firmware + Self.bochs)
        try guest.startDaemon()
        try guest.send(progress)
        try guest.expectScreen(800, 600, after: progress)
        #expect(try guest.run("sheen displays").contains("EFI VGA"))
        #expect(try guest.problems() == "")

        // The firmware's own logo, at the very pixels that its table names.
        try guest.run(#"printf '[logo]\nfirmware = yes' >/tmp/theme.ini; sheen theme /tmp/theme.ini; sheen sync"#)
        let table = try guest.run("cd /sys/firmware/acpi/bgrt; cat xoffset yoffset; od -An -v -tu1 image").split {
            $0.isWhitespace
        }.map { Int($0)! }
        let logo = try #require(Image(bmp: table.dropFirst(2).map { UInt8($0) }))
        try eventually("the firmware's logo") {
            try guest.screendump().cropped(to: PixelRect(size: logo.size).offset(x: table[0], y: table[1])) == logo
        }
    }

    @Test func aHandOverShowsNeitherBlackNorTheConsole() throws {
        let guest = try Guest(kernel, Self.bochs, append: Guest.redConsole)
        try guest.run("load bochs")
        try guest.startDaemon("--mode 640x480")
        #expect(try guest.run("guest-tool race 100") == "100")
        try guest.send(["fail Holding still"])
        let splash = try guest.expectScreen(640, 480, after: ["fail Holding still"])
        let green = try Image(size: splash.size) { _, _ in Color(hex: 0x00C000) }

        try guest.run(
            "(sheen quit --keep; sleep 1; guest-tool reset /dev/tty1; chvt 7; chvt 1; sleep 2; guest-tool paint) & true"
        )
        var frames: [String] = []
        try eventually("the successor's picture, for a while") {
            let frame = try guest.screendump()
            switch frame {
            case splash: frames.append("splash")
            case green: frames.append("green")
            case _ where frame.isTorn(from: splash, to: green): frames.append("torn")
            default: frames.append(try frame.saveAsFailure("hand-over"))
            }
            return frames.count { $0 == "green" } >= 40
        }
        #expect(frames.count { $0 == "splash" } >= 20)
        #expect(frames.drop { $0 == "splash" }.drop { $0 == "torn" }.allSatisfy { $0 == "green" })
        #expect(
            try guest.run("pidof sheen; sheen restore-console --after-crash; guest-tool reset /dev/tty1; sleep 1")
                == "", "a getty that starts late does not take the screen")
        #expect(try guest.screendump() == green, "a getty that starts late does not take the screen")

        try guest.startDaemon()
        try guest.run("sheen quit")
        #expect(try guest.screendump() == green)
        #expect(try guest.problems().contains("in use by another program"))
        try guest.run(#"killall guest-tool; sleep 1; printf '\033c' >/dev/tty1"#)
        try eventually("the console, once the successor has gone") { try guest.screendump()[400, 300] == 0xFFAA_0000 }
    }

    @Test func theKernelsModeAndRotationAndAProgramThatOnlyMapsTheFramebuffer() throws {
        let guest = try Guest(kernel, Self.bochs, append: Guest.redConsole + " video=Virtual-1:640x480,rotate=90")
        try guest.startDaemon()
        try guest.run("load bochs")
        try guest.send(progress)
        try guest.expectScreen(640, 480, rotation: .counterclockwise, after: progress)

        // The console's first line runs up the left edge, as the splash's top does.
        try guest.run(#"echo Why the boot failed >/dev/tty0; sheen hide; grep -q 'Why the boot failed' /dev/vcs1"#)
        try guest.run(#"printf '\033c\033[44m\033[K' >/dev/tty1"#)
        try eventually("a console that is turned alike") { try guest.screendump()[2, 240] == 0xFF00_00AA }

        try guest.run("sheen resume; sheen sync; sheen quit --keep; guest-tool fill; sheen wait")
        let green = try Image(size: PixelSize(width: 640, height: 480)) { _, _ in Color(hex: 0x00C000) }
        try eventually("the program's picture") { try guest.screendump() == green }
        #expect(try guest.run("echo Text >/dev/tty1; sleep 1") == "")
        #expect(try guest.screendump() == green)
        #expect(try guest.problems() == "")
    }

    @Test func anUnansweredQuestionTurnsTheOutputOffUntilAKey() throws {
        let guest = try Guest(kernel, Self.bochs + ["-device", "virtio-keyboard-pci"])
        try guest.run("load bochs virtio_pci virtio_input evdev")
        try guest.startDaemon("--dim-after 3 --blank-after 4")
        let question = "alert Q --id q --detach"
        let state = "cat /sys/class/drm/card0-Virtual-1/dpms"
        try guest.send([question])
        for wake in [{ try guest.press("ret") }, { _ = try guest.run("sheen release") }] {
            try eventually("an output that is off") { try guest.run(state) == "Off" }
            try wake()
            try guest.expectScreen(800, 600, after: [question])
        }
        #expect(try guest.run(state) == "On")
        #expect(try guest.status()["overlays"].elements.count == 1)
        #expect(try guest.problems() == "")
    }

    @Test func realInputDevices() throws {
        let guest = try Guest(kernel, Self.bochs + ["-device", "virtio-tablet-pci", "-device", "virtio-keyboard-pci"])
        try guest.run("load bochs; loadkmap </german.map")
        try guest.startDaemon("--details yes")
        try guest.run(
            "load virtio_pci virtio_input evdev uinput; exec 9</dev/tty63; stty -icanon <&9; cat <&9 >/tmp/console & true"
        )
        func answer(to question: String, by action: () throws -> Void) throws -> String {
            try guest.run(
                "sheen \(question) >/tmp/answer & asker=$!; until sheen status | grep -q '\"kind\"'; do sleep 0.1; done; sheen sync"
            )
            try action()
            return try guest.run("wait $asker; cat /tmp/answer")
        }
        func unit(_ title: String) throws -> Point {
            let point = try guest.status().button(title)
            return Point(x: point.x / 800, y: point.y / 600)
        }
        let alert = "alert Q --button One --button Two --button Three --timeout 60"
        #expect(try answer(to: alert) { try guest.stroke([unit("Three")]) } == "Three")
        #expect(try answer(to: alert) { for key in ["down", "ret"] { try guest.press(key) } } == "Two")
        #expect(
            try answer(to: alert) {
                try guest.run("guest-tool tap \(Int(unit("Two").x * 4095)) \(Int(unit("Two").y * 4095))")
            } == "Two")

        // By their places on a US keyboard: z, ö, ß, Shift-2, AltGr-q, and a dead acute accent before e.
        let chords = [
            ["y"], ["semicolon"], ["minus"], ["shift", "2"], ["alt_r", "q"], ["shift", "z"], ["equal"], ["e"], ["ret"],
        ]
        func typeChords() throws {
            for chord in chords {
                if chord.count == 1 { try guest.press(chord[0]) } else { try guest.press(chord[0], chord[1]) }
            }
        }
        let typed = try answer(to: "ask Passphrase --secret --timeout 60", by: typeChords)
        #expect(
            try typed == "zöß\"@Yé" && guest.run("sheen sync; cat /tmp/console") == "", "no key has reached the console"
        )
        try typeChords()
        try eventually("the same text on the console") { try guest.run("cat /tmp/console") == typed }
        #expect(
            try answer(to: "ask Name --timeout 60") { for key in ["o", "k", "OK"] { try guest.stroke([unit(key)]) } }
                == "ok")

        func detents() throws -> [String?] { try guest.status()["overlays"].elements.map { $0["detent"].string } }
        for (from, to, expected) in [(0.9, 0.6, ["medium"]), (0.55, 0.1, ["large"]), (0.12, 0.99, [])]
            as [(Double, Double, [String?])]
        {
            try guest.run("sheen sync")
            try guest.stroke((0...8).map { Point(x: 0.5, y: from.interpolated(to: to, by: Double($0) / 8)) })
            try eventually("a sheet at \(expected)") { try detents() == expected }
        }
        #expect(try guest.problems() == "")
    }
}
