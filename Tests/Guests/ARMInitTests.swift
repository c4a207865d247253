import Sheen
import Testing

@testable import SheenTestSupport

/// The static program under BusyBox's init, on a real arm64 kernel.
struct ARMInitTests {
    @Test func busyBoxOnArm64HasARisingBarAHandOverAndALastScreen() throws {
        let files = Project.root + "/.build/guests/bookworm-arm64"
        let machine = WatchedGuest(
            try Guest(
                kernel: files + "/vmlinuz", initramfs: files + "/busybox",
                ["-M", "virt", "-cpu", "cortex-a53", "-device", "virtio-gpu-pci,id=card,xres=640,yres=480"],
                append: "console=tty1 serial=ttyAMA0 quiet \(Guest.redConsole) "
                    + "rdinit=/with-drivers drivers=virtio_pci,virtio_gpu next=/sbin/init", emulator: "aarch64"))
        try machine.guest.awaitShell()
        try machine.expectRisingBar()
        #expect(try machine.run("su kiosk -c 'sheen message Hello' && echo sent") == "sent")
        #expect(try machine.run("su stranger -c 'sheen message Hello' 2>&1; true").contains("ermission denied"))
        try machine.expectHandOverToTheKiosk()
        try machine.expectLastScreen("shutdown", after: "poweroff")
    }
}
