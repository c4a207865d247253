import Sheen
import SheenRunner
import Testing

@testable import SheenTestSupport

struct ScreenshotTests {
    func picture(in reply: PendingReply) throws -> Image {
        let bytes = Array(try #require(reply.bytes))
        return try Image(decoding: Array(bytes.drop { $0 != 0x0A }.dropFirst()))
    }

    @Test(arguments: [(1, 1), (7, 1300), (333, 217), (8192, 3)])
    func itShowsTheMomentAtWhichItWasAskedFor(size: (Int, Int)) throws {
        let stage = try Stage(size)
        try stage.play(Samples.update + ["alert Question --button Yes", "sleep 0.2"])
        let expected = try stage.picture()
        let reply = try stage.send("screenshot")
        try stage.play("dismiss", "message Later", "theme classic")
        #expect(try picture(in: reply) == expected)
    }

    @Test func framesAreDrawnWhileItIsMade() throws {
        let stage = try Stage((640, 480))
        try stage.play("progress 0", "sleep 5")
        let reply = try stage.send("screenshot")
        let frames = stage.displays[0].frameCount
        var framesMeanwhile = 0
        reply.onResolve = { framesMeanwhile = stage.displays[0].frameCount - frames }
        try stage.play("message Meanwhile")
        #expect(framesMeanwhile == 1)
    }

    @Test func theEndOfTheSplashWaitsForNone() throws {
        let stage = try Stage((320, 240))
        let replies = [try stage.send("screenshot"), try stage.send("screenshot")]
        try stage.send("quit")
        #expect(replies.map(\.line) == Array(repeating: "error unavailable the daemon is ending", count: 2))
    }
}
