import Sheen
import Testing

@testable import SheenTestSupport

// What comes before and after a boot's splash, with no help from either.
extension GuestTests {
    @Test func aProgramThatKnowsNothingOfSheenGetsTheCardUnlessAQuestionIsOpen() throws {
        let guest = try Guest(kernel, Self.bochs, append: Guest.redConsole)
        try guest.run("load bochs")
        try guest.startDaemon("--reduced-motion")
        try guest.send(["alert Q --detach", "sync"])
        #expect(try guest.run("guest-tool paint 2>&1; true").contains("drmIsMaster"))
        try eventually("the advice") { try guest.run("cat /tmp/log").contains("ExecStartPre=-+sheen quit --keep") }
        try guest.send(["dismiss", "sync"])
        let splash = try guest.screendump()
        let green = try Image(size: splash.size) { _, _ in Color(hex: 0x00C000) }

        // A program that only probes leaves the splash to go on. The boot ends before the application has drawn.
        try guest.run(
            """
            (: </dev/dri/card0; sleep 2; sheen status >/tmp/status; \
            guest-tool paint & sleep 0.5; sheen quit --if-booting) & true
            """)
        var frames: [String] = []
        try eventually("the application's picture, for a while") {
            let frame = try guest.screendump()
            let name = frame == splash ? "splash" : frame == green ? "green" : nil
            if name != nil || !frame.isTorn(from: splash, to: green) {
                frames.append(try name ?? frame.saveAsFailure("unannounced"))
            }
            return frames.count { $0 == "green" } >= 40
        }
        #expect(frames.drop { $0 == "splash" }.allSatisfy { $0 == "green" }, "\(Set(frames))")
        #expect(try guest.run("cat /tmp/status").contains(#""backend":"drm""#))
        #expect(try guest.run("pidof sheen; true") == "")
    }

    @Test func theSplashCarriesOnFromTheBootLoadersPicture() throws {
        let guest = try Guest(kernel, Self.bochs, append: "vga=0x344 vt.global_cursor_default=0")
        try guest.run("sheen render --size 1024x768 --output /tmp/logo.bmp && guest-tool show /tmp/logo.bmp")
        let loaders = try guest.screendump()
        #expect(try loaders == Stage((1024, 768)).picture())

        try guest.run("sheen daemon --early 2>/tmp/log & true")
        // The bar starts to move after the first frame. Nothing above it may change, even for a moment.
        let upperHalf = PixelRect(x: 0, y: 0, width: 1024, height: 384)
        var looks = 0
        try eventually("a bar that moves") {
            let frame = try guest.screendump()
            try #require(frame.cropped(to: upperHalf) == loaders.cropped(to: upperHalf))
            looks += frame == loaders ? 0 : 1
            return looks > 10
        }
        try guest.send(["progress 0 --duration 0", "sync"])
        try eventually("the boot loader's picture, as the splash draws it") { try guest.screendump() == loaders }
        #expect(try guest.problems() == "")
    }
}
