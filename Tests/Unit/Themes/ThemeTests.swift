import Foundation
import Sheen
import SheenSettings
import Testing

@testable import SheenTestSupport

struct ThemeTests {
    let folder = ThemeFolder()

    @Test(arguments: [String.Encoding.utf8, .utf16LittleEndian, .utf16BigEndian])
    func aFileReadsAlikeHoweverItWasSaved(encoding: String.Encoding) throws {
        let clean = try folder.theme(
            "[bar]\ncolor = #ff0000\nheight = 10.5\nshimmer = no\nborder-colors = #000, #fff\ny = 60\n[words]\nboot = Grüß Gott"
        )
        let messy =
            "\u{FEFF}; Ours\r\n[ Bar ]\r\n\tCOLOUR\t=\t\"#F00\"  # red\r\nHeight\u{A0}=\u{A0}10,5 pt\r\n[words]\r\nBoot = 'Grüß Gott'\r\n"
            + "[BAR] # again\r\nShimmer = Off ; calm\r\nborder_colors = #000 #FFF\r\ny = 60 %"
        #expect(try SplashTheme(file: folder.directory.write(messy.data(using: encoding)!, to: "theme.ini")) == clean)
        #expect(clean.widgets.bar.height == 10.5)
        #expect(clean.places.bar.placement.y == 0.6)
        #expect(clean.widgets.words[.boot] == "Grüß Gott")
    }

