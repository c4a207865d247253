import Sheen
import SheenClient
import Testing

@testable import SheenTestSupport

/// Sheen as others get it: by a git URL, with no checkout in sight.
struct OutsiderTests {
    @Test func theExamplesBuildAndRunInAnotherPackage() throws {
        let directory = try TemporaryDirectory()
        let setUp = """
            set -e; mkdir "$1/sheen"; cd "$0"; git ls-files -co --exclude-standard -z | xargs -0 cp -P --parents -t "$1/sheen"
            cd "$1/sheen"; git init -qb main; git add -A; git -c user.name=Test -c user.email=test@localhost commit -qm Snapshot
            cp -r Examples/Library "$1/app"; cd "$1/app"; export SHEEN_URL="file://$1/sheen"
            swift test >&2; ../sheen/Scripts/build-device arm64 Kiosk . >&2
            """
        // At low priority, since the compiler would take the cores from another suite's guest.
        try run(
            "env", "SYSROOT=\(Project.root)/.build/sysroot/arm64", "nice", "sh", "-c", setUp, Project.root,
            directory.path,
            within: 1800)

        let daemon = try RunningDaemon()
        let installer = try Program(
            [directory.path + "/app/.build/debug/Installer"], environment: ["SHEEN_SOCKET": daemon.socket])
        for (title, keys) in [("Install now?", "key enter"), ("Done", "key down\nkey enter")] {
            try eventually(title) { try daemon.status()["overlays"].elements.first?["title"].string == title }
            try daemon.connect().ask(keys)
        }
        #expect(try installer.finish().output == "Later\n")
        #expect(try daemon.status()["progress"].number == 100)

        // The program itself, on a real driver. Its alert times out, its bar fills, and it exits.
        let files = "\(Project.root)/.build/guests/bookworm-arm64"
        let pack =
            #"cd "$1/app/dist/arm64"; { cat "$0/initramfs"; echo Kiosk | cpio --quiet -o -H newc; } >"$1/initramfs""#
        try run("sh", "-c", pack, files, directory.path)
        let hardware = ["-M", "virt", "-cpu", "cortex-a53", "-device", "virtio-gpu-pci,id=card,xres=480,yres=320"]
        let guest = try Guest(
            kernel: files + "/vmlinuz", initramfs: directory.path + "/initramfs", hardware,
            append: "console=ttyAMA0 loglevel=1", emulator: "aarch64")
        try guest.awaitShell()
        try guest.run("load virtio_pci virtio_gpu; /Kiosk 2>/tmp/log & kiosk=$!")
        try eventually("the alert's card") { try guest.screendump()[240, 90] == 0xFFF0_F0F0 }
        #expect(try guest.run("wait $kiosk") == "")
        #expect(try guest.problems() == "")
    }
}
