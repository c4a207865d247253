import Sheen
import Testing

@testable import SheenTestSupport

/// The fault sweep on a real kernel, through the real libdrm: strace fails one of the daemon's calls in each of its lives.
struct FaultMatrixTests {
    static let devices = "-P /dev/dri/card0 -P /dev/input/event0 -P /dev/input/event1"
    static let codes = ["ENOMEM", "EBUSY", "EINVAL", "EACCES", "EIO"]

    let guest: Guest

    init() throws {
        guest = try Guest(.oldest, GuestTests.bochs + ["-device", "virtio-keyboard-pci"], append: Guest.redConsole)
        try guest.run("load bochs virtio_pci virtio_input evdev")
    }

    @Test(arguments: ["ioctl", "read"])
    func anyKindOfCallMayFail(call: String) throws {
        let tracing = "-e trace=\(call) " + (call == "ioctl" ? "-P /dev/dri/card0" : Self.devices)
        try live(under: tracing)
        // An ioctl's kind is its request, and a read's is its descriptor.
        let kinds = try guest.run("grep '^\(call)' /tmp/trace | cut -d , -f \(call == "ioctl" ? 2 : 1)").split(
            separator: "\n")
        #expect(Set(kinds).count >= (call == "ioctl" ? 15 : 2))

        let places = Set(kinds.flatMap { [kinds.firstIndex(of: $0)!, kinds.lastIndex(of: $0)!] })
        for (turn, index) in places.sorted().enumerated() {
            let code = Self.codes[turn % Self.codes.count]
            do {
                try live(under: "\(tracing) -e inject=\(call):error=\(code):when=\(index + 1)")
            } catch {
                Issue.record("\(kinds[index]), call \(index + 1), \(code): \(error)")
                try guest.run("killall -9 sheen; wait; sheen restore-console; rm -f /run/sheen/*")
            }
        }
    }

    /// Starts, draws, takes a key, lends the display out and ends.
    private func live(under options: String) throws {
        try guest.run("strace -o /tmp/trace \(options) sheen daemon 2>/tmp/log & traced=$!")
        try guest.run("until sheen status >/dev/null 2>&1; do sleep 0.1; done")
        try guest.send(["progress 40 --duration 0", "fail Still", "alert Q --detach"])
        // A key may be lost with the read that fails, but the next must come through.
        try eventually("the answer") {
            // An Enter that follows a new question, or an ignored Enter, within half a second is ignored.
            try guest.run("sleep 1")
            try guest.press("ret")
            // Under strace, setting a card up afresh can take longer than a client waits.
            return try guest.run("sheen status; true").contains(#""overlays":[]"#)
        }
        try guest.send(["release", "resume"])
        try guest.expectScreen(800, 600, after: ["progress 40", "fail Still"])
        try guest.run("sheen quit; wait $traced")
        try eventually("the console") { try guest.screendump()[790, 500] == 0xFFAA_0000 }
    }
}
