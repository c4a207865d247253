import Foundation
import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// A small QEMU guest with one of Debian's kernels. `make test` builds its initramfs.
final class Guest {
    enum Kernel: String, CaseIterable {
        /// Linux 6.1.
        case oldest = "bookworm"
        case newest = "trixie-backports"
    }

    /// A kernel option that tells even an empty console from a black screen.
    static let redConsole = "vt.color=0x47"

    let directory = try! TemporaryDirectory()
    private(set) var hasShell = false
    private let qemu: Program
    private let serial: Wire
    private let monitor: Wire

    convenience init(_ kernel: Kernel, _ arguments: [String], append: String = "") throws {
        try self.init(named: kernel.rawValue, arguments, append: append)
    }

    convenience init(named name: String, _ arguments: [String], append: String = "") throws {
        let files = "\(Project.root)/.build/guests/\(name)-x86_64"
        try self.init(
            kernel: files + "/vmlinuz", initramfs: files + "/initramfs", arguments,
            append: "console=tty1 console=ttyS0 loglevel=1 " + append)
        try awaitShell()
    }

    /// Returns as soon as the machine is on.
    init(kernel: String, initramfs: String, _ arguments: [String], append: String, emulator: String = "x86_64") throws {
        try Project.checkBuilt(initramfs)
        let machine =
            "qemu-system-\(emulator) -accel tcg -smp 1 -m 640 -nodefaults -nic none -display none -no-reboot -no-shutdown"
            .split(separator: " ").map(String.init)
        let path = directory.path
        qemu = try Program(
            machine + ["-kernel", kernel, "-initrd", initramfs, "-append", append]
                + ["-qmp", "unix:\(path)/qmp,server=on,wait=off", "-serial", "unix:\(path)/serial,server=on,wait=on"]
                + arguments.map { $0.replacingOccurrences(of: "DIRECTORY", with: path) })
        serial = try Wire(to: path + "/serial")
        monitor = try Wire(to: path + "/qmp")
        try command("qmp_capabilities")
    }

    /// A Versatile Express board: a PL111 display controller, behind an HDMI bridge on I2C.
    static func armBoard(initramfs: String = "initramfs", append: String = "") throws -> Guest {
        let files = Project.root + "/.build/guests/drivers-armhf"
        return try Guest(
            kernel: files + "/vmlinuz", initramfs: "\(files)/\(initramfs)",
            ["-M", "vexpress-a9", "-m", "512", "-audiodev", "none,id=sound", "-dtb", files + "/board.dtb"],
            append: "console=ttyAMA0 loglevel=1 initcall_blacklist=amba_clcdfb_init " + append, emulator: "arm")
    }

    func awaitShell() throws {
        while let line = try? serial.line(within: 240) {
            hasShell = line.trimmed.hasSuffix("ready")
            if hasShell { return }
        }
        throw Failure("the guest did not boot: \(qemu.errors)")
    }

    /// Whether it has switched itself off or asked for a reboot.
    func hasStopped() throws -> Bool { try command("query-status").contains("shutdown") }

    /// Waits at least so long by the guest's real-time clock, which needs no shell.
    /// That clock keeps the guest's own time only if QEMU has the options of `DebianGuest.ownClock`.
    func letPass(seconds: Int) throws {
        func time() throws -> String {
            try command("qom-get", JSON(["path": JSON("/machine"), "property": JSON("rtc-time")]))
        }
        // The clock has whole seconds, so its first tick may come at once.
        for _ in 0...seconds {
            let before = try time()
            try eventually("a tick of the guest's clock") {
                ThisProcess.sleep(seconds: 0.1)
                return try time() != before
            }
        }
    }

    /// Runs a line in its shell, which must succeed.
    @discardableResult
    func run(_ line: String) throws -> String {
        try serial.send((line + "\n").utf8)
        var output: [String] = []
        while let reply = try? serial.line(within: 400) {
            if reply.hasSuffix("status 0") {
                return (output + [String(reply.dropLast(8))]).joined(separator: "\n").trimmed
            }
            output.append(reply)
            if reply.hasPrefix("status ") { break }
        }
        throw Failure("\(line): \(output.joined(separator: "\n"))")
    }

    func startDaemon(_ flags: String = "") throws {
        try run("sheen daemon \(flags) 2>>/tmp/log & until sheen status >/dev/null 2>&1; do sleep 0.1; done")
    }

