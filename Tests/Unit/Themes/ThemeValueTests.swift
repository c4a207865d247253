import Sheen
import SheenThemeTools
import Testing

@testable import SheenTestSupport

/// How values are typed, and how themes build on each other.
struct ThemeValueTests {
    let folder = ThemeFolder()

    @Test func coloursAreReadAsPillowReadsCSS() throws {
        try folder.draw(
            """
            from PIL import ImageColor
            forms = list(ImageColor.colormap) + ['#f80c', 'rgb(10, 20, 30)', 'rgb(10%, 20%, 100%)'] + ['hsl(%d, 80%%, 35%%)' % h for h in range(0, 360, 25)]
            open('colours', 'w').write(''.join('%s=#%02x%02x%02x%02x\\n' % (f, *ImageColor.getcolor(f, 'RGBA')) for f in forms))
            """)
        let entries = TextFile.lines(of: try Files.read(folder.path("colours"), limit: 1 << 16)).dropLast()
        #expect(entries.count > 160)
        for entry in entries.map({ $0.pieces(separatedBy: "=") }) {
            #expect(Color(css: entry[0])?.text == entry[1], "\(entry)")
        }
    }

    @Test(arguments: [
        (
            "[theme]\naccent = #ff0000",
            ["[Theme]\nAccent = Red;", "[theme]\naccent = FF0000", "[theme]\naccent = RGB( 255 0 0 / 100% )"]
        ),
        (
            "[bar]\nborder-colors = #000, #fff",
            ["[bar]\nborder colours = rgb(0, 0, 0) white", "[bar]\nborder-colors = black,hsl(0deg 0% 100%)"]
        ),
        (
            "[label a]\nanchor = bottom-right",
            [
                "[Label A]\nanchor = Right Bottom", "[label_a]\nanchor = bottom_right",
                "[label a]\nanchor = 100 % , 100 %", "[label a]\nanchor = bottom, right",
            ]
        ),
        ("[label a]\nanchor = top", ["[label a]\nanchor = top centre", "[label a]\nanchor = 50% 0"]),
        ("[bar]\nmodes = boot, update", ["[bar]\nmodes = Update Boot", "[bar]\nmodes = \"boot,update,\""]),
        (
            "[spinner]\nopacity = 50%\nframe-rate = 12.5",
            ["[spinner]\nopacity = 0,5\nFrame Rate = 12,5 FPS", "[spinner]\nopacity = 50\nframe_rate=12.5"]
        ),
    ])
    func aValueMayBeTypedInManyWays(clean: String, others: [String]) throws {
        let expected = try folder.theme(clean)
        #expect(try expected != folder.theme(""))
        for text in others { #expect(try folder.theme(text) == expected, "\(text)") }
    }

    @Test(arguments: [
        (
            "[label a]\nanchor = left right",
            #"[label a] anchor must be a place such as top, center or bottom-right, or two percentages, not "left right""#
        ),
        (
            "[bar]\nmodes = boot, upgrade",
            #"[bar] modes must be some of boot, update, shutdown, reboot, not "boot, upgrade""#
        ),
        (
            "[bar]\ncolor = rgb(300 0 0)",
            #"[bar] color must be a colour such as #ff9a2e, navy or rgb(255 154 46 / 50%), not "rgb(300 0 0)""#
        ),
        ("[image a]\nmargin = 120%", #"[image a] margin must be a number from 0 to 4096, not "120%""#),
        ("[imgae a]\nimage = a.png", #"there is no section "imgae-a"; did you mean image?"#),
        ("[slides]\nimages = *.jpg", #"[slides] images: there must be 1 to 100 pictures, and "*.jpg" gives 0"#),
        ("[theme]\nbase = ./theme.ini", #"[theme] base: "./theme.ini" would build on itself"#),
    ])
    func aWrongValueIsNamed(text: String, problem: String) throws {
        #expect(try folder.problems(text) == ["theme.ini:2: " + problem])
    }

    @Test func aThemeChangesItsBaseWhosePathsStayItsOwn() throws {
        try folder.draw("os.mkdir('brand'); Image.new('RGB', (8, 8), 'red').save('brand/a.png')")
        let base =
            "[theme]\nbase = light\n[bar]\ncolor = lime\nwidth = 50%\ny = 70\n[logo]\nimage = a.png\n[image a]\nimage = a.png\nanchor = top\n[words]\nboot = Hello\nok = Fine"
        try folder.directory.write(base.utf8, to: "brand/theme.ini")
        let theme = try folder.theme(
            "[theme]\nbase = ./brand\naccent = navy\n[bar]\nwidth = 100\n[logo]\nimage =\n[image a]\nmargin = 3px\n[words]\nok = Good"
        )
        #expect(theme.widgets.background.colors == Theme.light.background.colors)
        #expect(theme.widgets.bar.color == Color(hex: 0x000080))
        let fitted = theme.fitted(to: Size(width: 900, height: 900), scale: 3).widgets
        #expect(fitted.bar.width == 100)
        #expect(theme.places.bar.placement.y == 0.7)
        #expect([fitted.words[.boot], fitted.words[.ok]] == ["Hello", "Good"])
        #expect(theme.paths.map { $0.after(folder.path("")) } == ["brand/theme.ini", "theme.ini", "brand/a.png"])
        #expect(theme.images.map { [$0.placement.anchor?.y, $0.placement.marginY] } == [[0, 3]])

        try folder.directory.write("[theme]\nbase = ..\n[bar]\nheight = x".utf8, to: "brand/theme.ini")
        #expect(
            try folder.problems("[theme]\nbase = ./brand") == [
                #"brand/theme.ini:2: [theme] base: ".." would build on itself"#,
                #"brand/theme.ini:4: [bar] height must be a number from 0 to 512, not "x""#,
            ])
    }

    @Test func aCopyOfAThemeChangesAlone() {
        let first = Theme.light
        var second = first
        second.bar.height = 3
        #expect(first == Theme.light)
        #expect(second.bar.height == 3)
    }

    /// By the pixels, and with no allowance for large text.
    @Test(
        arguments: ["default", "classic", "light"]
            + ["yellow", "#ff6a00", "navy", "#777"].map { "light\naccent = " + $0 })
    func everyTextHasAContrastOfFourAndAHalf(base: String) throws {
        let theme = try folder.theme("[theme]\nreduced-motion = yes\nbase = " + base)
        let stage = try Stage((560, 400), theme: theme) { $0.showsKeyboard = true }
        var count = 0
        for sample in SampleScreen.all {
            try stage.play(sample.lines)
            let scene = stage.screen.scene
            let picture = try stage.picture()
            let page = sample.hasOverlay ? scene.texts(in: stage.screen.content).map(\.label) : []
            let texts = scene.texts(in: scene.root).filter { text in !page.contains { $0 === text.label } }
            let backdrop = try scene.pictureWithoutTexts()
            for (label, ink) in texts {
                let contrast = Legibility.contrast(of: label.style.color, within: ink, of: picture, over: backdrop)
                #expect(contrast ?? 0 >= 4.5, "\(label.string) on \(sample.name)")
                count += 1
            }
        }
        #expect(count > 60)
    }
}
