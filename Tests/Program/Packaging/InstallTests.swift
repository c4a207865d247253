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

    @Test func everyPathFollowsThePrefixAndTheUnitFolder() throws {
        let root = try TemporaryDirectory()
        _ = try Project.binary()
        try run(
            "make", "-C", Project.root, "install", "DESTDIR=" + root.path, "PREFIX=/opt/x",
            "systemdsystemunitdir=/units")
        #expect(Files.names(in: root.path + "/usr").sorted() == ["lib", "share"])
        #expect(Files.names(in: root.path + "/usr/lib") == ["dracut"])
        #expect(Files.names(in: root.path + "/usr/share") == ["initramfs-tools"])
        let named = try run(
            "sh", "-c", #"cd "$0"; grep -rhoE '/[a-z/]*/(bin/sheen|lib/sheen/[a-z-]+)' units usr opt/x/lib | sort -u"#,
            root.path
        ).output.split(separator: "\n")
        #expect(named.count == 6)
        for path in named { #expect(Files.isProgram(root.path + path), "\(path)") }
    }

    @Test func withTheProgramBuiltItOnlyCopies() throws {
        _ = try Project.binary()
        let steps = try run("make", "-s", "-C", Project.root, "--dry-run", "install", "DESTDIR=/image").output
        #expect(steps == "Scripts/install \(Project.architecture) '/image'\n")
    }

    @Test func anUnknownInitIsNamedBeforeAnythingIsCopied() throws {
        let root = try TemporaryDirectory()
        let result = try Program(
            [Project.root + "/Scripts/install", Project.architecture, root.path], environment: ["INIT": "runit"]
        ).finish()
        #expect(result.errors.contains("not 'runit'"))
        #expect(Files.names(in: root.path).isEmpty)
    }
}
