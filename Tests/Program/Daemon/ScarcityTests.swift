import Sheen
import Testing

@testable import SheenTestSupport

/// What is very large, and what happens when there is too little.
struct ScarcityTests {
    @Test func aScreenshotMayBeLargerThanAllUnreadRepliesTogether() throws {
        let folder = ThemeFolder()
        try folder.draw(
            "Image.frombytes('RGB', (3840, 2160), os.urandom(3 * 3840 * 2160)).save('a.png', compress_level=0)")
        let theme = try folder.write("[background]\nimage = a.png\n")
        let daemon = try RunningDaemon("--display", "memory:3840x2160", "--theme", theme)
        try daemon.sheen("sync")
        try daemon.sheen("screenshot", folder.path("b.png"))
        #expect(try Files.read(folder.path("b.png"), limit: 1 << 25).count > 20 << 20)
        #expect(try folder.image("b.png")[9, 2150] == folder.image("a.png")[9, 2150])
    }

    @Test(arguments: [".state", ".state.new", ".end", ".end.new"])
    func aFIFOInPlaceOfAFileBesideTheSocketHoldsNothingUp(ending: String) throws {
        let directory = try TemporaryDirectory()
        try Files.makeFIFO(directory.path + "/sheen.sock" + ending, mode: 0o600)
        let daemon = try RunningDaemon(in: directory)
        try daemon.sheen("title", "Kept")
        try eventually("a state file") { Files.kind(of: daemon.socket + ".state") == .other }
        try daemon.sheen("quit")
        #expect(try daemon.process.finish().status == 0)
    }

    @Test func aLongScriptTakesLittleMoreMemoryThanItsBytes() throws {
        let script = String(repeating: "\n", count: 6_000_000)
        let words = ["prlimit", "--as=\(64 << 20)", try Project.binary(), "render", "--output", "/dev/null", "-"]
        #expect(try Program(words, input: script).finish().status == 0)
    }

    @Test func withNoMemoryLeftItSaysSo() throws {
        let script = String(repeating: "# A comment\n", count: 3_000_000)
        let words = ["prlimit", "--as=\(32 << 20)", try Project.binary(), "render", "--output", "/dev/null", "-"]
        let result = try Program(words, input: script).finish()
        #expect(result.status == 128 + 6)
        #expect(result.errors == "sheen: out of memory\n")
    }
}