    @Test func eachMistakeNamesItsPlaceAndWhatWasExpected() throws {
        try folder.draw(
            "Image.new('RGB', (4, 4)).save('photo.png', 'TIFF'); open('logo.svg', 'w').write('<svg xmlns=\"http://www.w3.org/2000/svg\"/>')"
        )
        let text =
            "color = #000\n[bar]\ncolr = #fff\nheight = tall\nfont = x\n[backgrund]\nangle = 1\n[background]\nimage = photo.png\n"
            + "fit = squeeze\n[logo]\nimage = logo.svg\nframes = none\n[text]\nfont = logo.svg\nbold-font = gone.ttf\nhello"
        #expect(
            try folder.problems(text) == [
                #"theme.ini:1: "color" comes before any section; it goes in a section such as [text]"#,
                #"theme.ini:3: [bar] has no key "colr"; did you mean color?"#,
                #"theme.ini:4: [bar] height must be a number from 0 to 512, not "tall""#,
                #"theme.ini:5: [bar] has no key "font"; it goes in a section such as [text]"#,
                #"theme.ini:7: there is no section "backgrund"; did you mean background?"#,
                "theme.ini:9: [background] image: photo.png is a TIFF; save it as a PNG, JPEG, GIF or SVG, for example with: convert FILE picture.png",
                #"theme.ini:10: [background] fit must be cover, contain, center, stretch or tile, not "squeeze""#,
                "theme.ini:12: [logo] image: logo.svg cannot be drawn: it has neither a width and a height nor a viewBox",
                "theme.ini:13: [logo] frames: cannot open none: No such file or directory",
                "theme.ini:15: [text] font: logo.svg is not a scalable font, such as a .ttf, .otf, .ttc, .woff or .woff2 file",
                "theme.ini:16: [text] bold-font: cannot open gone.ttf: No such file or directory",
                #"theme.ini:17: "hello" is not of the form key = value"#,
            ])
    }

    @Test func theManualHasEveryKey() throws {
        let manual = String(utf8: try Files.read(Project.root + "/docs/theme-keys.md", limit: 1 << 20))
        let rows = manual.split(separator: "\n").filter { $0.hasPrefix("|") }
        // The keys that all parts share are listed once.
        let missing = SplashTheme.keys.filter { section, key in
            !rows.contains {
                $0.hasPrefix("| `\(key)`") || $0.hasPrefix("| `") && !$0.hasPrefix("| `[") && $0.contains("`\(key)`")
            }
                && !rows.contains { $0.contains("`\(key)`") && (section == "words" || $0.contains("`[\(section)")) }
        }
        #expect(missing.isEmpty, "\(missing)")
        #expect(SplashTheme.keys.count > 100, "\(missing)")
    }

    /// Files, words and timing have tests of their own.
    @Test func everyColourSizeAndPositionShows() throws {
        try folder.draw("Image.new('RGB', (40, 20), 'red').save('logo.png')")
        let base = """
            [logo]\nimage = logo.png\n[alert]\nborder-color = #f00\n[bar]\nborder-width = 4
            [image]\nimage = logo.png\nanchor = top-left\n[label]\ntext = A few words on two lines\nanchor = bottom-left\nwidth = 70
            [spinner]\nanchor = bottom-right\n[slides]\nimages = logo.png\ncaptions = A caption in many words\nwidth = 90\nheight = 70
            anchor = top-right\n[caption]\nanchor = top-right\nwidth = 130\n
            """
        let scenes = [
            ["mode update", "message Hello", "progress 60 --duration 0", "sleep 0.8"], ["progress 50", "fail Broken"],
            [
                "alert Title Message --button A --button B --qr x", "sync", "drag 240 210 241 210 --seconds 9",
                "sleep 0.1",
            ],
            ["alert Title Message --button A --button B"], ["ask Name", "type abc"],
            ["sheet Title Text --undimmed"], ["sheet Title Text --detent large"],
            [#"choose Title --item "A\ndetail" --item B --default 1"#], ["done"], ["alert Title --destructive 1"],
            ["steps A B C", "step 2"], ["choose Title" + String(repeating: " --item A", count: 12)],

        ]
        func picture(_ text: String, _ scene: Int) throws -> Image {
            let stage = try Stage((560, 330), theme: folder.theme(base + text)) { $0.showsKeyboard = true }
            try stage.play(scenes[scene])
            return try stage.picture()
        }
        let usual = try scenes.indices.map { try picture("", $0) }
        let skipped = [
            "image", "frames", "frame-rate", "firmware", "fit", "font", "bold-font", "fallback-fonts", "reduced-motion",
            "shimmer-pause", "bold-fallback-fonts", "packed-from", "follow-progress", "images", "captions", "seconds",
            "fade",
        ]
        for (section, key) in SplashTheme.keys where section != "words" && !skipped.contains(key) {
            // A margin is from an anchor, and a logo gives way from its place.
            let premise = key.hasPrefix("margin") ? "anchor = top-left\n" : key == "gives-way" ? "y = 50\n" : ""
            let setting = "[\(section)]\n" + premise
            let special = [
                "base": "classic", "qr": "x", "bold": ["title", "caption"].contains(section) ? "no" : "yes",
                "show": "no", "shimmer": "no", "gives-way": "yes",
                "align": ["percentage", "caption"].contains(section) ? "left" : "right",
                "x": "10", "y": "20", "large-height": "80", "corner-radius": "2",
                "width": section == "caption" ? "70" : "150", "title-height": "90",
                "message-height": "90", "row-height": "70", "size": "30", "modes": "reboot", "offset-y": "3",
                "anchor": section == "bar" ? "top" : "left",
                "accent": "red",
                "grabber-height": "9", "line-width": "9",
            ]
            let value = special[key] ?? (key.contains("color") ? "#3c9" : "28")
            let likely =
                [
                    "failure": [1], "qr": [2], "button": [3, 2, 9], "list": [7, 11], "success": [8],
                    "alert": [3, 4],
                    "steps": [10],
                    "keyboard": [4], "sheet": [6, 5],
                ][
                    section] ?? (key == "gives-way" ? [10] : [0])
            #expect(
                try likely.contains {
                    try picture(setting + "\(key) = \(value)", $0)
                        != (premise.isEmpty ? usual[$0] : picture(setting, $0))
                },
                "[\(section)] \(key)")
        }
    }

    @Test func wordsAreTheThemes() throws {
        let stage = try Stage(
            (320, 240), theme: folder.theme("[words]\nupdate = Aktualisierung\nupdate-note =\nok = Gut"))
        try stage.play("mode update", "alert Frage")
        #expect(stage.status["title"].string == "Aktualisierung")
        #expect(stage.status["note"].string == "")
        #expect(try stage.status.button("Gut").x > 0)
    }

    @Test func aSwitchKeepsTheStateAndABadThemeChangesNothing() throws {
        let lines =
            Samples.update + ["fail Still", "sheet S Text", "alert Q --button A --button B", "key down", "sync"]
        let switched = try Stage((480, 320))
        let fresh = try Stage((480, 320), theme: ThemeLibrary().load(ThemeFolder.example))
        try switched.play(lines + ["theme " + ThemeFolder.example])
        try fresh.play(lines)
        #expect(try switched.picture() == fresh.picture())
        #expect(try switched.displays[0].picture() == fresh.picture())

        #expect(
            try switched.send("theme " + folder.write("[bar]\ncolor = #f00\nheight = x")).refusal?.description.contains(
                "theme.ini:3") == true)
        #expect(try switched.send("theme nope").refusal?.code == .badArgument)
        #expect(try switched.picture() == fresh.picture())
        #expect(try switched.send("theme /etc/shadow", as: 4242).refusal?.code == .denied)
        #expect(try switched.send("theme classic", as: 4242).line == "ok")
    }

    @Test func withReducedMotionNothingFliesSlidesOrShimmers() throws {
        let stage = try Stage((480, 320), theme: folder.theme("[theme]\nreduced-motion = yes"))
        try stage.play("progress 50", "sleep 2")
        #expect(stage.runner.host.loop.nextDeadline == nil)
        try stage.play("sheet S", "alert Q", "sleep 0.02")
        #expect(stage.screen.presenter.sheets[0].height == 160)
        #expect(try stage.picture()[240, 135] == 0xFFF0_F0F0)
        try stage.play("dismiss --all", "sleep 0.05")
        #expect(stage.screen.presenter.sheets.isEmpty)
        #expect(stage.screen.presenter.dialogs.isEmpty)
    }

    @Test(
        arguments: [(180, 456), (320, 240), (1920, 1080)],
        [
            "fail \(Samples.long)", "alert Help \"Scan this.\" --qr URL",
            "sheet Help \"Scan this.\" --detent large --qr URL",
        ])
    func aQRCodeCanBeReadFromAScreenshot(size: (Int, Int), line: String) throws {
        let address = "https://example.com/help?kiosk=42"
        let picture = try folder.picture(
            "[failure]\nqr = " + address, size: size, line.replacingOccurrences(of: "URL", with: address))
        #expect(
            try run("zbarimg", "-q", "--raw", "--nodbus", folder.directory.write(picture.png(), to: "shot.png")).output
                == address + "\n")
    }
}
