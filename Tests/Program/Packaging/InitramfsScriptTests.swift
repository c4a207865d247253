import Sheen
import Testing

@testable import SheenTestSupport

/// The scripts for initramfs-tools. The boot tests' images all have BusyBox, which Debian only recommends.
struct InitramfsScriptTests {
    @Test func theyNeedOnlyKlibcsTools() throws {
        let directory = try TemporaryDirectory()
        let boot = """
            ln -s "$1" "$0/sheen"; cd "$2/Packaging"
            unset SHEEN_SOCKET; export PATH=/usr/lib/klibc/bin:$0 rootmnt=$0 init=/sbin/init
            sh initramfs-tools/init-top
            until sheen status >/dev/null 2>&1; do sleep 0.05; done
            sh plymouth/init-premount
            sh initramfs-tools/init-bottom
            while sheen status >/dev/null 2>&1; do sleep 0.05; done
            """
        let words = withoutHardware + ["sh", "-ec", boot, directory.path, try Project.binary(), Project.root]
        let result = try Program(words, input: "").finish()
        #expect(result.errors == "")
        #expect(result.status == 0)
    }
}
