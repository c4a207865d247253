import Foundation
import Sheen
import Testing

@testable import SheenTestSupport

/// Pictures that are too large to be decoded in the daemon's loop.
struct HelperTests {
    let folder = ThemeFolder()

    init() throws {
        try folder.draw(
            """
            for index, color in enumerate(["red", "lime", "blue"]):
                Image.new("RGB", (1500, 1000), color).save(f"{index}.png")
            Image.linear_gradient("L").resize((3000, 2000)).convert("RGB").save("photo.jpg")
            """)
    }

    func screenshot(of daemon: RunningDaemon) throws -> Image {
        try Image(decoding: daemon.sheen("screenshot", "-").bytes)
    }

    func helpers(of daemon: RunningDaemon) throws -> [Int32] {
        let id = daemon.process.id
        return try String(contentsOfFile: "/proc/\(id)/task/\(id)/children", encoding: .utf8).split(separator: " ")
            .compactMap { Int32($0) }
    }

    func awaitColors(_ colors: Set<UInt32>, on daemon: RunningDaemon) throws {
        var missing = colors
        try eventually("the colours \(missing)") {
            let seen = try screenshot(of: daemon)[40, 150]
            #expect(colors.contains(seen), "\(String(seen, radix: 16))")
            missing.remove(seen)
            return missing.isEmpty
        }
    }

    @Test func theFirstFrameWaitsForThemAndLooksAsWithoutHelpers() throws {
        let text = "[theme]\nreduced-motion = yes\n[background]\nimage = photo.jpg\n[logo]\nimage = 1.png\n"
        let daemon = try RunningDaemon("--theme", folder.write(text))
        try daemon.sheen("sync")
        #expect(try daemon.status()["frames"].integer == 1)
        #expect(try screenshot(of: daemon) == folder.picture(text, size: (480, 300)))
        #expect(try helpers(of: daemon) == [])
    }

    @Test func aScreenshotWaitsForThem() throws {
        let daemon = try RunningDaemon()
        let theme = try folder.write("[background]\nimage = 2.png\n")
        let replies = try run("socat", "-t", "30", "-", "UNIX:" + daemon.socket, input: "theme \(theme)\nscreenshot\n")
        let file = replies.bytes.drop { $0 != 0x89 }
        #expect(try Image(decoding: Array(file))[40, 150] == 0xFF00_00FF)
    }

    @Test func noHelperThatStartedDuringAPromptOutlastsItsFrame() throws {
        try folder.draw("for index in range(3, 60): os.link(f'{index % 3}.png', f'{index}.png')")
        let daemon = try RunningDaemon()
        let asker = try daemon.start("ask", "Passphrase", "--secret")
        try daemon.awaitOverlays(1)
        try daemon.sheen("theme", folder.write("[image film]\nframes = *.png\nwidth = 100%\n"))
        var seen = Set<Int32>()
        try eventually("one helper after another") {
            seen.formUnion(try helpers(of: daemon))
            return seen.count > 3
        }
        #expect(asker.isRunning && daemon.process.errors.contains("cannot") == false)
    }

    @Test func slidesFollowEachOtherWithNoGap() throws {
        let theme = try folder.write("[slides]\nimages = *.png\nseconds = 1\nfade = 0\n")
        let daemon = try RunningDaemon("--theme", theme)
        try daemon.sheen("sync")
        try awaitColors([0xFFFF_0000, 0xFF00_FF00, 0xFF00_00FF], on: daemon)
    }

    @Test func anAnimationsHelperHoldsNothingAndMayDie() throws {
        try folder.draw("for index in range(3, 60): os.link(f'{index % 3}.png', f'{index}.png')")
        let theme = try folder.write("[image film]\nframes = *.png\nwidth = 100%\n")
        let daemon = try RunningDaemon("--theme", theme)
        try daemon.sheen("sync")
        try awaitColors([0xFFFF_0000, 0xFF00_FF00, 0xFF00_00FF], on: daemon)

        let helper = try #require(try helpers(of: daemon).first)
        let held = Files.names(in: "/proc/\(helper)/fd").filter { Int($0)! > 2 }.compactMap {
            try? FileManager.default.destinationOfSymbolicLink(atPath: "/proc/\(helper)/fd/\($0)")
        }
        #expect(held.filter { !$0.hasSuffix(".png") }.map { $0.prefix(7) } == ["socket:"])

        ThisProcess.kill(process: helper)
        try eventually("another helper") { try helpers(of: daemon).contains { $0 != helper } }
        try awaitColors([0xFFFF_0000, 0xFF00_FF00, 0xFF00_00FF], on: daemon)
        let last = try helpers(of: daemon)
        daemon.process.signal(SIGKILL)
        try eventually("the helper's end") { last.allSatisfy { Files.names(in: "/proc/\($0)/fd").isEmpty } }
    }

