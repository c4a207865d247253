import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// A whole Debian system with systemd and the real package installed.
final class DebianGuest: WatchedGuest {
    /// Its folder in .build.
    enum System: String {
        case plain = "boot"
        case debian12 = "kiosks-bookworm"
        case debian13 = "kiosks-trixie"
        /// With the static program's tarball in place of the package.
        case withTarball = "static-systemd"
    }

    enum Card: String {
        case bochs = "VGA"
        /// Cage needs one that can share buffers, which bochs cannot.
        case virtio = "virtio-vga"
    }

    static let files = Project.root + "/.build/boot"
    static let volume = "luks.uuid=11111111-2222-3333-4444-555555555555"
    static let noKiosk = "systemd.mask=kiosk.service systemd.mask=lightdm.service"
    static let cage = noKiosk + " systemd.wants=cage@tty1.service"

    /// Makes a working guest's clock count its instructions, 500 million to the second. An idle one goes by the host's.
    ///
    /// A busy host then slows the clock along with the guest. Otherwise time limits within the guest, such as the two
    /// seconds that a client waits for the daemon, could run out in the middle of a boot.
    static let ownClock = ["-icount", "shift=1,sleep=on", "-rtc", "clock=vm"]

    /// With addresses that differ in each process, QEMU would translate every library anew.
    static let quickly = "norandmaps cryptomgr.notests 8250.nr_uarts=1"

    init(
        _ initramfs: String, of system: System = .plain, disk: String = "disk", card: Card? = .bochs,
        hasInput: Bool = true, append: String = ""
    ) throws {
        let files = "\(Project.root)/.build/\(system.rawValue)"
        let drives = ([disk] + (system == .plain ? ["volume"] : [])).flatMap {
            ["-drive", "file=\(files)/\($0),if=virtio,format=raw,snapshot=on"]
        }
        let input = hasInput ? ["virtio-tablet-pci", "virtio-keyboard-pci"] : []
        let devices = (card.map { ["\($0.rawValue),id=card,xres=640,yres=480"] } ?? []) + input
        // A machine with no input has a second serial port in its place.
        let port = hasInput ? [] : ["-serial", "unix:DIRECTORY/console,server=on,wait=off"]
        let guest = try Guest(
            kernel: files + "/vmlinuz", initramfs: "\(files)/\(initramfs)",
            Self.ownClock + drives + port + devices.flatMap { ["-device", $0] },
            append: "root=/dev/vda rw \(Self.quickly) \(Guest.redConsole) " + append)
        super.init(guest)
    }

    /// Asks for a shutdown or a reboot, and watches until the machine has stopped.
    func watchEnding(by verb: String) throws {
        forget()
        try run("(sleep 1; systemctl \(verb)) &")
        try watch(until: .splash)
        try watchUntilItHasStopped()
        note(verb)
    }

    func awaitEndOfBoot() throws -> String { try run("systemctl is-system-running --wait; true") }

    /// Failed units, and whatever Sheen or its units have logged as a warning or worse.
    func complaints() throws -> String {
        try run("systemctl --failed --plain --no-legend; journalctl -q -b -p warning | grep -i sheen; true")
    }

    func expectNoComplaints(sourceLocation: SourceLocation = #_sourceLocation) throws {
        let complaints = try complaints()
        #expect(complaints == "", sourceLocation: sourceLocation)
    }

