import Sheen
import SheenProtocol
import Testing

@testable import SheenTestSupport

/// The static program under BusyBox's init, and as `init=` before it.
@Suite(.serialized)
struct InitTests {
    /// A framebuffer that the kernel has from its start.
    static let vesa = "vga=0x344 "

    func pc(_ initramfs: String = "busybox", append: String) throws -> WatchedGuest {
        let files = Project.root + "/.build/guests/bookworm-x86_64"
        return WatchedGuest(
            try Guest(
                kernel: files + "/vmlinuz", initramfs: "\(files)/\(initramfs)",
                ["-device", "VGA,id=card,xres=640,yres=480"],
                append: "serial=ttyS0 quiet panic=-1 \(Guest.redConsole) " + append))
    }

    @Test func busyBoxCarriesOnFromTheSplashWithNoBlackFrame() throws {
        let machine = try pc(append: "rdinit=/with-drivers drivers=bochs next=/usr/bin/sheen hold=yes")
        try machine.guest.awaitShell()
        try machine.watchUntilTheSplashIsUp()
        // Init has mounted another /run over the socket.
        try machine.run("sheen title Kept")
        // In the place of Buildroot's script for X, which has no line for Sheen.
        try machine.run("(cd /etc/init.d; sed -i '/sheen quit/d' S90kiosk; mv S90kiosk S40xorg)")
        try machine.run("touch /run/past-mounts")
        try machine.expectRisingBar()
        #expect(machine.sights == [.splash])
        #expect(try machine.guest.status()["title"].string == "Kept")
        try machine.expectHandOverToTheKiosk()
    }

    @Test func theSplashIsUpWhenInitStartsWithItsOwnArgumentsAndNothingMounted() throws {
        let machine = try pc(append: Self.vesa + "rdinit=/usr/bin/sheen sheen.init=/probe word=kept -- --help quit")
        try machine.guest.awaitShell()
        #expect(try machine.run("cat /probed") == "1 /probe --help quit kept []")
        try machine.watch(until: "a picture") { true }
        #expect(machine.sights == [.splash])
    }

    @Test(arguments: [
        ("sheen.init=/missing sheen.socket=/proc/socket sheen.display=drm:/dev/null", "cannot run /missing"),
        ("sheen.init=/bin/sheen sheen.theme=/bin/busybox sheen.rotate=7", "going on without that theme"),
    ])
    func initRunsWhateverHasGoneWrong(mistakes: String, logged: String) throws {
        let machine = try pc(append: Self.vesa + "rdinit=/usr/bin/sheen " + mistakes)
        try machine.guest.awaitShell()
        try machine.awaitStep("a")
        #expect(try machine.run("readlink /proc/1/exe; ls /ran-init") == "/bin/busybox\n/ran-init")
        #expect(try machine.run("dmesg | grep sheen:").contains(logged))
    }

    @Test func nosplashLeavesTheBootAndItsMountsAlone() throws {
        let machine = try pc(append: Self.vesa + "rdinit=/usr/bin/sheen nosplash")
        try machine.guest.awaitShell()
        try machine.awaitStep("a")
        #expect(try machine.run("sheen rc shutdown; pidof sheen; grep -c ' /run ' /proc/mounts") == "1")
        #expect(!machine.sights.contains(.splash))
    }

    @Test func aBootForgetsTheLastShutdownSurvivesACrashAndShowsARescueShellThoughItHangs() throws {
        let machine = try pc(append: "rdinit=/with-drivers drivers=bochs next=/sbin/init hold=yes")
        try machine.guest.awaitShell()
        // What a shutdown leaves on a /run that is no tmpfs.
        try machine.run(
            """
            sheen rc shutdown; until grep -q shutdown /run/sheen/sheen.sock.state; do sleep 0.1; done; \
            while pidof sheen; do kill -KILL $(pidof sheen); done; touch /run/past-mounts
            """)
        try machine.awaitStep("a")
        #expect(try machine.guest.status()["mode"].string == "boot")

        try machine.run("sheen title Kept; until grep -q Kept /run/sheen/sheen.sock.state; do sleep 0.1; done")
        // The record of the console names the daemon's process.
        try machine.run(
            """
            old=$(cut -d ' ' -f 2 /run/sheen/sheen.sock.console); kill -KILL $old; \
            while [ -d /proc/$old ] || ! sheen sync 2>/dev/null; do sleep 0.2; done
            """)
        #expect(try machine.guest.status()["title"].string == "Kept")
        try machine.watch(until: .splash)

        try machine.run("kill -STOP $(cut -d ' ' -f 2 /run/sheen/sheen.sock.console)")
        try machine.run("setsid sh -c 'exec /bin/sulogin' </dev/tty1 >/dev/tty1 2>&1 & true")
        try machine.watch(until: .console)
    }

    @Test func aloneInAnEmptyRootItSaysThatThereIsNoInitAndLetsTheKernelPanic() throws {
        let machine = try pc("alone", append: Self.vesa)
        let stage = try Stage((1024, 768))
        try stage.play("fail No working init was found. Tried: /sbin/init, /etc/init, /bin/init, /bin/sh", "sleep 3")
        // Below the bar, whose length depends on the moment.
        func words(_ picture: Image) -> [[UInt32]] { (460..<768).map { Array(picture.plane.row($0)) } }
        let expected = words(try stage.picture())
        try machine.watch(until: "the failure") {
            machine.sights.last == .splash && words(machine.picture!) == expected
        }
        try machine.watch(until: "the panic") { try machine.guest.hasStopped() }
        #expect(machine.sights.last == .console)
    }
}
