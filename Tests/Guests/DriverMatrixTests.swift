import Sheen
import Testing

@testable import SheenTestSupport

/// Drivers that Debian does not build, a kernel older than Debian 12's, and long runs. `make test-full` builds the guests.
struct DriverMatrixTests {
    let progress = ["mode update", "message On a board", "progress 42"]

    func board() throws -> Guest {
        let guest = try Guest.armBoard()
        try guest.awaitShell()
        return guest
    }

    @Test func theBoardIsLitByTheModulesThatAreListedForItsInitramfs() throws {
        let running = try board()
        try running.run("modprobe -a loop vexpress_regulator i2c_versatile sii902x display_connector pl111_drm")
        try running.run("until [ -e /dev/dri/card0 ]; do sleep 1; done")
        let modules = try running.run("initramfs-modules").split(separator: "\n")
        #expect(!modules.contains("loop"))

        let guest = try board()
        try guest.startDaemon()
        try guest.send(progress)
        // In the list's order, the controller comes before its bridge and has to wait for it.
        try guest.run("for module in \(modules.joined(separator: " ")); do modprobe $module; done; true")
        for format in [PixelFormat.xrgb8888, .rgb565] {
            try guest.run("sheen daemon --replace --format \(format.name) 2>>/tmp/log & true")
            try eventually(format.name) { try guest.run("sheen status; true").contains(format.name) }
            try guest.expectScreen(1024, 768, format: format, after: progress)
        }
        let report = try guest.run("sheen displays")
        print(report)
        #expect(report.contains("pl111, atomic KMS"))
        #expect(report.contains("Machine: V2P-CA9"))
        #expect(try guest.problems() == "")
    }

    @Test(arguments: [false, true])
    func simpledrmGivesWayToTheRealDriver(duringAHandOver: Bool) throws {
        let guest = try Guest(
            named: "drivers", GuestTests.bochs,
            append: "vga=0x344 initcall_blacklist=sysfb_init,simplefb_driver_init " + Guest.redConsole)
        try guest.run("modprobe -a firmware_framebuffer simpledrm")
        try guest.startDaemon()
        try guest.send(progress)
        try guest.expectScreen(1024, 768, after: progress)
        #expect(try guest.run("sheen displays").contains("simpledrm, atomic KMS"))
        if duringAHandOver {
            try guest.run("sheen quit --keep; modprobe bochs; sheen wait")
            try eventually("the console, on the new card") { try guest.screendump()[790, 500] == 0xFFAA_0000 }
        } else {
            try guest.run("sheen progress 80 --duration 3; modprobe bochs")
            try guest.expectScreen(800, 600, after: progress + ["progress 80"])
        }
        #expect(try guest.problems() == "")
    }

    @Test func linux510ShowsTheSplashInTheKernelsModeAndHandsItOver() throws {
        let guest = try Guest(named: "bullseye", GuestTests.bochs, append: "video=Virtual-1:640x480")
        try guest.startDaemon()
        try guest.run("load bochs_drm")
        try guest.send(progress)
        try guest.expectScreen(640, 480, after: progress)
        try guest.run("sheen run -- true; sheen quit --keep; guest-tool reset /dev/tty1")
        #expect(try guest.screendump()[2, 2] != 0xFF00_0000)
        try guest.run("guest-tool paint & sheen wait")
        #expect(try guest.screendump()[2, 2] == 0xFF00_C000)
        #expect(try guest.problems() == "")
    }

    @Test(arguments: Guest.Kernel.allCases)
    func theCardIsFreeAtEachOfAThousandReleases(kernel: Guest.Kernel) throws {
        let guest = try Guest(kernel, GuestTests.bochs)
        try guest.run("load bochs")
        try guest.startDaemon("--mode 640x480")
        #expect(try guest.run("guest-tool race 1000") == "1000")
    }

    /// The pulse has the splash commit as often as it can. The shares are printed for the manual.
    @Test(arguments: ["bochs", "virtio_gpu", "cirrus", "qxl"], [1, 2])
    func mostOpensWinWithNoLine(driver: String, cores: Int) throws {
        let device = ["bochs": "VGA", "virtio_gpu": "virtio-gpu-pci"][driver] ?? driver + "-vga"
        let guest = try Guest(.oldest, ["-device", device, "-smp", "\(cores)"])
        try guest.run("load virtio_pci \(driver)")
        try guest.startDaemon("--mode 800x600")
        try guest.send(["progress pulse", "sync"])
        let wins = try #require(Int(guest.run("guest-tool opens 1000")))
        print("\(driver), \(cores) cores: \(wins) of 1000 opens win")
        #expect(wins > 500)
    }
}