    /// Waits for the end of the boot, after which no splash is left and nothing has failed.
    func expectAllWell(onTerminal terminal: Int, sourceLocation: SourceLocation = #_sourceLocation) throws {
        let state = try awaitEndOfBoot()
        let complaints = try complaints()
        #expect(
            state == "running", "\(state): \(complaints)\n\(journal)",
            sourceLocation: sourceLocation)
        #expect(
            complaints == "", "\(state): \(complaints)\n\(journal)",
            sourceLocation: sourceLocation)
        try eventually("the end of the daemon") { try run("pidof sheen; true") == "" }
        // Starting any unit has systemd look again at all that sysinit.target wants.
        let afterwards = try run(
            "systemd-run -q --wait true; systemctl is-active sheen sheen.socket | grep -cx active; fgconsole")
        #expect(afterwards == "0\n\(terminal)", sourceLocation: sourceLocation)
    }

    enum Home {
        case initramfs, realRoot
    }

    /// Where the program of the service's main process comes from.
    func programOfTheService() throws -> Home {
        try run("[ /proc/$(systemctl show -P MainPID sheen)/exe -ef /usr/bin/sheen ]; echo $?") == "0"
            ? .realRoot : .initramfs
    }

    func expectAConfinedService(from home: Home, sourceLocation: SourceLocation = #_sourceLocation) throws {
        #expect(try programOfTheService() == home, "\(journal)", sourceLocation: sourceLocation)
        let facts = try run(
            """
            (cd /proc/$(systemctl show -P MainPID sheen); cat cgroup; \
            awk '/^(CapEff|CapBnd|NoNewPrivs|Seccomp):/ { print $2 }' task/*/status | sort -u; \
            for path in /etc /var /proc/sys/kernel/panic /sys/power/state /sys/fs/cgroup /run /sys/class/vtconsole/vtcon0/bind; do \
            [ ! -w root$path ] || echo $path; done)
            """)
        #expect(
            facts.split(separator: "\n") == [
                "0::/system.slice/sheen.service", "0000000004205023", "1", "2", "/run",
                "/sys/class/vtconsole/vtcon0/bind",
            ], sourceLocation: sourceLocation)
    }

    /// Watches from the splash to a kiosk's picture. Anything between them must be in a buffer of that program's own.
    func expectHandOver(to program: String, sourceLocation: SourceLocation = #_sourceLocation) throws {
        try watch(until: "the end of the splash") { sights.last != .splash }
        let first = sights.last!
        let owners = try bufferOwners()
        #expect(
            first == .kiosk || Set(owners) == [program], "\(first), in a buffer of \(owners)\n\(journal)",
            sourceLocation: sourceLocation)
        try watch(until: .kiosk)
        #expect(
            !sights.contains(.console), "\(sights)",
            sourceLocation: sourceLocation)
        #expect(
            sights.count { $0 == .splash } == 1, "\(sights)",
            sourceLocation: sourceLocation)
        note("hand-over to \(program)")
    }

    /// The programs that made the buffers on a card's planes.
    func bufferOwners() throws -> [String] {
        try run("sed -n 's/.*allocated by = //p' /sys/kernel/debug/dri/0/state").split(separator: "\n").map(String.init)
    }

    /// Types until the keys arrive where `check` looks, since a window takes them only once it has the focus.
    func expectInput(check: String = "cat /tmp/typed") throws {
        try eventually("keys for the kiosk\n\(journal)", within: 60) {
            for key in ["q", "z", "ret"] { try guest.press(key) }
            return try run("sleep 1; \(check) 2>&1; true").contains("qz")
        }
    }

    /// Taps keys on the screen's keyboard, at the places that the same prompt has in memory, and then its OK.
    func answerByTapping(_ keys: [String]) throws {
        let stage = try Stage((640, 480)) { $0.showsKeyboard = true }
        try stage.play("ask Passphrase")
        let space = try stage.status.button(" ")
        let column = Int(try stage.status.button("OK").x) + 30
        // The card's texts move the button, so it is found by its blue.
        func buttonRows() -> [Int] {
            (0..<280).filter { picture![column, $0].channels[0] >= 190 && picture![column, $0].channels[2] < 90 }
        }
        var lastRows: [Int] = []
        try watch(until: "a prompt at rest") {
            guard picture!.size.width == 640 else { return false }
            defer { lastRows = buttonRows() }
            let hasKeyboard = try picture![Int(space.x), Int(space.y)] == stage.picture()[Int(space.x), Int(space.y)]
            return hasKeyboard && lastRows.count > 20 && lastRows == buttonRows()
        }
        // On a busy host, a card can seem to be at rest while it is too new to take a touch.
        try guest.letPass(seconds: 1)
        for key in keys {
            let point = try stage.status.button(key)
            try guest.stroke([Point(x: point.x / 640, y: point.y / 480)])
            try stage.tap(key)
        }
        try watch(until: "the button") { buttonRows().count > 20 }
        try guest.stroke([Point(x: Double(column) / 640, y: Double(buttonRows()[buttonRows().count / 2]) / 480)])
    }

    /// Presses Escape at a prompt, and leaves it time to go.
    func cancelPrompt() throws {
        try watch(until: .dialog)
        try guest.letPass(seconds: 2)
        try guest.press("esc")
        try guest.letPass(seconds: 2)
    }

    /// Until the red line on a prompt's card says that the last try has failed.
    func awaitRetry() throws {
        try watch(until: "the reason for a retry") {
            let pixels = (0..<280).flatMap { picture!.plane.row($0) }
            return pixels.count { $0.channels[2] > 170 && $0.channels[1] < 90 } > 100
        }
    }

    /// Its last lines about Sheen or a failure, to explain a failure.
    override var journal: String {
        guard guest.hasShell, (try? guest.hasStopped()) == false else { return "" }
        return (try? run("journalctl -q -b -o short-monotonic --no-hostname | grep -i -e sheen -e fail | tail -n 40"))
            ?? ""
    }
}
