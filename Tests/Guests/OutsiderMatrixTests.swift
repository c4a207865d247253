import Sheen
import SheenClient
import Testing

@testable import SheenTestSupport

/// The example package, built exactly as the manual says. Each build takes minutes, and so is left to `make test-full`.
struct OutsiderMatrixTests {
    @Test func itsTestsPass() throws {
        try OutsiderPackage().build(with: "swift test")
    }

    /// Its alert times out, its bar fills, and it exits.
    @Test func itsDeviceBuildRunsOnARealDriver() throws {
        let package = try OutsiderPackage()
        let sysroot = "\(Project.root)/.build/sysroot/arm64"
        try package.build(with: "SYSROOT='\(sysroot)' ../sheen/Scripts/build-device arm64 Kiosk .")

        let files = "\(Project.root)/.build/guests/bookworm-arm64"
        let pack =
            #"cd "$1/app/dist/arm64"; { cat "$0/initramfs"; echo Kiosk | cpio --quiet -o -H newc; } >"$1/initramfs""#
        try run("sh", "-c", pack, files, package.directory.path)
        let hardware = ["-M", "virt", "-cpu", "cortex-a53", "-device", "virtio-gpu-pci,id=card,xres=480,yres=320"]
        let guest = try Guest(
            kernel: files + "/vmlinuz", initramfs: package.directory.path + "/initramfs", hardware,
            append: "console=ttyAMA0 loglevel=1", emulator: "aarch64")
        try guest.awaitShell()
        try guest.run("load virtio_pci virtio_gpu; /Kiosk 2>/tmp/log & kiosk=$!")
        try eventually("the alert's card") { try guest.screendump()[240, 90] == 0xFFF0_F0F0 }
        #expect(try guest.run("wait $kiosk") == "")
        #expect(try guest.problems() == "")
    }

    @Test func itsStaticBuildShowsTextAndAPhotographOnABareDevice() throws {
        let package = try OutsiderPackage()
        try package.write(
            """
            import Sheen

            do throws(SheenError) {
                let display = try MemoryDisplay(width: 240, height: 160)
                let application = try Application(.init(displays: .only(display)), clock: .manual)
                let photo = ImageView(try Image(file: "noon.jpg"))
                application.onScreen = {
                    $0.page = Stack(.vertical, [Label("Цена: \\(Double("1.5") ?? 0) €"), photo.sized(flex: 1)])
                }
                application.run(for: 1)
                for byte in try display.picture().png() { print(byte) }
            } catch {
                error.reportAndExit()
            }
            """, to: "Sources/Kiosk/main.swift")
        try package.build(with: "swift package resolve; \(OutsiderPackage.buildDevice) --static arm64 Kiosk .")
        let file = ThemeFolder.gallery + "/highlands/noon.jpg"
        let bytes = try package.runAlone("Kiosk", with: file).split(separator: "\n").map {
            try #require(UInt8($0), "\($0)")
        }

        let display = try MemoryDisplay(width: 240, height: 160)
        let application = try Application(.init(displays: .only(display)), clock: .manual)
        let photo = ImageView(try Image(file: file))
        application.onScreen = { $0.page = Stack(.vertical, [Label("Цена: 1.5 €"), photo.sized(flex: 1)]) }
        application.run(for: 1)
        #expect(try Image(decoding: bytes).difference(from: display.picture()).largest == 0)
    }

    @Test func theExamplesBuildAndRunInAnotherPackage() throws {
        let package = try OutsiderPackage()
        // Optimising and debugging information would take most of the time.
        try package.build(with: "swift test -Xswiftc -Onone -debug-info-format none")

        let daemon = try RunningDaemon()
        let installer = try Program(
            [package.path + "/.build/debug/Installer"], environment: ["SHEEN_SOCKET": daemon.socket])
        for (title, keys) in [("Install now?", "key enter"), ("Done", "key down\nkey enter")] {
            try eventually(title) { try daemon.status()["overlays"].elements.first?["title"].string == title }
            try daemon.connect().ask(keys)
        }
        #expect(try installer.finish().output == "Later\n")
        #expect(try daemon.status()["progress"].number == 100)
    }
}