    func status() throws -> JSON { try #require(JSON(parsing: try run("sheen status").utf8)) }

    /// What the daemon has logged, other than displays coming, going, being handed over and being opened by others.
    func problems() throws -> String {
        try run(
            "grep -v -e 'showing on' -e 'is gone' -e 'handed over' -e 'no program has' -e 'has opened' /tmp/log; true")
    }

    @discardableResult
    func command(_ name: String, _ arguments: JSON = JSON([:])) throws -> String {
        var reply = try monitor.ask(JSON(["execute": JSON(name), "arguments": arguments]).text)
        while let line = reply, !line.hasPrefix("{\"return\"") {
            guard !line.contains("\"error\"") else { throw Failure(line) }
            reply = try monitor.line()
        }
        return reply ?? ""
    }

    func screendump(head: Int = 0) throws -> Image {
        // The first is also that of a board, whose display has no name.
        let file = JSON(directory.path + "/dump")
        try command(
            "screendump",
            JSON(head == 0 ? ["filename": file] : ["filename": file, "device": JSON("card"), "head": JSON(head)]))
        let bytes = try Files.read(directory.path + "/dump", limit: 1 << 26)
        let header = bytes.prefix(32).split { $0.isBlank }.map { Int(String(utf8: $0)) ?? 0 }
        let surface = try Surface(size: PixelSize(width: header[1], height: header[2]), format: .bgr888)
        surface.withUnsafeMutableBytes { pixels in
            bytes.withUnsafeBytes { pixels.copyMemory(from: UnsafeRawBufferPointer(rebasing: $0.suffix(pixels.count))) }
        }
        return surface.picture()
    }

    /// Waits until the screen equals what the same commands draw in memory, between two sweeps of the shimmer.
    @discardableResult
    func expectScreen(
        _ width: Int, _ height: Int, head: Int = 0, format: PixelFormat = .xrgb8888, rotation: Rotation = .upright,
        after lines: [String]
    ) throws -> Image {
        let stage = try Stage(rotation.isSideways ? (height, width) : (width, height))
        try stage.play(lines + ["sleep 3"])
        let expected = try stage.picture().converted(to: format, rotation: rotation)
        var seen: Image?
        do {
            try eventually("the expected picture", within: 25) {
                seen = try screendump(head: head)
                // QEMU widens 16-bit pixels in its own way, so those are compared by the bits that they have.
                return format.bytesPerPixel == 2 ? seen!.topBits == expected.topBits : seen == expected
            }
        } catch {
            let name = "guest-\(Test.current?.name.prefix { $0 != "(" } ?? "")"
            throw Failure(
                "\(error): see \(try seen!.saveAsFailure(name)), off by \(seen!.difference(from: expected)); the log says: \(try run("cat /tmp/log"))"
            )
        }
        return seen!
    }

    /// Through the daemon's socket, as a script would.
    func send(_ lines: [String]) throws {
        let replies = try run(
            "printf '%s\\n' \(lines.map { "'\($0)'" }.joined(separator: " ")) | socat -t 60 - UNIX:/run/sheen/sheen.sock"
        )
        #expect(replies.split(separator: "\n").map { $0.prefix(2) } == lines.map { _ in "ok" })
    }

    func press(_ keys: String...) throws {
        for (key, isDown) in keys.map({ ($0, true) }) + keys.reversed().map({ ($0, false) }) {
            try input("key", JSON(["down": .bool(isDown), "key": JSON(["type": JSON("qcode"), "data": JSON(key)])]))
        }
        ThisProcess.sleep(seconds: 0.05)
    }

    /// Presses the tablet at the first point and lets go at the last. Coordinates run from 0 to 1.
    func stroke(_ points: [Point]) throws {
        for (index, point) in points.enumerated() {
            for (axis, value) in [("x", point.x), ("y", point.y)] {
                try input("abs", JSON(["axis": JSON(axis), "value": JSON(Int(value * 32_767))]))
            }
            if index == 0 { try input("btn", JSON(["button": JSON("left"), "down": .bool(true)])) }
            ThisProcess.sleep(seconds: 0.03)
        }
        try input("btn", JSON(["button": JSON("left"), "down": .bool(false)]))
    }

    /// Plugs, resizes or, with 0 × 0, unplugs the head that the guest's VNC socket shows.
    func setMonitor(_ width: Int, _ height: Int) throws {
        let vnc = try Wire(to: directory.path + "/vnc")
        func short(_ value: Int) -> [UInt8] { [UInt8(value >> 8), UInt8(value & 0xFF)] }
        // The version, no authentication, a shared session, and then SetDesktopSize with no list of screens.
        for message in [Array("RFB 003.008\n".utf8), [1], [1], [251, 0] + short(width) + short(height) + [0, 0]] {
            _ = try vnc.socket.wait(for: .readable, timeout: 30)
            _ = try vnc.socket.read(upTo: 4096)
            try vnc.send(message)
        }
        _ = try vnc.socket.wait(for: .readable, timeout: 5)
    }

    private func input(_ type: String, _ data: JSON) throws {
        try command("input-send-event", JSON(["events": .array([JSON(["type": JSON(type), "data": data])])]))
    }
}

extension Image {
    /// Whether each pixel is one picture's or the other's, as in a screendump taken while a driver copies a frame.
    func isTorn(from old: Image, to new: Image) -> Bool {
        guard size == old.size, size == new.size else { return false }
        return (0..<size.height).allSatisfy { y in
            (0..<size.width).allSatisfy { x in self[x, y] == old[x, y] || self[x, y] == new[x, y] }
        }
    }

    fileprivate var topBits: [UInt32] { (0..<size.height).flatMap { plane.row($0).map { $0 & 0xF8FCF8 } } }
}
