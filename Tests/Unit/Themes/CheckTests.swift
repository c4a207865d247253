import Sheen
import Testing

@testable import SheenTestSupport

/// What `sheen check` finds by decoding and drawing.
struct CheckTests {
    static let files = """
        import struct, zlib
        Image.new('RGB', (480, 300), 'navy').save('navy.png'); Image.new('RGB', (480, 300), 'white').save('white.png')
        Image.new('RGB', (16, 16), 'red').save('tiny.png')
        whole = open('navy.png', 'rb').read(); header = b'IHDR' + struct.pack('>II', 480, 400) + whole[24:29]
        open('rows.png', 'wb').write(whole[:12] + header + struct.pack('>I', zlib.crc32(header)) + whole[33:])
        Image.effect_noise((480, 300), 50).save('a.jpg'); open('short.jpg', 'wb').write(open('a.jpg', 'rb').read()[:9000])
        open('short.ttf', 'wb').write(open('\(ScriptTests.noto)-Regular.ttf', 'rb').read()[:-3000])
        os.mkdir('f')
        for n in range(9): Image.new('RGB', (90, 90 if n != 4 else 30)).save('f/%d.png' % n)
        open('a.svg', 'w').write('<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><path d="M0 0h9v9z" fill="red"/><text/><image href="b.png"/></svg>')
        """

    let folder = ThemeFolder()

    @Test func aLetterThatReachesItsKeysEdgeIsLegible() throws {
        #expect(try folder.findings("[theme]\nbase = mono", size: (250, 122)) == [])
    }

    @Test(arguments: [
        ("[logo]\nimage = rows.png", ["error: [logo] would be missing: rows.png is damaged: Not enough image data"]),
        (
            "[image a]\nimage = short.jpg\nwidth = 20\nanchor = top-left",
            ["error: [image a] would be missing: short.jpg is cut short"]
        ),
        ("[text]\nfont = short.ttf", ["short.ttf is cut short, so some letters do not show"]),
        ("[logo]\nframes = f", ["[logo] f/4.png is 90x30, and is fitted into the other frames' 90x90"]),
        (
            "[logo]\nimage = navy.png\nframes = f/0.png",
            ["[logo] image is hidden, as frames takes its place; to have both, put the frames in [spinner]"]
        ),
        (
            "[logo]\nimage = tiny.png",
            ["[logo] tiny.png is stretched from 16x16 to 90x90 on a screen of 480x300, and looks blurred"]
        ),
        (
            "[logo]\nimage = a.svg",
            [
                "a.svg has text, which is drawn in whatever fonts the machine has; convert it to outlines",
                "a.svg refers to another file, which would be missing; embed it",
            ]
        ),
        (
            "[note]\ncolor = #444\n[steps]\nwaiting-color = white",
            ["[note] is hard to read on the update screen at 480x300: its contrast is 1.9:1, and it needs 4.5:1"]
        ),
        (
            "[alert]\nmessage-color = #ccc",
            [
                #"the text "An update is ready." is hard to read on the alert screen at 480x300: its contrast is 1.4:1, and it needs 4.5:1"#
            ]
        ),
        (
            "[label a]\ntext = Serial {n}\nx = 100\ny = 5",
            ["[label a] is cut off by the edge on the boot screen at 480x300"]
        ),
        (
            "[label a]\ntext = One\nanchor = top-left\n[label b]\ntext = Two\nanchor = top-left\nmodes = reboot",
            ["[label a] and [label b] overlap on the reboot screen at 480x300"]
        ),
        (
            "[image a]\nimage = tiny.png\n[image b]\nimage = navy.png",
            ["[image a] is hidden behind [image b] on the boot screen at 480x300"]
        ),
        (
            "[image a]\nanchor = top\n[label a]",
            [
                "[image a] has neither image nor frames, so it shows nothing",
                "[label a] has no text, so it shows nothing",
            ]
        ),
        ("[slides]\nimages = \"navy.png\", \"white.png\"\n[background]\nscrim = 90%", []),
        (
            "[slides]\nimages = navy.png\n[background]\nimage = white.png",
            ["[background] image is hidden behind the slides"]
        ),
        (
            "[theme]\nbase = light\n[logo]\nimage = white.png",
            ["[logo] can hardly be told from what is behind it on the boot screen at 480x300"]
        ),
        (
            "[alert]\ncolor = white\ntitle-color = white",
            [#"the text "Restart?" cannot be seen on the alert screen at 480x300"#]
        ),
        (
            "[label]\ntext = One\n[label]\ntext = {a b}\nanchor = top",
            [
                "[label] has text twice, and only the last shows; give each part a name of its own",
                #"the braces in "{a b}" are not filled in; a name has no blanks, and a number's braces are empty"#,
            ]
        ),
    ])
    func itSaysWhatWouldBeWrong(text: String, expected: [String]) throws {
        try folder.draw(Self.files)
        let findings = try folder.findings(text)
        #expect(findings == expected)
    }

    @Test func aTextThatIsPartlyOnItsOwnColorIsHardToRead() throws {
        try folder.draw("Image.frombytes('L', (480, 300), bytes(([0] * 8 + [255] * 8) * 9000)).save('stripes.png')")
        let findings = try folder.findings("[background]\nimage = stripes.png\n[title]\ncolor = white")
        #expect(findings.first?.hasPrefix("[title] is hard to read on the boot screen") == true, "\(findings)")
    }

    @Test func itSaysWhereAFailureHasNoRoomForItsCode() throws {
        let findings = try folder.findings("[failure]\nqr = https://help.example/E42", size: (128, 64))
        #expect(findings.contains { $0.hasPrefix("[failure] qr is hidden") }, "\(findings)")
    }

    @Test func everySlideIsLookedAt() throws {
        try folder.draw(Self.files)
        let findings = try folder.findings("[slides]\nimages = navy.png, white.png")
        #expect(
            findings.first
                == "[title] is hard to read on the boot screen at 480x300, with slide 2: its contrast is 1:1, and it needs 3:1"
        )
    }

    @Test(
        arguments: ["default", "classic", "light"]
            + Files.names(in: ThemeFolder.gallery).map { ThemeFolder.gallery + "/" + $0 })
    func theShippedThemesAreSound(base: String) throws {
        for size in [(800, 480), (480, 800)] {
            let findings = try folder.findings("[theme]\nbase = " + base, size: size)
            #expect(findings == [])
        }
    }
}