    /// Two themes whose checksums take a helper to verify. Their titles are their names.
    func heavyThemes() throws -> (good: String, bad: String) {
        try folder.draw(
            """
            Image.effect_noise((2000, 1500), 90).save("good.png", compress_level=0); good = open("good.png", "rb").read()
            open("bad.png", "wb").write(good[:-900] + bytes([good[-900] ^ 1]) + good[-899:])
            for name in "good", "bad": open(name + ".ini", "w").write(f"[background]\\nimage = {name}.png\\n[words]\\nboot = {name}")
            """)
        return (folder.path("good.ini"), folder.path("bad.ini"))
    }

    @Test func aHeavyThemeIsTakenOrRefusedBeforeTheNextCommandRuns() throws {
        let (good, bad) = try heavyThemes()
        let daemon = try RunningDaemon()
        let script = "theme \(good)\nstatus\ntheme \(bad)\nstatus\nquit\n"
        let replies = try run("socat", "-t", "30", "-", "UNIX:" + daemon.socket, input: script).output
            .split(separator: "\n")
        try #require(replies.count == 5)
        #expect(replies[0] == "ok" && replies[4] == "ok")
        #expect(replies[1].contains(#""title":"good""#) && replies[3].contains(#""title":"good""#))
        #expect(replies[2].hasPrefix("error bad-argument \(bad):2: [background] image: "))
        #expect(replies[2].hasSuffix("bad.png is damaged: a checksum is wrong"))
    }

    /// Drawings of one colour, each of other proportions.
    func drawings(_ count: Int) throws {
        for index in 0..<count {
            let drawing = """
                <svg xmlns="http://www.w3.org/2000/svg" width="\(40 + 20 * index)" height="40">
                <rect width="100%" height="100%" fill="blue"/></svg>
                """
            _ = try folder.directory.write(drawing.utf8, to: "\(index).svg")
        }
    }

    @Test func theDaemonAnswersWhileADrawingIsParsed() throws {
        try drawings(100)
        let daemon = try RunningDaemon()
        let change = try daemon.start("theme", folder.write("[slides]\nimages = *.svg\n"))
        try eventually("a child") { try helpers(of: daemon).contains { kill($0, SIGSTOP) == 0 } }
        let stopped = try helpers(of: daemon)
        let status = Result { try daemon.status() }
        // Longer than a client waits for a daemon that does not answer.
        ThisProcess.sleep(seconds: 2)
        let wasWaiting = change.isRunning
        for child in stopped { kill(child, SIGCONT) }
        #expect(try status.get()["mode"].string == "boot")
        #expect(wasWaiting)
        #expect(try change.finish().status == 0)
    }

    @Test func eachDrawingGetsItsOwnSizeFromTheHelper() throws {
        try drawings(3)
        let text = """
            [theme]\nreduced-motion = yes\n[logo]\nimage = 2.svg
            [image a]\nimage = 0.svg\nanchor = top-left\n[image b]\nimage = 1.svg\nanchor = bottom-right
            """
        let daemon = try RunningDaemon()
        try daemon.sheen("theme", folder.write(text))
        try eventually("the drawings") { try screenshot(of: daemon) == folder.picture(text, size: (480, 300)) }

        let broken = try folder.directory.write("<svg><path".utf8, to: "1.svg")
        let theme = try folder.write(text)
        let reply = try run("socat", "-t", "30", "-", "UNIX:" + daemon.socket, input: "theme \(theme)\n").output
        #expect(reply.hasPrefix("error bad-argument \(theme):9: [image b] image: \(broken) cannot be drawn: "))
    }

    @Test func aHelperDecodesOneLargeFrameAmongSmallOnes() throws {
        try folder.draw(
            """
            for index in range(10, 20): Image.new("RGB", (15, 10), "red").save(f"frame{index}.png")
            os.replace("2.png", "frame11.png")
            """)
        let theme = try folder.write("[image film]\nframes = frame*.png\nwidth = 60\n")
        let daemon = try RunningDaemon("--theme", theme)
        try eventually("a helper") { try !helpers(of: daemon).isEmpty }
    }

    @Test func aRenderedScriptTakesOrRefusesAHeavyThemeAtOnce() throws {
        let (good, bad) = try heavyThemes()
        let render = [try Project.binary(), "render", "--output", "-", "-"]
        let switched = try Program(render, input: "theme \(good)\n").finish()
        #expect(try switched.bytes == Program(render + ["--theme", good], input: "").finish().bytes)
        #expect(try !switched.bytes.isEmpty && switched.bytes != Program(render, input: "").finish().bytes)
        #expect(try Program(render, input: "theme \(bad)\n").finish().errors.contains("a checksum is wrong"))
    }

    @Test func aPictureTooLargeForMemoryIsNamedAndTheSplashGoesOn() throws {
        try folder.draw("Image.new('RGB', (8000, 8000), 'red').save('huge.png', compress_level=1)")
        let daemon = try RunningDaemon(prefix: ["prlimit", "--as=\(96 << 20)"])
        try daemon.sheen("theme", folder.write("[background]\nimage = huge.png\n"))
        try daemon.sheen("sync")
        #expect(daemon.process.errors.contains("huge.png: cannot map 256000000 bytes of memory"))
    }
}
