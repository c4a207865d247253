import Sheen
import Testing

@testable import SheenTestSupport

/// Sheen as it is installed.
struct InstallTests {
    @Test func theInstalledProgramNeedsNoCheckout() throws {
        let directory = try TemporaryDirectory()
        _ = try Project.binary()
        try run(Project.root + "/Scripts/install", Project.architecture, directory.path)
        // strace lists every path that it touches.
        let job = """
            cd /; sheen="$0/usr/bin/sheen --socket $0/socket"
            env -u LD_LIBRARY_PATH strace -f -e trace=%file -o "$0/trace" $sheen daemon --display memory:320x240 &
            until $sheen progress 42 2>/dev/null; do sleep 0.05; done; $sheen sync; $sheen status; $sheen quit; wait
            """
        #expect(try run("sh", "-c", job, directory.path).output.contains(#""progress":42"#))
        let trace = String(utf8: try Files.read(directory.path + "/trace", limit: 1 << 22))
        #expect(trace.contains("libfreetype"))
        #expect(!trace.contains(Project.root))
        #expect(try run("cat", directory.path + "/usr/share/doc/sheen/Inter.txt").output.contains("Open Font License"))
    }
}
