import Sheen

@testable import SheenTestSupport

extension Guest {
    /// A small arm64 guest with a card of 800×480 and a touchscreen. The program and the files are in its root.
    static func arm64WithTouchscreen(running program: String, with files: [String], packedIn folder: TemporaryDirectory)
        throws -> Guest
    {
        let system = "\(Project.root)/.build/guests/bookworm-arm64"
        let pack =
            #"mkdir root; cp "$@" root; { cat "$0/initramfs"; cd root; ls | cpio --quiet -o -H newc; } >initramfs"#
        let result = try Program(["env", "-C", folder.path, "sh", "-ec", pack, system, program] + files).finish()
        guard result.status == 0 else { throw Failure(result.errors) }
        let hardware = [
            "-M", "virt", "-cpu", "cortex-a53", "-device", "virtio-gpu-pci,id=card,xres=800,yres=480", "-device",
            "virtio-tablet-pci",
        ]
        let guest = try Guest(
            kernel: system + "/vmlinuz", initramfs: folder.path + "/initramfs", hardware,
            append: "console=ttyAMA0 loglevel=1 " + Guest.redConsole, emulator: "aarch64")
        try guest.awaitShell()
        try guest.run("load virtio_pci virtio_gpu virtio_input evdev")
        return guest
    }
}
