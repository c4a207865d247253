import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// A whole Debian system with the real package installed, and a record of what its screen has shown.
final class DebianGuest {
    enum Sight: String {
        case splash, dialog, kiosk, black, console
    }

    /// Its folder in .build.
    enum System: String {
        case plain = "boot"
        case debian12 = "kiosks-bookworm"
        case debian13 = "kiosks-trixie"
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

    /// With addresses that differ in each process, QEMU would translate every library anew.
    private static let quickly = "norandmaps cryptomgr.notests 8250.nr_uarts=1"

    let guest: Guest
    /// Each change of what is on screen.
    private(set) var sights: [Sight] = []
    /// The length of the bar's fill in each picture of the splash, in pixels.
    private(set) var fills: [Int] = []
    private(set) var picture: Image?

    init(
        _ initramfs: String, of system: System = .plain, disk: String = "disk", card: Card? = .bochs,
        append: String = ""
    ) throws {
        let files = "\(Project.root)/.build/\(system.rawValue)"
        let drives = ([disk] + (system == .plain ? ["volume"] : [])).flatMap {
            ["-drive", "file=\(files)/\($0),if=virtio,format=raw,snapshot=on"]
        }
        let devices =
            (card.map { ["\($0.rawValue),id=card,xres=640,yres=480"] } ?? []) + [
                "virtio-tablet-pci", "virtio-keyboard-pci",
            ]
        guest = try Guest(
            kernel: files + "/vmlinuz", initramfs: "\(files)/\(initramfs)",
            drives + devices.flatMap { ["-device", $0] },
            append: "root=/dev/vda rw \(Self.quickly) \(Guest.redConsole) " + append)
    }

    @discardableResult
    func run(_ line: String) throws -> String { try guest.run(line) }

    /// Takes screendumps until the condition holds.
    func watch(until what: String, _ condition: () throws -> Bool) throws {
        do {
            try eventually(what, within: 240) {
                // Looking more often would take the guest's core.
                ThisProcess.sleep(seconds: 0.06)
                try look()
                return try condition()
            }
        } catch {
            throw Failure("\(error); saw \(sights), last \(try picture?.saveAsFailure("boot") ?? "")\n\(journal)")
        }
    }

    func watch(until sight: Sight) throws { try watch(until: sight.rawValue) { sights.last == sight } }

    /// The first modeset blanks the screen, so the record starts once the splash has been seen for a moment.
    func watchUntilTheSplashIsUp() throws {
        try watch(until: "the splash") { fills.count >= 5 && sights.last == .splash }
        forget()
    }

    /// Starts the record afresh, from what is on screen now.
    func forget() {
        sights = sights.suffix(1)
        fills = []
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

    /// Asks for a shutdown or a reboot, and watches until the machine has stopped.
    func watchEnding(by verb: String) throws {
        forget()
        try run("(sleep 1; systemctl \(verb)) &")
        try watch(until: .splash)
        try watch(until: "the end") { try guest.hasStopped() }
        // A newer kernel resets the card last of all, and QEMU then shows what VGA's text memory has held since the boot.
        if picture?.showsVGAText == true { sights.removeLast() }
        note(verb)
    }

    /// Puts the record in the tests' output, for a person who wants to know what a kiosk shows by itself.
    func note(_ what: String) { print("\(what): \(sights.map(\.rawValue).joined(separator: ", "))") }

    /// Taps keys on the screen's keyboard, at the places that the same prompt has in memory.
    func tap(_ keys: [String]) throws {
        let stage = try Stage((640, 480)) { $0.showsKeyboard = true }
        try stage.play("ask Passphrase")
        let enter = try stage.status.button("OK")
        try watch(until: "a keyboard at rest") {
            try picture!.size.width == 640
                && picture![Int(enter.x), Int(enter.y) + 14] == stage.picture()[Int(enter.x), Int(enter.y) + 14]
        }
        for key in keys {
            let point = try stage.status.button(key)
            try guest.stroke([Point(x: point.x / 640, y: point.y / 480)])
            try stage.tap(key)
        }
    }

    /// Its last lines about Sheen or a failure, to explain a failure.
    private var journal: String {
        guard guest.hasShell, (try? guest.hasStopped()) == false else { return "" }
        return (try? run("journalctl -q -b -o short-monotonic --no-hostname | grep -i -e sheen -e fail | tail -n 40"))
            ?? ""
    }

    private func look() throws {
        let frame = try guest.screendump()
        let corner = frame[2, 2].channels
        let isBlack = frame.outerRows.allSatisfy { frame.plane.row($0).allSatisfy { $0 == 0xFF00_0000 } }
        // The theme's background is a dark blue, which a scrim dims.
        let isOurs = corner[0] > corner[1] && corner[1] > corner[2] && corner[2] > 0
        let sight: Sight =
            isBlack ? .black : corner[1] == 0xC0 ? .kiosk : !isOurs ? .console : corner[0] > 50 ? .splash : .dialog
        if sight == .console { try frame.saveAsFailure("last-console") }
        if sight != sights.last { sights.append(sight) }
        if sight == .splash { fills.append(frame.plane.row(265).count { $0.channels[0] > 140 }) }
        picture = frame
    }
}

extension Image {
    /// All but the middle, which may have a pointer, or QEMU's own words for an output that is off.
    fileprivate var outerRows: [Int] { (0..<size.height).filter { abs($0 - size.height / 2) > 32 } }

    /// QEMU draws VGA's text mode whole, or only its cursor's cell over the picture of an output that is off.
    /// That cell is nine pixels wide, where those of the kernel's console are eight.
    fileprivate var showsVGAText: Bool {
        if size == PixelSize(width: 720, height: 400) { return true }
        let litWidths = outerRows.map { plane.row($0).count { $0 != 0xFF00_0000 } }.filter { $0 > 0 }
        return litWidths == Array(repeating: 9, count: 16)
    }
}
