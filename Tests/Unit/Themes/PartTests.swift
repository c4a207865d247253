import Sheen
import Testing

@testable import SheenTestSupport

/// A theme's images, labels, spinner, slides and scrim.
struct PartTests {
    let folder = ThemeFolder()

    init() throws {
        try folder.draw(
            """
            os.mkdir('f')
            for n, c in enumerate(['red', 'lime', 'blue']):
                Image.new('RGB', (40, 20), c).save(c + '.png'); Image.new('RGB', (40, 20), c).save('f/spin-%d.png' % (n + 9))
            Image.open('red.png').save('a.gif', save_all=True, append_images=[Image.open('lime.png')], duration=[1000, 3000])
            """)
    }

    @Test(arguments: [(400, 240), (240, 400)])
    func picturesHoldTheirAnchors(width: Int, height: Int) throws {
        let picture = try folder.picture(
            """
            [image a]\nimage = red.png\nanchor = bottom-right
            [image b]\nimage = lime.png\nanchor = top\nmargin = 5%\nwidth = 25%
            [logo]\nimage = blue.png\nanchor = 25% 100%\nmargin = 0\nheight = 10px
            """, size: (width, height))
        #expect(picture.area(of: .red) == PixelRect(x: width - 56, y: height - 36, width: 40, height: 20))
        #expect(
            picture.area(of: .lime) == PixelRect(x: 3 * width / 8, y: height / 20, width: width / 4, height: width / 8))
        #expect(picture.area(of: .blue) == PixelRect(x: (width - 20) / 4, y: height - 10, width: 20, height: 10))
    }

    @Test func theBarAndTheTextsTakeAnchorsToo() throws {
        let text = """
            [bar]\nanchor = bottom\nmargin = 0\noffset-y = -2px\nwidth = 100%\nheight = 6\ntrack-color = red\ncorner-radius = 0
            border-width = 0\nshadow-color = transparent\n[title]\nanchor = top-right\ncolor = lime\nsize = 30
            """
        let picture = try folder.picture(text, "progress 0")
        #expect(picture.area(of: .red) == PixelRect(x: 0, y: 232, width: 320, height: 6))
        #expect((299...304).contains(picture.area(of: .lime).maxX))
        #expect((16...28).contains(picture.area(of: .lime).minY))
    }

    @Test func percentAndPixelsFollowEachScreen() throws {
        let theme = try folder.theme(
            "[bar]\nwidth = 50%\nheight = 20px\ntrack-color = red\nborder-width = 0\ncorner-radius = 0\nshadow-radius = 0\nshadow-color = transparent"
        )
        let stage = try Stage((400, 240), (1280, 800), theme: theme)
        try stage.play("progress 0")
        #expect(stage.displays.map { $0.picture().area(of: .red).size.text } == ["200x20", "640x20"])
    }

    @Test func partsAreChosenByMode() throws {
        let text = """
            [image a]\nimage = red.png\nanchor = top-left\nmodes = boot reboot
            [logo]\nimage = lime.png\nmodes = update\n[bar]\nmodes = update\ntrack-color = blue
            [label a]\ntext = Bye\nanchor = top\nmodes = reboot\n[title]\nmodes = update
            """
        let stage = try Stage((400, 240), theme: folder.theme(text))
        func shown(in mode: String) throws -> [String] {
            try stage.play("mode " + mode, "progress 10")
            let picture = try stage.picture()
            return [("image", UInt32.red), ("logo", .lime), ("bar", .blue)].filter { !picture.area(of: $0.1).isEmpty }
                .map(\.0) + stage.texts
        }
        #expect(try shown(in: "boot") == ["image"])
        #expect(try shown(in: "update") == ["logo", "bar", "Installing update", "10 %", "Do not switch off."])
        #expect(try shown(in: "reboot") == ["image", "Bye"])
        #expect(try shown(in: "shutdown") == [])
    }

    @Test func withNoBarNothingMovesAndAFailureStillShows() throws {
        let stage = try Stage((400, 240), theme: folder.theme("[bar]\nshow = no\n[message]\nshow = no"))
        try stage.play("progress 50", "sleep 2", "progress pulse", "sleep 2")
        #expect(stage.runner.host.loop.nextDeadline == nil)
        try stage.play("fail Broken")
        #expect(stage.texts == ["Something went wrong", "Broken"])
    }

    @Test func aValueOutlastsTheModeTheThemeAndTheDaemon() throws {
        let path = try folder.write("[label a]\ntext = No. {Serial}{unset} {not a name} on {hostname}\nanchor = top")
        let stage = try Stage((400, 240))
        try stage.play(#"set SERIAL "{hostname}" 42"#, "mode update", "theme " + path)
        #expect(stage.texts.first == "No. {hostname} 42 {not a name} on " + (try run("hostname").output.trimmed))
        #expect(try stage.restarted().status["values"].text == #"{"serial":"{hostname} 42"}"#)
        try stage.play("set serial", "set hostname kiosk")
        #expect(stage.texts.first == "No.  {not a name} on kiosk")

        for number in 1..<Limit.values { try stage.send("set n\(number) x") }
        #expect(try stage.send("set more x").refusal?.code == .limit)
        #expect(try stage.send("set n1 y", as: 4242).line == "ok")
    }

    @Test(arguments: ["f", "f/spin-*.png", "f/spin-*", #"f\spin-9.png, lime.png, blue.png"#])
    func aSpinnerPlaysBesideALogoAndStopsOnAFailure(frames: String) throws {
        let theme = try folder.theme(
            "[logo]\nimage = blue.png\n[spinner]\nframes = \(frames)\nframe-rate = 1\nanchor = top-left")
        let stage = try Stage((400, 240), theme: theme)
        func frame(after lines: String...) throws -> UInt32 {
            try stage.play(lines)
            return try stage.picture()[20, 20]
        }
        #expect(
            try [frame(after: "sleep 0.5"), frame(after: "sleep 1"), frame(after: "fail", "sleep 1")] == [
                .red, .lime, .lime,
            ])
        #expect(try !stage.picture().area(of: .blue).isEmpty)
        #expect(stage.runner.host.loop.nextDeadline == nil)
        #expect(try frame(after: "mode boot", "sleep 1") == .blue)
    }

    @Test func aGIFKeepsItsOwnTimes() throws {
        let stage = try Stage((400, 240), theme: folder.theme("[spinner]\nframes = a.gif\nanchor = top-left"))
        let colors = try [0.9, 0.2, 2.8, 0.2].map { seconds in
            try stage.play("sleep \(seconds)")
            return stage.displays[0].picture()[20, 20]
        }
        #expect(colors == [.red, .lime, .lime, .red])
    }

    @Test func aLargeGIFIsCaughtUpWithInSteps() throws {
        try folder.draw(
            "a = [Image.new('P', (1024, 600), (0, 0, 51 * n)) for n in range(6)]; a[0].save('b.gif', save_all=True, append_images=a[1:])"
        )
        let reader = try FrameReader(PictureSequence([KeptFile(folder.path("b.gif"))]))
        #expect(reader.step(towards: 5) == 1)
        let picture = try folder.picture(
            "[image]\nframes = b.gif\nfollow-progress = yes\nanchor = top-left", "progress 100 --duration 0")
        #expect(picture[20, 20] == .blue)
    }

    @Test func aLogosSideOnAutoKeepsTheUsualBox() throws {
        try folder.draw("Image.new('RGB', (1000, 100), 'red').save('wide.png')")
        #expect(
            try folder.picture("[logo]\nimage = wide.png\nwidth = auto\nheight = 60", size: (480, 300)).area(of: .red)
                .width == 280)
    }

    @Test func framesAndTheRingCanFollowTheProgress() throws {
        let frames = "[spinner]\nframes = f\nfollow-progress = yes\nanchor = top-left"
        #expect(
            try [0, 50, 99, 100].map { try folder.picture(frames, "progress \($0)")[20, 20] } == [
                .red, .lime, .lime, .blue,
            ])
        let ring = "[spinner]\nfollow-progress = yes\nanchor = top-left\nsize = 60\nline-width = 8\ncolor = red"
        let widths = try [25, 100].map { try folder.picture(ring, "progress \($0)").area(of: .red).width }
        #expect((32...35).contains(widths[0]) && (58...60).contains(widths[1]), "\(widths)")
    }

    @Test(arguments: [(800, 480), (480, 800), (320, 240), (240, 135)])
    func aRingThatIsNotPlacedKeepsClearOfTheTexts(width: Int, height: Int) throws {
        for bar in ["yes", "no"] {
            let findings = try folder.findings("[spinner]\n[bar]\nshow = \(bar)", size: (width, height))
            #expect(findings.filter { $0.contains("overlap") || $0.contains("edge") } == [])
        }
        let stage = try Stage((width, height), theme: folder.theme("[spinner]\ncolor = red"))
        try stage.play("sleep 0.1")
        #expect(try !stage.picture().area(of: .red).isEmpty)
        try stage.play("fail", "sleep 2")
        #expect(stage.runner.host.loop.nextDeadline == nil)
    }

    @Test func slidesFadeIntoEachOtherWithTheirCaptions() throws {
        let text = "[slides]\nimages = red.png, blue.png\ncaptions = One | Two {n}\nseconds = 4\nfade = 2"
        let stage = try Stage((400, 240), theme: folder.theme(text))
        func sight(after lines: String...) throws -> (color: [Int], caption: String?) {
            try stage.play(lines)
            return (Array(try stage.picture()[2, 2].channels.prefix(3)), stage.texts.first)
        }
        #expect(try sight(after: "set n 2", "sleep 3.9") == ([0, 0, 255], "One"))
        #expect(try sight(after: "sleep 0.6") == ([64, 0, 191], "One"))
        #expect(try sight(after: "sleep 2") == ([255, 0, 0], "Two 2"))
        #expect(try sight(after: "fail", "sleep 4") == ([255, 0, 0], "Two 2"))
        #expect(stage.runner.host.loop.nextDeadline == nil)
    }

    @Test(
        arguments: [
            ("scrim = 60%", 0xFF66_0000), ("scrim = 0.6", 0xFF66_0000), ("scrim = rgba(0, 0, 255, .6)", 0xFF66_0099),
            ("scrim = 60\n[theme]\nbase = light", 0xFFFF_9999), ("scrim = no", 0xFFFF_0000),
        ] as [(String, UInt32)])
    func aScrimLiesOnThePicture(keys: String, expected: UInt32) throws {
        #expect(try folder.picture("[background]\nimage = red.png\n" + keys)[2, 2] == expected)
    }

    @Test func aBackgroundCanBeStretchedOrTiled() throws {
        try folder.draw("a = Image.open('red.png'); a.paste('blue', (20, 0, 40, 20)); a.save('a.png')")
        let stretched = try folder.picture("[background]\nimage = a.png\nfit = stretch")
        #expect([stretched[140, 0], stretched[180, 239]] == [.red, .blue])
        let tiled = try folder.picture("[background]\nimage = a.png\nfit = tile")
        #expect([tiled[19, 0], tiled[20, 0], tiled[40, 239], tiled[319, 239]] == [.red, .blue, .red, .blue])
    }

    @Test func aFrameOfAnotherSizeKeepsItsShapeAndLeavesTheOthersAlone() throws {
        try folder.draw("Image.new('RGB', (10, 50), 'white').save('f/a.png')")
        let text = "[logo]\nframes = f\nframe-rate = 1\nheight = 20"
        #expect(try folder.picture(text, "title", "sleep 1.5").area(of: .red).size.text == "40x20")
        let top = PixelRect(x: 0, y: 0, width: 320, height: 100)
        #expect(try folder.picture(text, "sleep 0.5").cropped(to: top).area(of: .max).size.text == "4x20")
    }

    @Test func hundredsOfFramesPlayInTheirOrder() throws {
        try folder.draw(
            "os.mkdir('many')\nfor n in range(600): Image.new('RGB', (2, 2), (n // 256, n % 256, 0)).save('many/%d.png' % n)"
        )
        let stage = try Stage(
            (160, 120),
            theme: folder.theme("[image]\nframes = many\nfollow-progress = yes\nanchor = top-left\nmargin = 0"))
        for (percent, frame) in [(100, 599), (50, 299), (0, 0)] {
            try stage.play("mode boot", "progress \(percent) --duration 0")
            #expect(try stage.picture()[0, 0] == 0xFF00_0000 | UInt32(frame) << 8)
        }
    }
}
